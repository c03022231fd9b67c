"""Observing, diagnosing and choosing change nothing."""

from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest

from admission.api.core import Pod
from admission.lifecycle.capacity.observation import observe
from admission.lifecycle.disruption.choose import choose
from admission.lifecycle.disruption.diagnose import diagnose
from admission.lifecycle.inputs import Inputs
from tests.support.builders import NAMESPACE, START, at
from tests.support.snapshots import REQUEST, UID, WEEK, capacity, node, request, snapshot, workload


@pytest.mark.parametrize("seed", range(60))
def test_the_questions_leave_the_status_as_it_was(seed):
    random = Random(seed)
    now = random.randrange(3600, WEEK - 60)
    host = random.choice(
        [
            node(),
            replace(node(), ready=False, not_ready_since=at(now - random.choice([10, 1000]))),
            replace(node(), maintenance_at=at(now + random.choice([60, 3600]))),
            replace(node(), cordoned=True),
            node("another"),
        ]
    )
    pod = Pod(
        NAMESPACE, "pod", UID, "main", REQUEST, owner_uid="job-job", running_since=START, ready_since=START
    )
    stored = capacity(came=0)
    stored["requests"][0] |= {"whole": True, "podsPerNode": 1}
    policy = {"recycling": {"action": random.choice(["Renew", "Warn"])}}
    given = snapshot(
        workload("Ready", "Admitted"),
        {"phase": "Ready", "capacity": stored},
        request("Provisioned"),
        host,
        pod,
        policy=policy,
    )
    inputs = Inputs(given, given.workload, at(now))
    before = deepcopy(inputs.status)

    seen = observe(inputs, inputs.status.capacity)
    choice = choose(inputs, inputs.status.capacity, seen, diagnose(inputs, inputs.status.capacity, seen))

    assert inputs.status == before
    assert not (choice.moves and policy["recycling"]["action"] == "Warn")
