"""Which podSets get capacity, and which share a request."""

import pytest

from admission.api.workload import Workload
from admission.demand.errors import BlockedError, RejectedError
from admission.demand.groups import groups_of, members_of
from tests.support.builders import A100, pod_set, policy, reserved, workload

HEAD, WORKERS = pod_set("head", gpus=0), pod_set("workers", 4)
TAINTS = [{"key": "a"}, {"key": "b"}]


def grouped(raw, spec=None):
    groups = groups_of(members_of(Workload.read(raw), {}), policy(**spec or {}))
    return {"+".join(group.pod_sets): group.count for group in groups}


CASES = {
    "a CPU head is left out": ([HEAD, WORKERS], {}, {"workers": 4}),
    "no accelerator at all": ([pod_set("h4d", 2, gpus=0)], {}, {"h4d": 2}),
    "zero counts are dropped": ([pod_set("none", 0, accelerator=A100), WORKERS], {}, {"workers": 4}),
    "a head whose workers are scaled to zero": ([HEAD, pod_set("workers", 0)], {}, {}),
    "the same nodes merge": ([pod_set("leader"), WORKERS], {}, {"leader+workers": 5}),
    "despite more CPU": ([pod_set("leader", requests={"cpu": "9"}), WORKERS], {}, {"leader+workers": 5}),
    "despite the order of tolerations": (
        [pod_set("a", tolerations=TAINTS), pod_set("b", tolerations=TAINTS[::-1])],
        {},
        {"a+b": 2},
    ),
    "another type": ([pod_set("eval", accelerator=A100), WORKERS], {}, {"eval": 1, "workers": 4}),
    "another size": ([pod_set("eval", gpus=1), WORKERS], {}, {"eval": 1, "workers": 4}),
    "other tolerations": ([pod_set("eval", tolerations=TAINTS), WORKERS], {}, {"eval": 1, "workers": 4}),
    "managed resources take the head in": (
        [HEAD, WORKERS],
        {"managedResources": ["cpu"]},
        {"head": 1, "workers": 4},
    ),
    "managed resources given as limits": (
        [HEAD, WORKERS],
        {"managedResources": ["nvidia.com/gpu"]},
        {"workers": 4},
    ),
    "no managed resource": ([HEAD, WORKERS], {"managedResources": ["google.com/tpu"]}, {}),
}


@pytest.mark.parametrize(("pod_sets", "spec", "expected"), CASES.values(), ids=CASES)
def test_groups(pod_sets, spec, expected):
    assert grouped(reserved(workload("job", *pod_sets)), spec) == expected


@pytest.mark.parametrize(("admitted", "finished", "needed"), [(3, 0, 3), (4, 1, 3), (2, 1, 2), (4, 4, None)])
def test_partial_admission_and_finished_pods_lower_the_count(admitted, finished, needed):
    done = [{"name": "workers", "count": finished}]
    raw = reserved(workload("job", WORKERS), counts={"workers": admitted}, reclaimablePods=done)
    assert grouped(raw).get("workers") == needed


def test_a_missing_flavor_is_not_the_jobs_fault():
    with pytest.raises(BlockedError, match="ResourceFlavor gone"):
        grouped(reserved(workload(), flavors={"main": "gone"}))


def test_an_unreadable_workload_is_told_which_field():
    with pytest.raises(RejectedError, match=r"spec\.podSets\.0\.count"):
        grouped(reserved(workload("job", pod_set(count="many")), counts={"main": 1}))
