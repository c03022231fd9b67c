"""A Workload's life in Kueue: checks, admission, eviction and deactivation.

Each function edits the Workload that it is given. None does I/O or reads a clock.
"""

from datetime import datetime, timedelta

from admission.kube.client import Json
from admission.sandbox.standins.objects import (
    condition,
    is_true,
    seconds_since,
    section,
    set_condition,
    timestamp,
)

_ACCUMULATED = "accumulatedPastExecutionTimeSeconds"
_DEACTIVATION_TARGET = "DeactivationTarget"


def checks_of(workload: Json) -> list[Json]:
    return section(workload, "status").get("admissionChecks") or []


def is_active(workload: Json) -> bool:
    return workload["spec"].get("active") is not False


def holds_quota(workload: Json) -> bool:
    return is_true(workload, "QuotaReserved") and not is_true(workload, "Finished")


def is_waiting(workload: Json) -> bool:
    """Whether the scheduler may consider it. `advance` sees it first, so that their writes do not collide."""
    return (
        condition(workload, "QuotaReserved").get("status") == "False"
        and is_active(workload)
        and not is_true(workload, "Finished")
        and condition(workload, "Requeued").get("status") != "False"
        and not any(check["state"] in ("Retry", "Rejected") for check in checks_of(workload))
    )


def must_deactivate(workload: Json) -> bool:
    return is_active(workload) and is_true(workload, _DEACTIVATION_TARGET)


def is_stopped(queue: Json | None) -> bool:
    return bool(section(queue or {}, "spec").get("stopPolicy", "None") != "None")


def advance(
    workload: Json, cluster_queue: Json | None, now: datetime, local_queue: Json | None = None
) -> float | None:
    """Takes the next step in a Workload's status. Returns the seconds until a deadline, if one is ahead."""
    if is_true(workload, "Finished"):
        return None
    if not is_active(workload):
        _evict_deactivated(workload, now)
        return None
    if cluster_queue:
        _sync_checks(workload, cluster_queue, now)
    if not is_true(workload, "QuotaReserved"):
        _requeue(workload, now)
        return None
    if is_true(workload, "Evicted"):
        return None

    by_state = {
        state: [check for check in checks_of(workload) if check["state"] == state]
        for state in ("Rejected", "Retry")
    }
    if rejected := by_state["Rejected"]:
        message = _describe(rejected)
        set_condition(workload, _DEACTIVATION_TARGET, True, "AdmissionCheck", message, now)
        return None
    if by_state["Retry"]:
        return _retry(workload, by_state["Retry"], now)
    _admit_if_ready(workload, now)
    stopped = next(filter(is_stopped, (local_queue, cluster_queue)), None)
    if stopped and not is_true(workload, "Admitted"):
        # A held queue takes the reservation back, without an eviction.
        message = f"{stopped['kind']} {stopped['metadata']['name']} is stopped"
        set_condition(workload, "QuotaReserved", False, "Inadmissible", message, now)
        del workload["status"]["admission"]
    return _limit_execution(workload, now)


def reserve(workload: Json, admission: Json, cluster_queue: Json, now: datetime) -> None:
    workload["status"]["admission"] = admission
    message = f"Quota reserved in ClusterQueue {admission['clusterQueue']}"
    set_condition(workload, "QuotaReserved", True, "QuotaReserved", message, now)
    for kind in ("Evicted", "Preempted"):
        if is_true(workload, kind):
            previously = f"Previously: {condition(workload, kind)['message']}"
            set_condition(workload, kind, False, "QuotaReserved", previously, now)
    _sync_checks(workload, cluster_queue, now)
    _admit_if_ready(workload, now)


def defer_new_checks(workload: Json, before: Json) -> None:
    """Kueue adds a flavor's own checks in a write that follows the reservation, as `advance` will."""
    known = {check["name"] for check in checks_of(before)}
    workload["status"]["admissionChecks"] = [check for check in checks_of(workload) if check["name"] in known]


def explain_wait(workload: Json, message: str, now: datetime) -> None:
    set_condition(workload, "QuotaReserved", False, "Pending", message, now)


def preempt(workload: Json, preemptor: Json, now: datetime) -> None:
    message = (
        f"Preempted to accommodate a workload (UID: {preemptor['metadata']['uid']}) "
        "due to prioritization in the ClusterQueue"
    )
    _evict(workload, "Preempted", message, now)
    set_condition(workload, "Preempted", True, "InClusterQueue", message, now)


def release(workload: Json, now: datetime) -> None:
    """Gives back an evicted Workload's quota, once its job has stopped."""
    evicted, status = condition(workload, "Evicted"), workload["status"]
    set_condition(
        workload, "Requeued", evicted["reason"] == "Preempted", evicted["reason"], evicted["message"], now
    )
    explain_wait(workload, evicted["message"], now)
    status.pop("admission", None)
    if is_true(workload, "Admitted"):
        status[_ACCUMULATED] = status.get(_ACCUMULATED, 0) + int(
            seconds_since(condition(workload, "Admitted"), now)
        )
        reason, message = "NoReservation", "The workload has no reservation"
        if checks_of(workload):
            reason, message = f"{reason}UnsatisfiedChecks", f"{message} and not all checks ready"
        set_condition(workload, "Admitted", False, reason, message, now)


def _requeue(workload: Json, now: datetime) -> None:
    if not condition(workload, "QuotaReserved"):
        explain_wait(workload, "Waiting for quota", now)
    requeued = condition(workload, "Requeued")
    if requeued.get("status") == "False":
        # As in Kueue 0.19, setting `spec.active` does not revive a job that Kueue itself deactivated
        # while it held quota: its reason is DeactivatedDueTo..., which nothing clears.
        if requeued["reason"] == "Deactivated":
            set_condition(workload, "Requeued", True, "Reactivated", "The workload was reactivated", now)
        elif requeued["reason"] == "AdmissionCheck":
            set_condition(
                workload, "Requeued", True, "BackoffFinished", "The workload backoff was finished", now
            )


def _sync_checks(workload: Json, cluster_queue: Json, now: datetime) -> None:
    spec = section(cluster_queue, "spec")
    offered = {flavor["name"] for group in spec.get("resourceGroups", ()) for flavor in group["flavors"]}
    assignments = section(workload, "status", "admission").get("podSetAssignments", ())
    assigned = {flavor for entry in assignments for flavor in section(entry, "flavors").values()}

    def applies(rule: Json) -> bool:
        if not (flavors := set(rule.get("onFlavors") or ())):
            return True
        return bool(flavors & assigned) if assignments else flavors >= offered

    rules = section(spec, "admissionChecksStrategy").get("admissionChecks", ())
    names = sorted(rule["name"] for rule in rules if applies(rule))
    present = {check["name"]: check for check in checks_of(workload)}
    if set(names) != present.keys():
        fresh = {"state": "Pending", "message": "", "lastTransitionTime": timestamp(now)}
        entries = [present.get(name) or {"name": name, **fresh} for name in names]
        workload.setdefault("status", {})["admissionChecks"] = entries


def _admit_if_ready(workload: Json, now: datetime) -> None:
    # Never the reverse: a check that leaves Ready does not stop an admitted job.
    if not is_true(workload, "Admitted") and all(check["state"] == "Ready" for check in checks_of(workload)):
        set_condition(workload, "Admitted", True, "Admitted", "The workload is admitted", now)


def _retry(workload: Json, checks: list[Json], now: datetime) -> float | None:
    # The delay postpones the eviction itself: quota stays held and pods keep running.
    delay: float = max(check.get("requeueAfterSeconds", 0) - seconds_since(check, now) for check in checks)
    if delay > 0:
        workload["status"]["requeueState"] = {"requeueAt": timestamp(now + timedelta(seconds=delay))}
        return delay
    workload["status"].pop("requeueState", None)
    _evict(workload, "AdmissionCheck", f"Evicted due to {_describe(checks)}", now)
    return None


def _limit_execution(workload: Json, now: datetime) -> float | None:
    limit = workload["spec"].get("maximumExecutionTimeSeconds")
    if limit is None or not is_true(workload, "Admitted"):
        return None
    spent = workload["status"].get(_ACCUMULATED, 0) + seconds_since(condition(workload, "Admitted"), now)
    if spent < limit:
        return float(limit - spent)
    workload["status"].pop(_ACCUMULATED, None)
    message = "exceeding the maximum execution time"
    set_condition(workload, _DEACTIVATION_TARGET, True, "MaximumExecutionTimeExceeded", message, now)
    return None


def _evict_deactivated(workload: Json, now: datetime) -> None:
    target = condition(workload, _DEACTIVATION_TARGET)
    if not is_true(workload, "Evicted"):
        message = "The workload is deactivated" + (f" due to {target['message']}" if target else "")
        _evict(workload, "Deactivated", message, now, cause=target.get("reason", ""))
    if target:
        workload["status"]["conditions"].remove(target)


def _evict(workload: Json, reason: str, message: str, now: datetime, cause: str = "") -> None:
    set_condition(workload, "Evicted", True, f"{reason}DueTo{cause}" if cause else reason, message, now)
    for check in checks_of(workload):
        if (state := check["state"]) == "Pending":
            continue
        retries = check.pop("retryCount", 0)
        if state == "Retry":
            check["retryCount"] = retries + 1
        # podSetUpdates stay. Kueue leaves them out of its apply, but the check's controller owns them too.
        check.update(
            state="Pending",
            message=f"Reset to Pending after eviction. Previously: {state}",
            lastTransitionTime=timestamp(now),
        )
    evictions = workload["status"].setdefault("schedulingStats", {}).setdefault("evictions", [])
    for entry in evictions:
        if (entry["reason"], entry["underlyingCause"]) == (reason, cause):
            entry["count"] += 1
            return
    evictions.append({"reason": reason, "underlyingCause": cause, "count": 1})


def _describe(checks: list[Json]) -> str:
    listed = ", ".join(f'"{check["name"]}" ({check.get("message", "")})' for check in checks)
    return f"AdmissionCheck in {checks[0]['state']} state: {listed}"
