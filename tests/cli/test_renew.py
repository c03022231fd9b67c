"""What `renew` changes for a job in each state."""

import pytest

from admission.cli.renew.plan import plan_renew
from admission.errors import UserError
from tests.support.builders import at, iso
from tests.support.cli_objects import (
    ADMITTED,
    RESERVED,
    TEN_WAITS,
    capacity,
    case,
    claim,
    job_object,
    running,
)

NOW = at(250)
NODES = {"provisionedAt": iso(at(0)), "endsAt": iso(at(1000))}


def admitted(*claims, **more):
    return case(RESERVED, ADMITTED, claims=claims, **{"job": job_object()} | more)


def named(known):
    (write,) = plan_renew(known, NOW).writes
    return str(write), write.patch["metadata"]["annotations"]["flexkeeper.dev/renew-request"]


def test_the_annotation_goes_where_the_controller_reads_it():
    assert named(admitted(running())) == ("patch job/job", "job-1")
    stateful = admitted(running(), owner="StatefulSet", job=job_object("StatefulSet"))
    assert named(stateful)[0] == "patch statefulset/job"
    assert named(admitted(running(), owner="RayJob", job=None))[0] == "patch workload/job"


def test_it_names_a_request_that_will_stay():
    repaired = capacity(granted="added", cause="CapacityLost", **NODES)
    repaired["requests"] += capacity(granted="first", **NODES)["requests"]

    assert named(admitted(running(capacity=repaired)))[1] == "first"


def test_it_says_what_will_happen():
    unprepared = " ".join(plan_renew(admitted(running()), NOW).effects)
    prepared = admitted(running(renewsAt=iso(at(500))), seen={"history": TEN_WAITS})
    prepared = " ".join(plan_renew(prepared, NOW).effects)

    assert "its work so far is lost" in unprepared
    assert "is lost" not in prepared
    assert "median 6m" in prepared
    assert "renewal 2 of the 2" in plan_renew(admitted(running(maxRenewals=2, renewals=1)), NOW).effects[-1]
    assert plan_renew(admitted(running()), NOW).undo.endswith("job/job -n team flexkeeper.dev/renew-request-")


def test_a_job_that_is_renewing_already_is_left_alone():
    plan = plan_renew(admitted(running("job", "Renewing", "WaitingForSlot", successor=capacity())), NOW)

    assert (plan.writes, "already" in plan.effects[0]) == ([], True)


NODE_BY_NODE = capacity(granted="r", **NODES) | {"terms": {"source": "NodeByNode"}}
REFUSALS = {
    "waiting": (case(RESERVED, claims=[claim()]), "not running"),
    "a cap of none": (admitted(running(maxRenewals=0)), "allows 0 .recycling.maxRenewals"),
    "a cap that is reached": (admitted(running(maxRenewals=2, renewals=2)), "has had 2 renewals"),
    "a Pod": (admitted(running(), owner="Pod", job=job_object("Pod")), "nothing would resume it"),
    "another check's nodes": (admitted(), "no nodes from flexkeeper"),
    "another source": (admitted(running(capacity=NODE_BY_NODE)), "source NodeByNode"),
}


@pytest.mark.parametrize(("known", "cause"), REFUSALS.values(), ids=REFUSALS)
def test_what_is_refused(known, cause):
    with pytest.raises(UserError, match=cause):
        plan_renew(known, NOW)
