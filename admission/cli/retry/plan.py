"""How one job gets a fresh try, or why it cannot. Pure."""

from datetime import datetime

from admission.api import names
from admission.api.base import find_condition
from admission.api.claim import ClaimStatus
from admission.api.phases import Phase
from admission.api.text import moment
from admission.cli.common.changes import Plan, Write, annotation
from admission.cli.common.job.details import JobDetails, QueuedWorkload
from admission.cli.common.job.verdicts import verdict_of
from admission.cli.terminal import age
from admission.errors import UserError
from admission.kube.resources import WORKLOADS


def needs_retry(details: JobDetails, now: datetime) -> bool:
    workload = details.workload
    if workload is None or workload.finished:
        return False
    return _is_rejected(details, workload, now) or _end_backoff(details, workload, now) is not None


def plan_retry(details: JobDetails, now: datetime) -> Plan:
    workload, verdict = details.workload, verdict_of(details, now)
    if workload and not workload.finished:
        if _is_rejected(details, workload, now):
            return _after_rejection(details, workload)
        if plan := _end_backoff(details, workload, now):
            return plan
    raise UserError(
        f"{details.target} is neither rejected nor backing off, so there is nothing to retry. "
        f"Its state is {verdict.state}. See flexkeeper explain {details.target} -n {details.namespace}"
    )


def _is_rejected(details: JobDetails, workload: QueuedWorkload, now: datetime) -> bool:
    state, evicted = verdict_of(details, now).state, workload.condition("Evicted")
    return state == Phase.REJECTED or bool(
        state == "Deactivated" and evicted and evicted.reason == names.DEACTIVATED_BY_CHECK
    )


def _end_backoff(details: JobDetails, workload: QueuedWorkload, now: datetime) -> Plan | None:
    waiting = [(wait, claim) for claim in details.claims if (wait := _wait_of(claim.status, now))]
    if not (waiting and workload.holds_quota):
        return None
    (until, what), claim = max(waiting, key=lambda each: each[0])
    effects = [
        f"{what} ends now, and not in {age(now, until)}. The job asks again as soon as it has a slot.",
        "It keeps its Kueue quota and its place in line, and its count of failures starts again.",
    ]
    if len({_latest_failure(each.status) for _, each in waiting}) > 1:
        effects.append("It also backs off under another check. Run this again for that one.")
    write = annotation(details, workload, names.RETRY_ANNOTATION, moment(_latest_failure(claim.status)))
    return Plan([write], effects)


def _wait_of(status: ClaimStatus, now: datetime) -> tuple[datetime, str] | None:
    """Returns the end of the longest wait that is in force, and a name for it."""
    waits: list[tuple[datetime | None, str]] = []
    if setback := status.setback:
        waits.append((setback.retry_at, f"The backoff after {setback.reason}"))
    if budget := status.budget:
        waits.append((budget.retry_at, "The wait after nodes that brought no progress"))
        waits.append((budget.restart_at, "The wait after repairs that brought no progress"))
    return max(((until, what) for until, what in waits if until and until > now), default=None)


def _latest_failure(status: ClaimStatus) -> datetime:
    """The annotation names this time, so that it ends no later wait."""
    return max(each.at for each in (status.setback, status.budget) if each)


def _after_rejection(details: JobDetails, workload: QueuedWorkload) -> Plan:
    name, uid = workload.metadata.name, workload.metadata.uid
    again = "If the cause has not been put right, it is rejected again."
    if workload.dispatched:
        effects = ["The MultiKueue manager sends a new copy of the Workload, with fresh retries.", again]
        return Plan([Write(WORKLOADS, name, uid, None)], effects)
    if workload.owned_by_pods:
        raise UserError(
            f"Kueue deletes the pods of a rejected Pod or pod group, so {details.target} cannot be tried again in "
            "place. Put the cause right, and create the pods again."
        )
    if workload.reserved and not workload.metadata.owner_references:
        raise UserError(
            f"{details.target} has no job for Kueue to stop, so Kueue never takes its quota back or requeues it. "
            "Put the cause right, and create the Workload again."
        )
    if details.workload_is_made_again:
        effects = [
            "Kueue makes a new Workload from the job as it is now. It joins the back of the queue, with fresh "
            "retries and, if it has a limit, a fresh execution time.",
            again,
        ]
        # An author may not delete a Workload, so the controller is asked to. It acts only on its own rejections.
        ours = any(claim.status.phase is Phase.REJECTED for claim in details.claims)
        asked = [annotation(details, workload, names.RETRY_ANNOTATION, uid)]
        by_the_controller = (
            Plan(asked, ["flexkeeper deletes the rejected Workload.", *effects]) if ours else None
        )
        return Plan([Write(WORKLOADS, name, uid, None)], effects, if_forbidden=by_the_controller)

    # Any other Workload might not come back, or might take pods with it, so it is set active instead.
    requeued = find_condition(workload.status.conditions, "Requeued", "False")
    if requeued is None or workload.reserved:
        raise UserError(f"Kueue has not finished stopping {details.target}. Try again in a moment.")
    # Kueue requeues a Workload that is set active only if the condition has this reason.
    conditions = [
        each.to_json() | ({"reason": "Deactivated"} if each is requeued else {})
        for each in workload.status.conditions
    ]
    version = {"resourceVersion": workload.metadata.resource_version}
    writes = [
        Write(WORKLOADS, name, uid, {"metadata": version, "status": {"conditions": conditions}}, "status"),
        Write(WORKLOADS, name, uid, {"spec": {"active": True}}),
    ]
    return Plan(writes, ["Kueue queues the same Workload again, with fresh retries.", again])
