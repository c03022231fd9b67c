"""A hundred renewing jobs that are submitted together and share a quota of 100, and a new job every six hours."""

from admission.simulation.agenda import HOUR
from admission.simulation.scenario import JobSpec, Scenario
from admission.simulation.world import World
from benchmarks.goodput.one_job import figures
from benchmarks.goodput.traces import TRACES


def measured(waits, runs):
    renewing, slot_waits = [], []
    for run in range(runs):
        scenario, new = Scenario(waits=waits), []
        world = World(scenario, f"0/{run}")
        renewing += [world.submit(JobSpec(2)) for _ in range(100)]
        for at in range(6 * HOUR, scenario.seconds, 6 * HOUR):
            world.agenda.run(at)
            new.append(world.submit(JobSpec(2, renew=False, run_seconds=HOUR)))
        world.agenda.run(scenario.seconds)
        world.close()
        slot_waits += [(job.waits[0].start if job.waits else job.ended) - job.submitted for job in new]
    return (
        f"{figures(renewing)}; {sum(map(bool, slot_waits)) / len(slot_waits):.1%} of new jobs waited for a slot, "
        f"{max(slot_waits) / HOUR:.1f} h at most"
    )


def fleet(runs=2):
    for name in ("generator", "batch queue"):
        yield name, measured(TRACES[name], runs)
