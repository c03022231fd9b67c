"""Reading pod templates, applying flavors, and growing one template to cover several."""

from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from admission.api.kueue import ResourceFlavor
from admission.api.workload import PodSet
from admission.demand.errors import RejectedError
from admission.demand.templates import covering, read_template, without_resources
from tests.support.builders import GPU_LABEL, H100, container, flavor, pod_set, tpu_pod_set


def read(raw, *flavors):
    return read_template(PodSet.read(raw), map(ResourceFlavor.read, flavors))


def cpu(amount, **fields):
    return container({"cpu": amount}, **fields)


def sidecar(amount):
    return cpu(amount, restartPolicy="Always")


REQUESTS = {
    "containers add up": ({"containers": [cpu("1"), cpu("500m")]}, Fraction(3, 2)),
    "only a limit": ({"containers": [container(limits={"cpu": 4})]}, 4),
    "a request beats its limit": ({"containers": [container({"cpu": 1}, {"cpu": 4})]}, 1),
    "the largest init container": ({"containers": [cpu(1)], "initContainers": [cpu(3), cpu(2)]}, 3),
    "a sidecar runs throughout": ({"containers": [cpu(1)], "initContainers": [sidecar(2)]}, 3),
    "init after a sidecar": ({"containers": [cpu(1)], "initContainers": [sidecar(2), cpu(4)]}, 6),
    "init before a sidecar": ({"containers": [cpu(1)], "initContainers": [cpu(4), sidecar(2)]}, 4),
    "pod-level resources": ({"containers": [cpu(1)], "resources": {"requests": {"cpu": 8}}}, 8),
    "a pod-level limit above the containers' requests": (
        {
            "containers": [cpu(1), {"resources": {"limits": {"cpu": 2}}}],
            "resources": {"limits": {"cpu": 300}},
        },
        3,
    ),
    "a pod-level limit alone": ({"containers": [{}], "resources": {"limits": {"cpu": 300}}}, 300),
    "a pod-level request and limit": (
        {"containers": [cpu(1)], "resources": {"requests": {"cpu": 8}, "limits": {"cpu": 300}}},
        8,
    ),
    "nulls": ({"containers": [cpu(1), {"resources": None}], "initContainers": None}, 1),
}


@pytest.mark.parametrize(("spec", "expected"), REQUESTS.values(), ids=REQUESTS)
def test_what_the_scheduler_reserves(spec, expected):
    assert read(pod_set(**spec)).requests == {"cpu": expected}


def requiring(*alternatives):
    terms = [{"matchExpressions": [{"key": GPU_LABEL, "operator": "In", "values": v}]} for v in alternatives]
    required = {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": terms}}
    return pod_set(nodeSelector={}, affinity={"nodeAffinity": required})


@pytest.mark.parametrize(
    ("raw", "accelerator", "chips"),
    [
        (pod_set(gpus=2), H100, 2),
        (pod_set(nodeSelector={}), "nvidia.com/gpu", 8),
        (requiring([H100]), H100, 8),
        (requiring([H100, "other"]), "nvidia.com/gpu", 8),
        (requiring([H100], ["other"]), "nvidia.com/gpu", 8),
        (tpu_pod_set(), "tpu-v5p-slice", 4),
        (pod_set(gpus=0, requests={"nvidia.com/gpu": "0"}), "cpu", 0),
    ],
)
def test_accelerator(raw, accelerator, chips):
    assert (read(raw).accelerator, read(raw).chips) == (accelerator, chips)


def test_a_flavor_adds_its_labels_and_no_toleration_twice():
    own, new = {"key": "queued", "value": "true"}, {"key": "gpu", "operator": "Exists"}
    template = read(
        pod_set(tolerations=[own]), flavor("f", {"flex": "true"}, [own | {"operator": "Equal"}, new])
    )
    assert template.node_selector == {GPU_LABEL: H100, "flex": "true"}
    assert template.spec["tolerations"] == [own, new]


def test_a_selector_that_contradicts_the_flavor_is_rejected():
    with pytest.raises(RejectedError, match="flavor flex sets 'other'"):
        read(pod_set(), flavor("flex", {GPU_LABEL: "other"}))


def test_ignored_resources_leave_both_requests_and_limits():
    original = read(pod_set(containers=[container({"cpu": 1}, {"example.com/nic": 8})]))
    stripped = without_resources(original, ["example.com/nic"])
    assert stripped.spec["containers"][0]["resources"] == {"requests": {"cpu": 1}, "limits": {}}
    assert original.requests["example.com/nic"] == 8


amounts = st.dictionaries(st.sampled_from(["cpu", "memory", "example.com/nic"]), st.integers(0, 9))
containers = st.builds(container, amounts, restartPolicy=st.sampled_from([None, "Always"]))
pod_sets = st.builds(
    pod_set,
    containers=st.lists(containers, min_size=1, max_size=2),
    initContainers=st.lists(containers, max_size=2),
)


@given(st.lists(pod_sets, min_size=1, max_size=3))
def test_the_covering_template_has_room_for_each_and_no_more(raws):
    templates = list(map(read, raws))
    cover = covering(templates)
    for name in ("cpu", "memory", "example.com/nic"):
        assert cover.requests.get(name, 0) == max(each.requests.get(name, 0) for each in templates)


junk = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 9) | st.sampled_from(["", "1", "x", "In"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["resources", "requests", "limits", "cpu", "nodeAffinity", "key", GPU_LABEL]),
            inner,
            max_size=2,
        )
    ),
    max_leaves=5,
)
fields = st.sampled_from(
    ["containers", "initContainers", "resources", "nodeSelector", "tolerations", "affinity"]
)


@given(fields, junk)
def test_a_malformed_template_is_rejected_or_usable(field, value):
    with suppress(RejectedError):
        template = read(pod_set(**{field: value}), flavor("f", {"a": "b"}, [{"key": "k"}]))
        assert covering([template, read(pod_set(gpus=16))]).chips == 16
        assert template.accelerator.isprintable()


@pytest.mark.parametrize(("given", "seconds"), [(None, 30), (0, 0), (600, 600), (-1, 1), (-(2**63), 1)])
def test_a_negative_termination_grace_is_one_second_as_in_kubernetes(given, seconds):
    assert read(pod_set(terminationGracePeriodSeconds=given)).termination_grace_seconds == seconds


def test_a_pod_with_thousands_of_containers_is_added_up_and_covered():
    many = read(pod_set(containers=[cpu("1m")] * 1400))
    assert covering([many, read(pod_set(containers=[cpu(2)]))]).requests == {"cpu": 2}
    assert many.requests == {"cpu": Fraction(14, 10)}


def test_more_kinds_of_resource_than_a_claim_can_record_are_refused():
    with pytest.raises(RejectedError, match="33 kinds of resource, and the limit is 32"):
        read(pod_set(gpus=0, requests={f"example.com/r{n}": 1 for n in range(33)}))
