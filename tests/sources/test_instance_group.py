"""The InstanceGroup source under the real controller, in simulated time."""

import pytest

from admission.api import names
from admission.gcp.errors import ComputeError
from admission.kube.resources import LEASES, PODS
from tests.support.builders import CHECK
from tests.support.hardware import GROUPS, POLL, HardwareScene

FORBIDDEN = ComputeError(403, "Required 'compute.instanceGroupManagers.update' permission")
NO_QUOTA = ComputeError(403, "QUOTA_EXCEEDED: Quota 'TPUS' exceeded")
NOT_FOUND = ComputeError(404, "not found")


@pytest.fixture
def scene():
    with HardwareScene.with_groups() as scene:
        yield scene


@pytest.fixture
def job(scene):
    job = scene.launcher()
    scene.run(30)
    assert (job.admitted, group_of(job), scene.compute.resizes) == (True, "a", [("a", 4)])
    return job


def group_of(job):
    return job.check["podSetUpdates"][0]["annotations"][names.INSTANCE_GROUP_ANNOTATION].removeprefix(GROUPS)


def assert_emptied_after(scene, job):
    scene.kueue.finish(job)
    scene.run(3 * POLL)
    assert (scene.compute.sizes.total(), scene.leases) == (0, [])


@pytest.mark.parametrize("restart", [False, True])
def test_deleting_the_claim_leaves_the_group_to_the_running_job(scene, job, restart):
    scene.delete_claim(job)
    if restart:
        scene.restart()
    scene.run(3600)
    assert (job.admitted, scene.compute.resizes) == (True, [("a", 4)])
    assert_emptied_after(scene, job)


def test_a_group_that_fails_under_a_rebuilt_claim_is_replaced(scene, job):
    scene.delete_claim(job)
    scene.run(60)
    scene.compute.states["a"] = "FAILED"
    scene.run(120)
    assert (job.admitted, group_of(job), +scene.compute.sizes) == (True, "b", {"b": 4})


def test_a_job_without_its_claim_lets_go_when_it_is_evicted(scene, job):
    scene.delete_claim(job)
    scene.run()
    scene.kueue.evict(job)
    scene.run(60)
    assert (job.admitted, scene.compute.resizes[:2], scene.compute.sizes.total()) == (
        True,
        [("a", 4), ("a", 0)],
        4,
    )


@pytest.mark.parametrize("ending", ["evicted", "deleted"])
def test_the_vms_stay_while_the_launcher_writes_its_checkpoint(scene, job, ending):
    pod = scene.start_pod(job)
    scene.terminate(pod, grace=300)
    job.delete() if ending == "deleted" else scene.kueue.evict(job, requeue=False)
    scene.run(200)
    assert scene.compute.sizes["a"] == 4
    scene.remove(PODS, pod)
    scene.run(1)
    assert scene.compute.sizes["a"] == 0


def test_a_launcher_that_never_goes_does_not_keep_the_vms(scene, job):
    scene.terminate(scene.start_pod(job), grace=30)
    job.delete()
    scene.run(630 + 2 * POLL)
    assert (scene.compute.sizes.total(), scene.leases) == (0, [])


def test_the_launcher_of_the_next_group_does_not_keep_the_last(scene, job):
    scene.compute.resize_errors["a"] = ComputeError(503, "unavailable")
    scene.compute.states["a"] = "FAILED"
    scene.run(60)
    scene.start_pod(job)
    scene.compute.resize_errors.clear()
    scene.run(60)
    assert (job.admitted, group_of(job), +scene.compute.sizes) == (True, "b", {"b": 4})


@pytest.mark.parametrize("error", [FORBIDDEN, NO_QUOTA])
def test_a_group_that_refuses_is_passed_over(scene, error):
    scene.compute.resize_errors["a"] = error
    job = scene.launcher()
    scene.run(300)
    assert (job.admitted, scene.compute.resizes) == (True, [("a", 4), ("b", 4)])


def test_groups_that_all_refuse_are_tried_in_turn(scene):
    scene.compute.resize_errors |= {"a": NO_QUOTA, "b": NO_QUOTA}
    job = scene.launcher()
    scene.run(3000)
    assert "".join(name for name, _ in scene.compute.resizes) == "ababab"
    assert len(job.status.quarantines) == 2


def test_a_group_is_not_kept_full_for_a_job_that_another_check_holds(scene):
    scene.kueue.checks = [CHECK, "other"]
    job = scene.launcher()
    scene.edit_policy(holdSeconds=3600)
    scene.run(3500)
    assert scene.compute.sizes["a"] == 4
    scene.run(130)
    assert (scene.compute.sizes.total(), job.status.setback.reason) == (0, "HoldExpired")


def test_an_elastic_job_is_rejected(scene):
    job = scene.launcher(annotations={names.ELASTIC_ANNOTATION: "true"})
    scene.run()
    assert (job.status.reason, scene.compute.resizes) == ("InvalidWorkload", [])


@pytest.mark.parametrize("down", [False, True])
def test_a_lease_that_is_deleted_under_the_job_is_made_again(scene, job, down):
    if down:
        scene.stop()
    scene.remove(LEASES, scene.leases[0])
    if down:
        scene.restart()
    scene.run(60)
    assert (job.admitted, job.evictions, len(scene.leases)) == (True, 0, 1)
    assert_emptied_after(scene, job)


def test_so_is_that_of_a_group_that_is_starting(scene):
    scene.compute.states["a"] = "ACTIVATING"
    job = scene.launcher()
    scene.run(30)
    scene.remove(LEASES, scene.leases[0])
    scene.run(30)
    scene.compute.states.clear()
    scene.run(30)
    assert (job.admitted, scene.compute.resizes) == (True, [("a", 4)])
    assert_emptied_after(scene, job)


def test_a_resize_with_no_answer_is_overruled_before_the_lease_ends(scene):
    scene.compute.resize_errors["a"] = ComputeError(0, "resizing has not finished")
    job = scene.launcher()
    scene.run()
    job.delete()
    scene.run(60)
    assert len(scene.leases) == 1
    scene.compute.resize_errors.clear()
    scene.run(2 * POLL)
    assert (scene.compute.resizes[-1], scene.leases) == (("a", 0), [])


def test_a_job_whose_group_is_deleted_moves_to_another(scene, job):
    scene.compute.describe_errors["a"] = NOT_FOUND
    scene.run(90)
    assert (job.admitted, group_of(job), len(scene.leases)) == (True, "b", 1)
    assert "no longer exists" in job.events("CapacityLost")[0]["message"]


@pytest.mark.parametrize(
    ("error", "seconds"), [(NOT_FOUND, 2 * POLL), (ComputeError(503, "unavailable"), 5000), (FORBIDDEN, 5000)]
)
def test_an_outage_stops_no_job(scene, job, error, seconds):
    scene.compute.describe_errors["a"] = error
    scene.run(seconds)
    scene.compute.describe_errors.clear()
    scene.run(60)
    assert (job.admitted, job.evictions, scene.compute.resizes) == (True, 0, [("a", 4)])
