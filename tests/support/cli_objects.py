"""Builders for what the reports read."""

import io
from dataclasses import replace

from rich.console import Console

from admission.api.claim import CapacityClaim
from admission.api.provisioning import ProvisioningRequest
from admission.api.quota import ResizeRequestQuota
from admission.api.workload import Workload
from admission.cli.common.job.details import JobDetails, QueuedWorkload, Target
from admission.cli.common.pods import PendingPod
from admission.cli.common.visible import VisibleObjects
from admission.forecast.history import History
from admission.jobs.registry import KINDS
from tests.support.builders import CHECK, NAMESPACE, QUEUED_CLASS, at, condition, iso, reserved, workload
from tests.support.waits import queued_request, waits

HOSTILE = "[bold red]:boom:[/] \x1b[2J\x1b]0;title\x07 \x9b31m \u202e\r\nforged"

_VERSIONS = {kind.kind: kind.api_version for kind in KINDS}
TARGET = Target("job", "job")
RESERVED, ADMITTED = condition("QuotaReserved"), condition("Admitted")
# As Kueue leaves a Workload that a check has rejected.
DEACTIVATED = tuple(
    condition(kind, status, "DeactivatedDueToAdmissionCheck", "Rejected by a check")
    for kind, status in (("Evicted", "True"), ("Requeued", "False"))
)
INDEFINITE = "GKE says: Waiting for resources. Expected time is indefinite."
TEN_WAITS = History(waits(range(60, 601, 60), start=-1000))


def capacity(slots=1, *, granted=False, accelerator="l4", **request):
    request |= {"podSets": ["main"], "count": 1, "accelerator": accelerator, "slots": slots}
    if granted:
        request |= {"name": granted, "slotsHeld": 0 if "provisionedAt" in request else slots}
    terms = {"source": "Queued", "provisioningClassName": QUEUED_CLASS}
    return {"generation": 1, "terms": terms, "requests": [request]}


_IMPLIED = {
    "WaitingForSlot": "InLine",
    "WaitingForHardware": "InLine",
    "NodeLost": "Degraded",
    "Unsupported": "Blocked",
    "NoProgress": "Blocked",
    "WriteRefused": "Blocked",
}


def claim(name="job", phase="Waiting", reason="WaitingForSlot", *, namespace=NAMESPACE, kind="Job", **status):
    owner = {"apiVersion": _VERSIONS[kind], "name": name, "uid": name}
    implied = [condition(_IMPLIED[reason], reason=reason, message="")] if reason in _IMPLIED else []
    status = {"conditions": implied, "conditionsFor": f"{phase}/{reason}"} | status
    return CapacityClaim.read(
        {
            "metadata": {"name": name, "namespace": namespace, "uid": f"claim-{name}"},
            "spec": {
                "workload": owner | {"kind": "Workload"},
                "job": owner | {"kind": kind},
                "admissionCheck": CHECK,
            },
            "status": {"phase": phase, "reason": reason, "capacity": capacity()} | status,
        }
    )


def running(name="job", phase="Ready", reason="Provisioned", **status):
    held = capacity(granted=f"{name}-1", provisionedAt=iso(at(0)), endsAt=iso(at(1000)))
    held["renewing"] = "renewsAt" in status
    trains = {} if "stall" in status else {"trainingSince": iso(at(0))}
    known = {"capacity": held, "expiresAt": iso(at(1000)), "startedAt": iso(at(0))}
    return claim(name, phase, reason, **known | trains | status)


def stall(reason, message="", cause="Waiting", **more):
    return {"since": iso(at(100)), "cause": cause, "reason": reason, "message": message} | more


def stalled(reason, message="", pod="job-0", **status):
    return running(**{"stall": stall(reason, message, pod=pod), "message": "Provided."} | status)


def degraded(**status):
    lost = {"message": "Lost.", "lostNodes": 1, "stall": stall("NodeLost", cause="Repair")}
    return running("job", "Ready", "NodeLost", **lost | status)


def with_request(held, **request):
    """The capacity, and one more request that was added to it."""
    return held | {"requests": held["requests"] + capacity(**request)["requests"]}


def nodes(spares=None, **more):
    held = capacity(granted="job-1", provisionedAt=iso(at(0)), endsAt=iso(at(1000)), whole=True) | more
    return held | {"terms": held["terms"] | {"spareNodes": spares}}


def issue(cause, node="node-a", **more):
    return {"node": node, "cause": cause, "since": iso(at(190)), "deadline": iso(at(400))} | more


def crashes(*recent):
    """Each is a time, a node and an exit code."""
    return {"recent": [{"at": iso(at(when)), "node": node, "exitCode": code} for when, node, code in recent]}


def braked(**status):
    budget = {"deliveries": 3, "at": iso(at(210)), "retryAt": iso(at(7450))}
    return claim("job", "BackingOff", "NoProgress", **{"budget": budget, "message": "No progress."} | status)


def preempted(name="job", by="rival"):
    said = f"Preempted to accommodate a workload (UID: {by}, JobUID: x) due to prioritization in the ClusterQueue"
    return claim(
        name, "Released", "Evicted", capacity=None, eviction={"reason": "Preempted", "message": said}
    )


def sight(*claims, priorities=None, confined_to=None, **quota):
    """The claims' Workloads were created in the order given."""
    workloads = {
        one.metadata.name: Workload.read(
            {
                "metadata": {"name": one.metadata.name, "creationTimestamp": iso(at(age))},
                "spec": {"priority": (priorities or {}).get(one.metadata.name, 0)},
            }
        )
        for age, one in enumerate(claims)
    }
    quota = ResizeRequestQuota.read({"metadata": {"name": "default"}, "spec": quota})
    return VisibleObjects(confined_to, quota, claims, workloads)


def backing_off(name="job", phase="BackingOff", **status):
    setback = {"reason": "PoolFull", "message": "Full.", "at": iso(at(200)), "retryAt": iso(at(800))}
    return claim(name, phase, "PoolFull", **{"setback": setback, "message": "Full."} | status)


def pending_pod(name="job-0", reason="Unschedulable", message="0/3 nodes are available", **metadata):
    metadata = metadata or {"labels": {"flexkeeper.dev/workload-uid": "job"}}
    scheduled = condition("PodScheduled", "False", reason, message)
    waiting = [{"state": {"waiting": {"reason": reason, "message": message}}}]
    status = {"conditions": [scheduled]} if reason == "Unschedulable" else {"containerStatuses": waiting}
    metadata |= {"name": name, "namespace": NAMESPACE, "uid": name}
    return PendingPod.of({"metadata": metadata, "status": status})


def others_request(name="theirs", **conditions):
    """As Kueue's built-in check makes it for the Workload of `case`."""
    raw = queued_request(name, **conditions)
    owner = {"apiVersion": "v1", "kind": "Workload", "name": "job", "uid": "job", "controller": True}
    raw["metadata"]["ownerReferences"] = [owner]
    return ProvisioningRequest.read(raw)


def case(*conditions, claims=(), checks=None, spec=None, status=None, owner="Job", seen=None, **more):
    """A check is given by its state, or by its state and message. `seen` are fields of the sight."""
    raw = workload(**spec or {})
    raw["metadata"] |= {"uid": "job", "resourceVersion": "7"}
    raw["metadata"]["ownerReferences"][0] |= {"kind": owner, "apiVersion": _VERSIONS.get(owner, "ray.io/v1")}
    if owner is None:
        del raw["metadata"]["ownerReferences"]
    raw = reserved(raw) if RESERVED in conditions else raw
    raw["status"] |= {"conditions": list(conditions)} | (status or {})
    if checks:
        raw["status"]["admissionChecks"] = [
            {"name": name, "state": said.partition(" ")[0], "message": said.partition(" ")[2]}
            for name, said in checks.items()
        ]
    read = QueuedWorkload.read(raw)
    visible = replace(sight(*claims), **{"workloads": {"job": read}} | (seen or {}))
    return JobDetails(TARGET, NAMESPACE, workload=read, claims=claims, visible=visible, **more)


def awaiting_placement(**more):
    assignment = {"name": "main", "delayedTopologyRequest": "Pending"}
    admission = {"clusterQueue": "queue", "podSetAssignments": [assignment]}
    return case(
        RESERVED, claims=[running()], checks={CHECK: "Ready"}, status={"admission": admission}, **more
    )


def job_object(kind="Job", status=None, **metadata):
    """The owner of the Workload of `case`."""
    return {"kind": kind, "metadata": {"name": "job", "uid": "job-job", **metadata}, "status": status or {}}


def drawn(renderable, width=200):
    console = Console(file=io.StringIO(), width=width, color_system=None)
    console.print(renderable)
    return console.file.getvalue()
