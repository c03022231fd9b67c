"""What `retry` changes for a job in each state."""

import pytest

from admission.cli.common.job.verdicts import verdict_of
from admission.cli.retry.plan import needs_retry, plan_retry
from admission.cli.retry.selection import targets_in
from admission.errors import UserError
from tests.support.builders import at, condition, iso
from tests.support.cli_objects import (
    ADMITTED,
    DEACTIVATED,
    RESERVED,
    backing_off,
    braked,
    case,
    claim,
    degraded,
    job_object,
    running,
)

NOW = at(250)
REJECTED = claim("job", "Rejected", "PoolTooSmall")
DELETE = ["delete workload/job"]
REACTIVATE = ["patch the status of workload/job", "patch workload/job"]
PREBUILT = {"kueue.x-k8s.io/prebuilt-workload-name": "job"}


def rejected(**more):
    return case(*DEACTIVATED, **{"claims": [REJECTED], "spec": {"active": False}} | more)


CHANGES = {
    "a Job": (rejected(job=job_object()), DELETE),
    "a JobSet": (rejected(owner="JobSet", job=job_object("JobSet")), DELETE),
    "set active in vain": (rejected(job=job_object(), spec={}), DELETE),
    "not yet deactivated": (case(RESERVED, claims=[REJECTED], job=job_object()), DELETE),
    "rejected by another check": (rejected(job=job_object(), claims=[]), DELETE),
    "a prebuilt Workload": (rejected(job=job_object(labels=PREBUILT)), REACTIVATE),
    "a job that cannot be read": (rejected(), REACTIVATE),
    "another job of its name": (rejected(job=job_object(uid="new")), REACTIVATE),
    "a StatefulSet": (rejected(owner="StatefulSet", job=job_object("StatefulSet")), REACTIVATE),
    "a Job's backoff": (case(RESERVED, claims=[backing_off()], job=job_object()), ["patch job/job"]),
    "a Pod's backoff": (
        case(RESERVED, claims=[backing_off()], owner="Pod", job=job_object("Pod")),
        ["patch pod/job"],
    ),
    "a renewal's backoff": (
        case(RESERVED, ADMITTED, claims=[backing_off("job", "Renewing")], job=job_object()),
        ["patch job/job"],
    ),
}


@pytest.mark.parametrize(("known", "changes"), CHANGES.values(), ids=CHANGES)
def test_what_is_changed(known, changes):
    assert list(map(str, plan_retry(known, NOW).writes)) == changes


def test_whoever_may_not_delete_the_workload_asks_the_controller_to():
    known = rejected(job=job_object())
    (write,) = plan_retry(known, NOW).if_forbidden.writes

    assert str(write) == "patch job/job"
    assert write.patch == {"metadata": {"annotations": {"flexkeeper.dev/retry": known.workload.metadata.uid}}}


@pytest.mark.parametrize(("known", "changes"), CHANGES.values(), ids=CHANGES)
def test_an_author_is_told_to_retry_only_if_that_writes_no_workload(known, changes):
    plan, advice = plan_retry(known, NOW), verdict_of(known, NOW).advice
    by_author = not any("workload/" in str(write) for write in (plan.if_forbidden or plan).writes)

    assert needs_retry(known, NOW)
    assert ("ask an admin to run flexkeeper retry" not in advice) == by_author, advice


@pytest.mark.parametrize("line", ["job/a job/b job/a", "jobs a b", "job.batch/a job.batch/b"])
def test_several_names_are_read_as_kubectl_reads_them(line):
    assert list(map(str, targets_in(line.split()))) == ["job/a", "job/b"]


def test_a_backoff_is_ended_by_naming_its_setback():
    plan = plan_retry(case(RESERVED, claims=[backing_off()], job=job_object()), NOW)

    assert plan.writes[0].patch == {"metadata": {"annotations": {"flexkeeper.dev/retry": iso(at(200))}}}
    assert "not in 9m10s" in plan.effects[0]


def setback(when, until):
    return {"reason": "PoolFull", "message": "Full.", "at": iso(at(when)), "retryAt": iso(at(until))}


BRAKES = {
    "on purchases": (braked(), 210),
    "after an earlier failure": (braked(setback=setback(200, 220)), 210),
    "before a later failure": (braked(setback=setback(230, 240)), 230),
    "on restarts": (degraded(budget={"restarts": 3, "at": iso(at(210)), "restartAt": iso(at(810))}), 210),
}


@pytest.mark.parametrize(("one", "named"), BRAKES.values(), ids=BRAKES)
def test_the_purchase_limit_is_lifted_by_naming_the_latest_failure(one, named):
    plan = plan_retry(case(RESERVED, claims=[one], job=job_object()), NOW)

    assert plan.writes[0].patch == {"metadata": {"annotations": {"flexkeeper.dev/retry": iso(at(named))}}}
    assert "brought no progress ends now" in plan.effects[0]


def test_setting_a_workload_active_changes_one_reason_and_only_as_it_was_read():
    status, spec = plan_retry(rejected(owner="RayJob"), NOW).writes

    assert status.patch == {
        "metadata": {"resourceVersion": "7"},
        "status": {"conditions": [DEACTIVATED[0], DEACTIVATED[1] | {"reason": "Deactivated"}]},
    }
    assert spec.patch == {"spec": {"active": True}}


REFUSALS = {
    "a Pod": (rejected(owner="Pod", job=job_object("Pod")), "create the pods again"),
    "still stopping": (case(RESERVED, claims=[REJECTED], owner="RayJob"), "in a moment"),
    "a bare Workload": (case(RESERVED, claims=[REJECTED], owner=None), "create the Workload again"),
    "running": (case(RESERVED, ADMITTED, claims=[running()], job=job_object()), "state is Running"),
    "in line": (case(RESERVED, claims=[claim()], job=job_object()), "state is Waiting"),
    "paused by hand": (case(spec={"active": False}, job=job_object()), "state is Deactivated"),
    "finished": (case(condition("Finished"), claims=[REJECTED], job=job_object()), "state is Finished"),
}


@pytest.mark.parametrize(("known", "cause"), REFUSALS.values(), ids=REFUSALS)
def test_what_is_refused(known, cause):
    with pytest.raises(UserError, match=cause):
        plan_retry(known, NOW)


def test_a_backoff_that_has_ended_is_not_retried():
    with pytest.raises(UserError, match="nothing to retry"):
        plan_retry(case(RESERVED, claims=[backing_off()]), at(800))
