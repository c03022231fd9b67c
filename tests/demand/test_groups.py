"""Which podSets get capacity, and which share a request."""

from contextlib import nullcontext

import pytest

from admission.api.names import SourceName
from admission.api.workload import Workload
from admission.demand.errors import BlockedError, PartialSliceError, RejectedError
from admission.demand.groups import colocated_among, groups_of, members_of
from admission.demand.slices import require_whole_slices
from tests.support.builders import A100, GPU_LABEL, H100, pod_set, policy, reserved, tpu_pod_set, workload

HEAD, WORKERS = pod_set("head", gpus=0), pod_set("workers", 4)
QUEUED = {"cloud.google.com/gke-queued": "true"}
ON_H100 = {GPU_LABEL: H100}
GPUS_ONLY, TPUS_ONLY = {"managedResources": ["nvidia.com/gpu"]}, {"managedResources": ["google.com/tpu"]}
TAINTS = [{"key": "a"}, {"key": "b"}]


def head(selector, **spec):
    return pod_set("head", gpus=0, nodeSelector=selector, **spec)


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
    "a head on the workers' nodes adds none": ([head(ON_H100 | QUEUED), WORKERS], {}, {"workers": 4}),
    "even if CPUs are managed": ([head(ON_H100), WORKERS], {"managedResources": ["cpu"]}, {"workers": 4}),
    "or the workers are another check's": ([head(ON_H100 | QUEUED), WORKERS], TPUS_ONLY, {}),
    "a queued head that GPU nodes repel": ([head(QUEUED), WORKERS], {}, {"head": 1, "workers": 4}),
    "queued GPU nodes, and no GPU requested": ([head(ON_H100 | QUEUED)], GPUS_ONLY, {"head": 1}),
    "the same under a check for TPUs": ([head(ON_H100 | QUEUED)], TPUS_ONLY, {}),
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


@pytest.mark.parametrize(
    ("cpu_only", "source", "bound"),
    [
        pytest.param(HEAD, "Queued", False, id="selects nothing"),
        pytest.param(head(ON_H100), "Queued", True, id="the workers' accelerator"),
        pytest.param(head(ON_H100 | QUEUED), "Queued", True, id="and queued nodes"),
        pytest.param(head(ON_H100), "NodeByNode", False, id="nodes that take any pod"),
        pytest.param(head({GPU_LABEL: A100}), "Queued", False, id="another accelerator"),
        pytest.param(
            head(ON_H100 | {"a": "b"}), "Queued", False, id="a label that the workers' nodes may lack"
        ),
        pytest.param(
            head(QUEUED, tolerations=[{"operator": "Exists"}]), "Queued", True, id="any queued node"
        ),
        pytest.param(head(QUEUED), "Queued", False, id="repelled by the GPU taint"),
    ],
)
def test_which_head_is_bound_to_its_workers_nodes(cpu_only, source, bound):
    members = members_of(Workload.read(reserved(workload("job", cpu_only, WORKERS))), {})
    assert colocated_among(members, SourceName(source)) == ({"head": "workers"} if bound else {})


@pytest.mark.parametrize(
    ("pod_sets", "admitted", "whole"),
    [
        ([tpu_pod_set("w", 4, topology="2x2x4")], 2, False),
        ([tpu_pod_set("w", 8, topology="2x2x4")], 5, False),
        ([tpu_pod_set("w", 8, topology="2x2x4")], 4, True),
        ([tpu_pod_set("w", 7, topology="2x2x4"), tpu_pod_set("leader", topology="2x2x4")], 3, True),
        ([tpu_pod_set("w", 4)], 3, True),
        ([pod_set("w", 4), tpu_pod_set("short", 3, topology="2x2x4")], 3, True),
    ],
)
def test_partial_admission_may_not_cut_a_slice(pod_sets, admitted, whole):
    job = Workload.read(reserved(workload("job", *pod_sets), counts={"w": admitted}))
    with nullcontext() if whole else pytest.raises(PartialSliceError, match="each of its 4 hosts"):
        require_whole_slices(job, {}, policy())


def test_pods_that_have_finished_are_no_partial_admission():
    done = [{"name": "w", "count": 1}]
    raw = reserved(
        workload("job", tpu_pod_set("w", 4, topology="2x2x4")), counts={"w": 3}, reclaimablePods=done
    )
    assert require_whole_slices(Workload.read(raw), {}, policy()) is None
