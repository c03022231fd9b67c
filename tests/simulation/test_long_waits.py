"""A job that crashes while Google has no nodes to give."""

from admission.simulation.agenda import DAY, HOUR
from admission.simulation.job import Bug
from admission.simulation.scenario import Scenario, Sickness, long_job
from admission.simulation.world import World


def running(**fields):
    world = World(Scenario(waits=lambda _: lambda at, nodes: 10 * HOUR if at else 0, fault_rate=0), "seed")
    timeline = world.submit(long_job(4, **fields), "job")
    world.agenda.run(DAY)
    return world, world.jobs["job"].job, timeline


def test_the_replacement_of_a_spare_keeps_its_place_when_the_job_restarts():
    world, job, timeline = running(spare_nodes=2)
    for hours, rank in ((1, 0), (12, 1)):
        world.machines.fail(job.pods.node_of(rank), Sickness.XID)
        world.agenda.run(DAY + hours * HOUR)
    assert [(wait.nodes, wait.provisioned) for wait in timeline.waits] == [(6, True), (1, True), (1, True)]


def test_a_job_that_only_crashes_is_stopped_before_its_retries_are_gone_and_resumes_on_its_new_set():
    world, job, timeline = running()
    for node in [job.pods.node_of(rank) for rank in (0, 1)]:
        world.machines.sicken(node, Sickness.SILENT)
    world.agenda.run(DAY + 2 * HOUR)
    assert not world.machines.vms
    world.agenda.run(2 * DAY)
    assert (job.outcome, job.training_since is not None) == (None, True)
    assert [wait.nodes for wait in timeline.waits] == [4, 4]


def test_a_job_that_makes_progress_between_crashes_trains_on_while_its_new_set_is_awaited():
    world, job, timeline = running()
    job.set_bug(Bug(seconds=1800))
    world.agenda.run(DAY + 8 * HOUR)
    assert [wait.nodes for wait in timeline.waits] == [4, 4]
    assert not job.view.suspended


def test_a_second_silent_fault_soon_after_a_cure_is_not_taken_for_the_jobs_own_bug():
    world, job, _ = running()
    for rank in (0, 1):
        world.machines.sicken(job.pods.node_of(rank), Sickness.SILENT)
        world.agenda.run(world.agenda.seconds + 13 * HOUR)
        assert (job.outcome, job.training_since is not None) == (None, True)
