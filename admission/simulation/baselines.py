"""What flexkeeper is compared with, on the same waits and faults.

Kueue's built-in check asks for nodes once, and does nothing more. That takes no simulated cluster.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil, inf

from admission.simulation.gke import patience
from admission.simulation.job import PEER_SECONDS, SICK_RUN_SECONDS
from admission.simulation.machines import UNNEEDED_SECONDS
from admission.simulation.scenario import JobSpec, Scenario
from admission.simulation.timeline import Renewal, Timeline, Wait


def unattended(job: JobSpec, scenario: Scenario, seed: str) -> Timeline:
    """The job ends with its first nodes. After a fault, they idle until then, or until its retries are used up."""
    return _built_in(job, scenario, seed, resubmit=False)


def resubmitted(job: JobSpec, scenario: Scenario, seed: str) -> Timeline:
    """Someone submits the job again, for fresh nodes, the moment that its nodes end or one fails in any way."""
    return _built_in(job, scenario, seed, resubmit=True)


def limit(job: JobSpec, scenario: Scenario, seed: str) -> Timeline:
    """Nodes always come at once, so only restarts and unsaved work are lost."""
    return resubmitted(job, replace(scenario, waits=lambda _: lambda at, nodes: 0), seed)


def _faults(job: JobSpec, scenario: Scenario, seed: str) -> Iterator[tuple[float, bool]]:
    """Give the second of each fault, and whether its node stays. The last never comes."""
    seconds = 0
    for fault in scenario.faults(job.nodes, f"{seed}/0"):
        yield (seconds := seconds + ceil(fault.gap)), fault.sickness is not None
    yield inf, False


def _built_in(job: JobSpec, scenario: Scenario, seed: str, *, resubmit: bool) -> Timeline:
    timeline, wait = Timeline(job), scenario.waits(seed)
    life, longest = scenario.life_seconds, patience(scenario.policy.parameters)
    faults = _faults(job, scenario, seed)
    now, end, (fault, stays) = 0, scenario.seconds, next(faults)
    while now < end:
        seconds = ceil(wait(now, job.nodes))
        timeline.waits.append(Wait(now, job.nodes, now + min(seconds, longest), seconds <= longest))
        now += min(seconds, longest)
        if seconds > longest or now >= end:
            continue
        timeline.run(now)
        end = timeline.origin + scenario.seconds
        while fault <= now:
            fault, stays = next(faults)
        last = min(now + life, end)
        stop = int(min(fault, last))
        timeline.halt(stop, saved=stop == last)
        idle = min(UNNEEDED_SECONDS, last - stop) if resubmit else last - stop
        if stays and not resubmit and job.retries is not None:
            crashing = job.retries * (SICK_RUN_SECONDS + PEER_SECONDS)
            timeline.failed, idle = crashing < idle, min(idle, crashing + UNNEEDED_SECONDS)
        timeline.billed_node_seconds += job.nodes * (stop - now) + (job.nodes - (not stays)) * idle
        if stop < last:
            timeline.faults.append(stop)
        if not resubmit:
            break
        if stop == last < end:
            timeline.renewals.append(Renewal(stop, late=wait(stop, job.nodes) > 0))
        now = stop
    timeline.close(end)
    return timeline
