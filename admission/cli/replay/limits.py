"""How much one command replays.

The time taken follows the job's requests times its nodes: faults grow with the nodes, and each restarts every pod.
"""

from collections.abc import Iterable

from admission.api.text import counted, span
from admission.demand.settings import JobSettings, lead_time
from admission.errors import InputError
from admission.simulation import defaults
from admission.simulation.gke import patience
from admission.simulation.race import HORIZON_SECONDS, Start
from admission.simulation.scenario import JobSpec, Scenario

MAX_WORK = 1_000_000
_USUAL_WORK = 100_000
# A decision about no nodes takes as long as looking at this many.
_OVERHEAD_NODES = 80


def runs_for(job: JobSpec, scenario: Scenario, asked: int | None) -> int:
    nodes = _nodes(job, scenario)
    requests = _requests(nodes, scenario)
    work = requests * (nodes + _OVERHEAD_NODES)
    runs = asked or max(2, min(defaults.RUNS, _USUAL_WORK // work))
    if runs * work > MAX_WORK:
        remedy = f"Use --runs {MAX_WORK // work}, or lower" if work <= MAX_WORK else "Lower"
        raise InputError(
            f"Each of {runs:,} runs would make about {requests:,} requests for a job of {nodes:,} nodes. That is over "
            f"the limit of {MAX_WORK:,} for runs x requests x (nodes + {_OVERHEAD_NODES}). "
            f"{remedy} --days, --nodes or --fault-rate."
        )
    return runs


def check_races(job: JobSpec, scenario: Scenario, starts: Iterable[Start]) -> None:
    nodes, every = _nodes(job, scenario), patience(scenario.policy.parameters)
    requests = sum(
        len(start.regions) * (1 + int(min(start.shortest_first[0], HORIZON_SECONDS) / every))
        for start in starts
    )
    if requests * (nodes + _OVERHEAD_NODES) > MAX_WORK:
        raise InputError(
            f"The races would make about {requests:,} requests for a job of {nodes:,} nodes. That is over the "
            f"limit of {MAX_WORK:,} for requests x (nodes + {_OVERHEAD_NODES}). Lower --regions or --nodes, or "
            "raise any ValidUntilSeconds in the policy."
        )


def check_rows(job: JobSpec, scenario: Scenario, runs: int, jobs: int, seconds: int) -> None:
    if jobs * seconds >= scenario.seconds:
        raise InputError(
            f"The {jobs} jobs take {span(jobs * seconds)} without any wait, and a run has only "
            f"{counted(scenario.days, 'day')}. Raise --days, or lower --jobs or --job-seconds."
        )
    if 2 * runs * jobs * (_nodes(job, scenario) + _OVERHEAD_NODES) > MAX_WORK:
        raise InputError(
            f"{counted(runs, 'run')} of {jobs} jobs in a row would be over the limit of {MAX_WORK:,} for "
            f"2 x runs x jobs x (nodes + {_OVERHEAD_NODES}). Lower --runs, --jobs or --nodes."
        )


def _nodes(job: JobSpec, scenario: Scenario) -> int:
    spares = scenario.policy.repair.max_spare_nodes if job.spare_nodes == "auto" else job.spare_nodes
    return job.nodes + spares


def _requests(nodes: int, scenario: Scenario) -> int:
    policy, life = scenario.policy, scenario.life_seconds
    # A request that Google gives up on is made again.
    every = min(life - lead_time(JobSettings(), life, policy), patience(policy.parameters))
    faults = nodes * scenario.days * scenario.fault_rate / 1000
    return 1 + round(scenario.seconds / every + faults)
