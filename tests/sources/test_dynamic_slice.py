"""The DynamicSlice source under the real controller, in simulated time."""

from unittest.mock import patch

import pytest

from admission.api import names
from admission.controller import claims
from admission.kube.client import ApiError
from admission.kube.resources import NODES, PODS, SLICES, WORKLOADS
from admission.sources.dynamic_slice.fleet import BLOCK_LABEL
from tests.support.builders import CHECK, condition
from tests.support.hardware import HardwareScene, slice_pods
from tests.support.memory_api import Client

CUBE = slice_pods("4x4x4", 16)


@pytest.fixture
def scene():
    with HardwareScene.with_cubes({"a": 2}) as scene:
        yield scene


def running(scene, pod_set=CUBE, name="job"):
    job = scene.submit(name, pod_set)
    scene.run(20)
    assert job.admitted, job
    return job


def placed(scene, hosts, pod_set=None):
    """A job that Kueue puts on `hosts` at every reservation."""
    job = scene.submit("job", pod_set or slice_pods("2x2x2", len(hosts)), reserve=False)
    scene.kueue.reserve = lambda job: scene.place(job, hosts)
    scene.kueue.reserve(job)
    return job


@pytest.mark.parametrize("restart", [False, True])
def test_deleting_the_claim_leaves_the_slice_until_the_job_ends(scene, restart):
    job = running(scene)
    scene.delete_claim(job)
    if restart:
        scene.restart()
    scene.run(3600)
    assert (job.admitted, scene.partitions) == (True, ["a0"])
    scene.kueue.finish(job)
    scene.run()
    assert scene.slices == []


def test_and_the_labels_by_which_a_job_of_several_slices_finds_them(scene):
    def labelled():
        return sum(names.CAPACITY_LABEL in node["metadata"]["labels"] for node in scene.store.all(NODES))

    job = running(scene, slice_pods("2x2x2", 4))
    scene.delete_claim(job)
    scene.run(60)
    assert labelled() == 4
    scene.kueue.finish(job)
    scene.run()
    assert labelled() == 0


def test_a_slice_that_fails_under_a_rebuilt_claim_is_replaced(scene):
    job = running(scene)
    scene.delete_claim(job)
    scene.run(60)
    scene.fail_slice(scene.slices[0])
    scene.run(60)
    assert (job.admitted, scene.partitions) == (True, ["a1"])


def test_a_pod_on_a_dead_host_delays_the_replacement_only_for_its_grace(scene):
    job = running(scene)
    scene.terminate(scene.start_pod(job, "a0-00"), grace=30)
    scene.store.patch(NODES, "a0-00", {"status": {"conditions": [condition("Ready", "Unknown")]}})
    scene.fail_slice(scene.slices[0])
    scene.run(25)
    assert (job.admitted, scene.partitions) == (False, ["a0", "a1"])
    scene.run(20)
    assert (job.admitted, scene.partitions) == (True, ["a1"])


@pytest.mark.parametrize(("ending", "seconds"), [("goes", 1), ("its host dies", 1), ("never goes", 600)])
def test_a_slice_outlives_its_job_for_as_long_as_a_pod_may_run(scene, ending, seconds):
    job = running(scene)
    pod = scene.start_pod(job, "a0-00")
    scene.terminate(pod, grace=30)
    job.delete()
    scene.run(100)
    assert scene.partitions == ["a0"]
    if ending == "goes":
        scene.remove(PODS, pod)
    elif ending == "its host dies":
        scene.store.patch(NODES, "a0-00", {"status": {"conditions": [condition("Ready", "Unknown")]}})
    scene.run(seconds)
    assert scene.slices == []


def test_a_hold_that_expires_as_kueue_admits_does_not_take_the_slices(scene):
    scene.kueue.checks = [CHECK, "other"]
    job = scene.submit("job", slice_pods("2x2x2", 4))
    scene.run(20)
    scene.run((job.status.capacity.held_until - scene.now).total_seconds() - 0.5)
    scene.network.lag[WORKLOADS] = 1
    entries = [entry | {"state": "Ready"} for entry in job.raw["status"]["admissionChecks"]]
    job.patch({"status": {"admissionChecks": entries}})
    scene.run(300)
    assert (job.admitted, job.status.phase, len(scene.slices)) == (True, "Ready", 2)


def test_a_formed_slice_with_a_cordoned_node_is_replaced_when_the_hold_ends(scene):
    scene.kueue.checks = [CHECK, "other"]
    scene.edit_policy(holdSeconds=3600)
    job = scene.submit("job", CUBE)
    scene.run(20)
    scene.store.patch(NODES, "a0-00", {"spec": {"unschedulable": True}})
    scene.run()
    assert job.check["state"] == "Pending"
    scene.run(3700)
    assert (job.check["state"], scene.partitions) == ("Ready", ["a1"])


def test_an_elastic_job_is_rejected(scene):
    job = scene.submit("job", CUBE, annotations={names.ELASTIC_ANNOTATION: "true"})
    scene.run()
    assert (job.status.phase, scene.slices) == ("Rejected", [])
    assert names.ELASTIC_ANNOTATION in job.status.message


def test_kueues_topology_assignment_is_followed(scene):
    job = placed(scene, ["a1-06", "a1-07", "a0-02", "a0-03"])
    scene.run(20)
    assert (job.admitted, job.evictions, scene.partitions) == (True, 0, ["a0-2x2x2-1", "a1-2x2x2-3"])


def test_an_assignment_that_cannot_be_formed_is_sent_back_to_kueue(scene):
    hosts = ["a0-01", "a0-02"]
    job = placed(scene, hosts)
    scene.run(0.15)
    hosts[:] = ["a0-02", "a0-03"]
    scene.run(120)
    assert (job.admitted, job.evictions, scene.partitions) == (True, 1, ["a0-2x2x2-1"])


@pytest.mark.parametrize("fault", ["lie in 2 4x4x4 partitions", "partition a0 is unhealthy"])
def test_a_job_that_kueue_keeps_misplacing_is_rejected(scene, fault):
    first = 0 if "unhealthy" in fault else 8
    scene.set_health("a0", "UNHEALTHY")
    job = placed(scene, [f"a{host // 16}-{host % 16:02}" for host in range(first, first + 16)], CUBE)
    scene.run(1000)
    assert (job.status.reason, job.active, scene.slices) == ("RetriesExhausted", False, [])
    assert fault in job.status.message
    assert "podset-slice-required-topology" in job.status.message


def test_an_assignment_to_a_quarantined_partition_waits_and_says_so(scene):
    job = placed(scene, ["a0-00", "a0-01"])
    scene.run(20)
    scene.fail_slice(scene.slices[0])
    scene.run(900)
    assert "is quarantined" in job.status.message
    scene.run(1000)
    assert (job.admitted, job.evictions) == (True, 1)


def test_a_resuming_job_is_not_starved_while_it_keeps_a_slice():
    with HardwareScene.with_cubes({"a": 3}) as scene:
        big = running(scene, slice_pods("4x4x4", 32), "big")
        small = [running(scene, slice_pods("2x2x1", 1), f"small-{n}") for n in range(2)]
        scene.fail_slice(next(found for found in scene.slices if found["spec"]["partitionIds"] == ["a1"]))
        scene.run(20)
        late = scene.submit("late", slice_pods("2x2x1", 1))
        scene.run(20)
        assert not late.admitted
        for job in small:
            scene.kueue.finish(job)
        scene.run(20)
        assert (big.admitted, scene.partitions) == (True, ["a0", "a2"])


def in_block(operator, *values):
    return {"matchExpressions": [{"key": BLOCK_LABEL, "operator": operator, "values": list(values)}]}


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        ([in_block("In", "b")], ["b0"]),
        ([in_block("NotIn", "a", "b")], ["c0"]),
        ([in_block("In", "x"), in_block("In", "c", "y")], ["c0"]),
        ([in_block("Exists")], ["a0"]),
        ([{"matchFields": [{"key": "metadata.name", "operator": "NotIn", "values": ["a0-03"]}]}], ["b0"]),
        ([{"matchExpressions": [{"key": names.TPU_TOPOLOGY_LABEL, "operator": "Exists"}]}], ["a0"]),
        ([in_block("DoesNotExist")], []),
        ([in_block("Gt", "1")], []),
        ([{}, {"matchExpressions": [7]}], []),
    ],
)
def test_required_node_affinity_is_honoured(terms, expected):
    affinity = {
        "nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": terms}}
    }
    with HardwareScene.with_cubes({"a": 1, "b": 1, "c": 1}) as scene:
        job = scene.submit("job", slice_pods("4x4x4", 16, affinity=affinity))
        scene.run(20)
        assert scene.partitions == expected
        assert job.admitted if expected else "required node affinity" in job.status.message


def test_each_pod_set_has_its_own_selector():
    with HardwareScene.with_cubes({"a": 1, "b": 1}) as scene:
        job = scene.submit("job", *(slice_pods("4x4x4", 16, name, {BLOCK_LABEL: name}) for name in "ba"))
        scene.run(20)
        assert job.admitted
        assert {r.pod_sets[0]: r.assets for r in job.status.requests()} == {"a": ["a0"], "b": ["b0"]}


def test_a_slice_whose_status_cannot_be_read_keeps_its_job_and_is_still_swept(scene):
    job = running(scene)
    garbled = condition("Ready", reason="ACTIVE") | {"lastTransitionTime": "x"}
    scene.edit(SLICES, scene.slices[0], {"status": {"conditions": [garbled]}})
    running(scene, name="other")
    assert (job.admitted, job.evictions, scene.partitions) == (True, 0, ["a0", "a1"])
    scene.kueue.finish(job)
    scene.run()
    assert scene.partitions == ["a1"]


def test_no_job_is_stopped_while_slices_are_not_served(scene):
    job, pages = running(scene), Client.pages

    def without_slices(client, resource, *arguments, **options):
        if resource == SLICES:
            raise ApiError(404, "NotFound", "the server could not find the requested resource")
        return pages(client, resource, *arguments, **options)

    with patch.object(Client, "pages", without_slices):
        scene.restart()
        scene.run(300)
        assert not scene.caches.hardware.serves_slices()
    scene.run(300)
    assert (job.admitted, job.evictions, scene.partitions) == (True, 0, ["a0"])


def test_starting_a_job_concerns_no_other(scene):
    for number in range(20):
        scene.submit(f"running-{number}", slice_pods("2x2x1", 1))
    scene.submit("waiting", slice_pods("4x4x12", 48))
    scene.run(30)
    with patch.object(claims, "decide", wraps=claims.decide) as decide:
        job = running(scene, slice_pods("2x2x1", 1))
    assert {call.args[0].key.workload_uid for call in decide.call_args_list} == {job.uid}


def test_a_waiting_job_hears_of_a_change_in_health(scene):
    scene.set_health("a0", "UNHEALTHY")
    scene.set_health("a1", "UNHEALTHY")
    job = scene.submit("job", slice_pods("4x4x8", 32))
    scene.run()
    scene.set_health("a0", "HEALTHY")
    scene.run()
    assert "the largest has 1" in job.status.message
    scene.set_health("a1", "HEALTHY")
    scene.run()
    assert job.admitted


@pytest.mark.parametrize("state", ["UNHEALTHY", "DEGRADED"])
def test_the_cube_at_fault_clears_the_rest_of_its_slice(state):
    with HardwareScene.with_cubes({"a": 3}) as scene:
        job = running(scene, slice_pods("4x4x8", 32))
        scene.fail_slice(scene.slices[0])
        scene.run(10)
        scene.set_health("a1", state)
        scene.run(10)
        assert (job.admitted, scene.partitions) == (True, ["a0", "a2"])
