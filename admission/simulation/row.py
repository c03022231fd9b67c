"""Like jobs that are submitted together, and for which Kueue has quota one at a time."""

from dataclasses import replace
from typing import NamedTuple

from admission.simulation.agenda import HOUR
from admission.simulation.machines import UNNEEDED_SECONDS
from admission.simulation.scenario import JobSpec, Scenario
from admission.simulation.world import World


class Row(NamedTuple):
    seconds: int
    """From the first job's start to the last one's end, or else the scenario's days."""
    requests: int
    billed_node_seconds: int
    wasted_node_seconds: int
    unfinished: int
    """Jobs that failed, were stopped at their limit, or had not ended by then."""


def in_a_row(job: JobSpec, jobs: int, scenario: Scenario, seed: str) -> Row:
    world = World(replace(scenario, kueue_nodes=job.nodes), seed)
    timelines = [world.submit(replace(job, namespace="row")) for _ in range(jobs)]
    agenda, last = world.agenda, list(world.jobs.values())[-1]

    def all_ended() -> bool:
        return all(each.job.outcome or not each.workload.spec.active for each in (last, *world.jobs.values()))

    agenda.run(scenario.seconds, done=lambda: timelines[0].started is not None)
    began = agenda.seconds
    agenda.run(began + scenario.seconds, done=all_ended)
    seconds = agenda.seconds - began
    # The last nodes are billed until the autoscaler has removed them.
    agenda.run(agenda.seconds + UNNEEDED_SECONDS + HOUR, done=lambda: not world.machines.vms)
    world.close()
    return Row(
        seconds,
        requests=sum(len(each.waits) for each in timelines),
        billed_node_seconds=sum(each.billed_node_seconds for each in timelines),
        wasted_node_seconds=sum(each.wasted_node_seconds for each in timelines),
        unfinished=sum(each.job.outcome != "Succeeded" for each in world.jobs.values()),
    )
