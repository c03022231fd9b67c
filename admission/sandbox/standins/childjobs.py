"""What a JobSet's child Jobs should look like, and what they mean for its status. Pure."""

import hashlib
from collections.abc import Sequence
from datetime import datetime

from admission.kube.client import Json
from admission.kube.resources import JOBSETS
from admission.sandbox.standins import templates
from admission.sandbox.standins.objects import (
    annotations_of,
    clone,
    condition,
    controller_reference,
    is_true,
    labels_of,
    pods_at_once,
    section,
    set_condition,
)

_PREFIX = "jobset.sigs.k8s.io/"
EXCLUSIVE_TOPOLOGY = "alpha.jobset.sigs.k8s.io/exclusive-topology"
NAME_LABEL = f"{_PREFIX}jobset-name"
JOB_KEY_LABEL = f"{_PREFIX}job-key"


def desired_children(jobset: Json) -> list[Json]:
    replicated_jobs = jobset["spec"].get("replicatedJobs") or []
    places = [
        (replicated, index) for replicated in replicated_jobs for index in range(replicated["replicas"])
    ]
    return [_child(jobset, places, position) for position in range(len(places))]


def is_current(jobset: Json, child: Json) -> bool:
    """Whether a child belongs to the latest restart."""
    return labels_of(child).get(f"{_PREFIX}restart-attempt") == str(_restarts(jobset))


def is_finished(child: Json) -> bool:
    return is_true(child, "Complete") or is_true(child, "Failed")


def resume(jobset: Json, child: Json) -> None:
    """Merges rather than replaces, as JobSet does, so keys from an earlier admission linger."""
    for replicated in jobset["spec"]["replicatedJobs"]:
        if replicated["name"] == _replicated_name(child):
            overlay = templates.overlay_of(replicated["template"]["spec"]["template"])
            templates.merge(child["spec"]["template"], overlay, overwrite=True)
    child["spec"]["suspend"] = False


def update_status(jobset: Json, children: Sequence[Json], now: datetime) -> None:
    """Counts the current children, and applies the failure and success policies."""
    spec, status = jobset["spec"], jobset.setdefault("status", {})
    status.setdefault("restarts", 0)
    replicated_jobs = spec.get("replicatedJobs") or []
    status["replicatedJobsStatus"] = [_count(replicated["name"], children) for replicated in replicated_jobs]

    success = section(spec, "successPolicy")
    targets = success.get("targetReplicatedJobs") or [replicated["name"] for replicated in replicated_jobs]
    succeeded = sum(
        entry["succeeded"] for entry in status["replicatedJobsStatus"] if entry["name"] in targets
    )
    targeted = sum(replicated["replicas"] for replicated in replicated_jobs if replicated["name"] in targets)

    if failed := [child for child in children if is_true(child, "Failed")]:
        _apply_failure_policy(jobset, failed, now)
    elif succeeded and succeeded >= (1 if success.get("operator") == "Any" else targeted):
        _finish(jobset, "Completed", "AllJobsCompleted", "jobset completed successfully", now)
    elif spec.get("suspend"):
        set_condition(jobset, "Suspended", True, "SuspendedJobs", "jobset is suspended", now)
    elif condition(jobset, "Suspended"):
        set_condition(jobset, "Suspended", False, "ResumeJobs", "jobset is resumed", now)


def _apply_failure_policy(jobset: Json, failed: Sequence[Json], now: datetime) -> None:
    policy, status = section(jobset, "spec", "failurePolicy"), jobset["status"]
    matching = (rule for rule in policy.get("rules", ()) if any(_applies(rule, child) for child in failed))
    action = next((rule["action"] for rule in matching), "RestartJobSet")
    counted = status.get("restartsCountTowardsMax", 0)
    if action == "RestartJobSetAndIgnoreMaxRestarts":
        status["restarts"] += 1
    elif action != "FailJobSet" and counted < policy.get("maxRestarts", 0):
        status.update(restarts=status["restarts"] + 1, restartsCountTowardsMax=counted + 1)
    else:
        reason = "ReachedMaxRestarts" if "failurePolicy" in jobset["spec"] else "FailedJobs"
        message = f"jobset failed (first failed job: {failed[0]['metadata']['name']})"
        _finish(
            jobset,
            "Failed",
            "FailJobSetFailurePolicyAction" if action == "FailJobSet" else reason,
            message,
            now,
        )


def _applies(rule: Json, child: Json) -> bool:
    reasons, targets = rule.get("onJobFailureReasons"), rule.get("targetReplicatedJobs")
    return (not reasons or condition(child, "Failed").get("reason") in reasons) and (
        not targets or _replicated_name(child) in targets
    )


def _finish(jobset: Json, state: str, reason: str, message: str, now: datetime) -> None:
    set_condition(jobset, state, True, reason, message, now)
    jobset["status"]["terminalState"] = state


def _count(name: str, children: Sequence[Json]) -> Json:
    members = [child for child in children if _replicated_name(child) == name]
    running = [(child["spec"], section(child, "status")) for child in members if not is_finished(child)]
    return {
        "name": name,
        "succeeded": sum(is_true(child, "Complete") for child in members),
        "failed": sum(is_true(child, "Failed") for child in members),
        "active": sum(bool(status.get("active")) for _, status in running),
        "suspended": sum(bool(spec.get("suspend")) for spec, _ in running),
        "ready": sum(
            status.get("ready", 0) + status.get("succeeded", 0) >= pods_at_once(spec)
            for spec, status in running
        ),
    }


def _restarts(jobset: Json) -> int:
    return int(section(jobset, "status").get("restarts", 0))


def _replicated_name(child: Json) -> str | None:
    return labels_of(child).get(f"{_PREFIX}replicatedjob-name")


def _child(jobset: Json, places: list[tuple[Json, int]], position: int) -> Json:
    replicated, index = places[position]
    metadata, group = jobset["metadata"], replicated["groupName"]
    name = f"{metadata['name']}-{replicated['name']}-{index}"
    in_group = [other["groupName"] == group for other, _ in places]
    marks = {
        "jobset-name": metadata["name"],
        "jobset-uid": metadata["uid"],
        "replicatedjob-name": replicated["name"],
        "replicatedjob-replicas": replicated["replicas"],
        "restart-attempt": _restarts(jobset),
        "global-replicas": len(places),
        "job-index": index,
        "job-global-index": position,
        "job-key": hashlib.sha1(
            f"{metadata['namespace']}/{name}".encode(), usedforsecurity=False
        ).hexdigest(),
        "group-name": group,
        "group-replicas": sum(in_group),
        "job-group-index": sum(in_group[:position]),
    }
    labels = {_PREFIX + key: str(value) for key, value in marks.items()}
    annotations = dict(labels)
    for source in (jobset, replicated["template"]):
        if topology := annotations_of(source).get(EXCLUSIVE_TOPOLOGY):
            annotations[EXCLUSIVE_TOPOLOGY] = topology

    child = clone(replicated["template"])
    spec = child["spec"]
    for marked in (child, spec["template"]):
        templates.merge(marked, {"labels": labels, "annotations": annotations}, overwrite=True)
    child["metadata"].update(
        name=name, namespace=metadata["namespace"], ownerReferences=[controller_reference(JOBSETS, jobset)]
    )
    spec["suspend"] = bool(jobset["spec"].get("suspend"))
    # The real JobSet's webhook sets these defaults.
    spec.setdefault("completionMode", "Indexed")
    spec["template"]["spec"].setdefault("restartPolicy", "OnFailure")
    network = section(jobset, "spec", "network")
    if network.get("enableDNSHostnames", True):
        spec["template"]["spec"]["subdomain"] = network.get("subdomain") or metadata["name"]
    return child
