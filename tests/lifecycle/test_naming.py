"""Names are stored in clusters. A change to these values would replace every request at the next upgrade."""

import re

import pytest

from admission.api.provisioning import ProvisioningRequest
from admission.api.workload import Workload
from admission.lifecycle.naming import claim_name, request_name
from tests.support.builders import START, at, request


def named(name, uid="1234"):
    return Workload.read({"metadata": {"name": name, "uid": uid}})


def test_names_never_change():
    assert claim_name(named("job-train.v2-8f3a1"), "flex") == "job-train-v2-8f3a1-18e62c99c3"
    assert request_name(named("job-train.v2-8f3a1"), "flex", 3, START) == "job-train-v2-8f3a1-331733d886-3"


def test_each_workload_check_and_attempt_has_its_own_request_name():
    attempts = [
        ("1", "a", 1, START),
        ("2", "a", 1, START),
        ("1", "b", 1, START),
        ("1", "a", 2, START),
        ("1", "a", 1, at(1)),
    ]
    assert len({request_name(named("job", uid), *rest) for uid, *rest in attempts}) == len(attempts)


@pytest.mark.parametrize("name", ["a", "a.b.c", "x" * 253, "x" * 39 + ".y", "7"], ids=lambda name: name[-8:])
def test_names_are_safe_for_compute_and_for_labels(name):
    for made in (claim_name(named(name), "a.check"), request_name(named(name), "a.check", 99999, START)):
        assert re.fullmatch(r"[a-z0-9][-a-z0-9]{0,61}[a-z0-9]", made)
        assert made != name


def test_the_node_label_matches_googles_test_vector():
    found = ProvisioningRequest.read(request("acc-provisioned", namespace="default"))
    assert found.node_label == "gke-default-acc-provisioned-408ac6c1e929cc97"
