"""Narrow views of nodes, pods and jobs.

There are many of these and they change often, so they are small, and most hold no resource version: a
heartbeat leaves the view equal, and wakes nobody.
"""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from admission.api import names
from admission.api.base import Json, Owner, shared
from admission.api.exits import BadNodeReport, Exit, bad_node_report, last_exit, refused_at
from admission.api.failure_policy import Fatal, fatal_failures
from admission.api.settings import FieldPath, misplaced_in
from admission.api.times import read_time
from admission.quantity import parse_quantity

_LONGEST_LIFE = timedelta(days=7)
_CLOCK_SLACK = timedelta(days=1)
_ORDINARY_START = ("ContainerCreating", "PodInitializing")
_LONGEST_REASON = 128

_Conditions = tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Marks:
    """What a claim has put on a node."""

    claim_uid: str
    shared_label: str | None = None
    namespace: str | None = None
    held_until: datetime | None = None


@dataclass(frozen=True, slots=True)
class Node:
    name: str
    labels: dict[str, str] = field(default_factory=dict)
    ends_at: datetime | None = None
    uid: str = ""
    created_at: datetime | None = None
    allocatable: dict[str, str] = field(default_factory=dict)
    taints: tuple[str, ...] = ()
    ready: bool = True
    ready_since: datetime | None = None
    not_ready_since: datetime | None = None
    cordoned: bool = False
    marks: Marks | None = None
    held_by_others: bool = False
    """Someone else has turned its scale-down off, so it is not ours to turn on again."""
    maintenance_at: datetime | None = None
    conditions: _Conditions = ()
    """The type and reason of each true condition but Ready."""
    unhealthy_devices: int = 0
    """Accelerators that it has, but does not offer."""

    @property
    def usable(self) -> bool:
        return self.ready and not self.cordoned

    @classmethod
    def read(cls, raw: Json) -> "Node":
        metadata, spec, status = raw["metadata"], raw.get("spec", {}), raw.get("status", {})
        labels, annotations = _shared(metadata.get("labels", {})), metadata.get("annotations", {})
        ready: Json = next((c for c in status.get("conditions", ()) if c["type"] == "Ready"), {})
        is_ready, changed_at = ready.get("status") == "True", read_time(ready.get("lastTransitionTime"))
        pinned = annotations.get(names.NO_SCALE_DOWN_ANNOTATION) == "true"
        held_until = read_time(annotations.get(names.HELD_UNTIL_ANNOTATION))
        created_at = read_time(metadata.get("creationTimestamp"))
        allocatable = _shared(status.get("allocatable", {}))
        marks = None
        if claim_uid := labels.get(names.CLAIM_UID_LABEL):
            marks = Marks(
                claim_uid, labels.get(names.CAPACITY_LABEL), labels.get(names.NAMESPACE_LABEL), held_until
            )
        return cls(
            name=metadata["name"],
            labels=labels,
            ends_at=possible_end(read_time(annotations.get(names.TERMINATION_ANNOTATION)), created_at),
            uid=metadata.get("uid", ""),
            created_at=created_at,
            allocatable=allocatable,
            taints=tuple(shared(taint["key"]) for taint in spec.get("taints", ())),
            ready=is_ready,
            ready_since=changed_at if is_ready else None,
            not_ready_since=None if is_ready else changed_at,
            cordoned=spec.get("unschedulable", False),
            marks=marks,
            held_by_others=pinned and held_until is None,
            maintenance_at=_unix_time(labels.get(names.MAINTENANCE_TIME_LABEL, "")),
            conditions=_true_conditions(status),
            unhealthy_devices=max(0, devices_in(status.get("capacity", {})) - devices_in(allocatable)),
        )


def devices_in(resources: dict[str, str]) -> int:
    """Count the GPUs or TPU chips in a list of resources."""
    return _total(*map(resources.get, names.DEVICE_RESOURCES))


@lru_cache(maxsize=256)
def _total(*quantities: str | None) -> int:
    return sum(int(parse_quantity(each)) for each in quantities if each)


def _true_conditions(status: Json) -> _Conditions:
    true = (c for c in status.get("conditions", ()) if c.get("status") == "True" and c["type"] != "Ready")
    return _one_copy(tuple(sorted((c["type"], c.get("reason", "")[:_LONGEST_REASON]) for c in true)))


@lru_cache(maxsize=256)
def _one_copy(conditions: _Conditions) -> _Conditions:
    """Share what thousands of healthy nodes have alike."""
    return conditions


@dataclass(frozen=True, slots=True)
class ComputeClass:
    name: str
    lead_time_seconds: int | None = None

    @classmethod
    def read(cls, raw: Json) -> "ComputeClass":
        leads = []
        for rule in raw.get("spec", {}).get("priorities") or ():
            match rule:
                case {"flexStart": {"nodeRecycling": {"leadTimeSeconds": int(seconds)}}}:
                    leads.append(seconds)
        return cls(raw["metadata"]["name"], next(iter(leads), None))


@dataclass(frozen=True, slots=True)
class Pod:
    """A pod that carries our Workload label."""

    namespace: str
    name: str
    workload_uid: str
    pod_set: str = ""
    node: str | None = None
    ended: bool = False
    uid: str = ""
    deleting: bool = False
    grace_ends_at: datetime | None = None
    indexed: bool = False
    handover_at: str | None = None
    instance_group: str | None = None
    """The group that it is a launcher for."""
    succeeded: bool = False
    gated: bool = False
    owner_uid: str = ""
    """Its controller's."""
    created_at: datetime | None = None
    running_since: datetime | None = None
    """When the last of its containers started. None while one of them waits to start or restart."""
    ready_since: datetime | None = None
    waiting: str | None = None
    """Why a container cannot start, such as ImagePullBackOff. None during an ordinary start."""
    exit: Exit | None = None
    refused_at: datetime | None = None
    """When its node's kubelet failed it with UnexpectedAdmissionError."""
    report: BadNodeReport | None = None
    tracked: bool = False
    """Its Job will count how it ends."""

    @property
    def live(self) -> bool:
        return not (self.ended or self.deleting)

    @classmethod
    def read(cls, raw: Json) -> "Pod":
        metadata, status = raw["metadata"], raw.get("status", {})
        labels, annotations = metadata.get("labels", {}), metadata.get("annotations", {})
        containers = [*status.get("initContainerStatuses", ()), *status.get("containerStatuses", ())]
        waiting = (c.get("state", {}).get("waiting", {}).get("reason") for c in containers)
        return cls(
            namespace=shared(metadata["namespace"]),
            name=metadata["name"],
            workload_uid=shared(labels.get(names.WORKLOAD_UID_LABEL, "")),
            pod_set=shared(labels.get(names.POD_SET_LABEL, "")),
            node=raw["spec"].get("nodeName"),
            ended=status.get("phase") in ("Succeeded", "Failed"),
            uid=metadata["uid"],
            deleting="deletionTimestamp" in metadata,
            grace_ends_at=read_time(metadata.get("deletionTimestamp")),
            indexed="batch.kubernetes.io/job-completion-index" in annotations,
            handover_at=annotations.get(names.HANDOVER_ANNOTATION),
            instance_group=annotations.get(names.INSTANCE_GROUP_ANNOTATION),
            succeeded=status.get("phase") == "Succeeded",
            gated=bool(raw["spec"].get("schedulingGates")),
            owner_uid=shared(_controller_uid(metadata)),
            created_at=read_time(metadata.get("creationTimestamp")),
            running_since=_running_since(raw),
            ready_since=_true_since(raw, "Ready"),
            waiting=next((shared(why) for why in waiting if why and why not in _ORDINARY_START), None),
            exit=last_exit(raw),
            refused_at=refused_at(raw),
            report=bad_node_report(containers),
            tracked=names.JOB_TRACKING_FINALIZER in metadata.get("finalizers", ()),
        )


def _running_since(raw: Json) -> datetime | None:
    status = raw.get("status", {})
    states = [container.get("state", {}) for container in status.get("containerStatuses", ())]
    if status.get("phase") != "Running" or any("waiting" in state for state in states):
        return None
    starts = (read_time(state.get("running", {}).get("startedAt")) for state in states)
    return max(filter(None, starts), default=None) or _true_since(raw, "Ready")


def _true_since(raw: Json, kind: str) -> datetime | None:
    found = _true_condition(raw, kind)
    return (
        read_time(found.get("lastTransitionTime") or raw["metadata"].get("creationTimestamp"))
        if found
        else None
    )


def _controller_uid(metadata: Json) -> str:
    return next((o["uid"] for o in metadata.get("ownerReferences", ()) if o.get("controller")), "")


@dataclass(frozen=True, slots=True)
class Steering:
    """The parts of a pod template that an admission uses to send pods to nodes."""

    annotations: dict[str, str] = field(default_factory=dict)
    node_selector: dict[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, template: Json) -> "Steering":
        annotations = template.get("metadata", {}).get("annotations") or {}
        selector = template.get("spec", {}).get("nodeSelector") or {}
        return cls(
            {key: annotations[key] for key in names.BINDING_ANNOTATIONS if key in annotations},
            _shared(selector),
        )


@dataclass(frozen=True, slots=True)
class Job:
    """The object that a Workload stands for. Of most kinds, only the annotations are read."""

    uid: str
    annotations: dict[str, str] = field(default_factory=dict)
    suspended: bool = False
    """Kueue has finished suspending it, and has restored its template."""
    roles: dict[str, Steering] = field(default_factory=dict)
    """A JobSet's replicated jobs."""
    exclusive_topology: dict[str, str] = field(default_factory=dict)
    """For each of them, the node label by which JobSet keeps its Jobs apart, or nothing."""
    suspended_at: datetime | None = None
    """When JobSet saw all its children suspended."""
    queue: str = ""
    deadline_seconds: int | None = None
    """A Job's activeDeadlineSeconds, which counts afresh each time that the Job is resumed."""
    role_deadline_seconds: int | None = None
    """The longest activeDeadlineSeconds of a JobSet's Jobs."""
    misplaced: tuple[FieldPath, ...] = ()
    """Settings that are where nothing reads them."""
    parent: Owner | None = None
    """An object whose settings count for it too."""
    fatal_failures: dict[str, Fatal] = field(default_factory=dict)
    """By podSet, the failure of one node that ends the job for good."""

    @classmethod
    def read(cls, raw: Json) -> "Job":
        metadata, spec = raw["metadata"], raw.get("spec", {})
        annotations = metadata.get("annotations", {})
        suspended = bool(spec.get("suspend")) and annotations.get(names.STOPPING_ANNOTATION) != "true"
        try:
            roles = {
                r["name"]: Steering.read(r["template"]["spec"]["template"])
                for r in spec.get("replicatedJobs", ())
            }
            key = names.EXCLUSIVE_TOPOLOGY_ANNOTATION
            exclusive = {
                role["name"]: (
                    annotations | (role["template"].get("metadata", {}).get("annotations") or {})
                ).get(key, "")
                for role in spec.get("replicatedJobs", ())
            }
            limits = [
                r["template"]["spec"].get("activeDeadlineSeconds") or 0
                for r in spec.get("replicatedJobs", ())
            ]
            role_deadline = max(limits, default=0) or None
        except (KeyError, TypeError, AttributeError) as error:
            raise ValueError("spec.replicatedJobs: each needs a name and a pod template") from error
        # Until JobSet says so itself, it may still resume a child.
        said = _true_condition(raw, "Suspended") if roles else {}
        suspended &= not roles or bool(said)
        since = read_time(said.get("lastTransitionTime"))
        queue = shared(metadata.get("labels", {}).get(names.QUEUE_LABEL, ""))
        deadline = spec.get("activeDeadlineSeconds")
        return cls(
            metadata["uid"],
            settings_among(annotations),
            suspended,
            roles,
            exclusive,
            since,
            queue,
            deadline,
            role_deadline,
            misplaced_in(raw),
            fatal_failures=fatal_failures(raw),
        )


@dataclass(frozen=True, slots=True)
class ChildJob:
    """A Job of a JobSet."""

    name: str
    owner_uid: str
    role: str
    steering: Steering = field(default_factory=Steering)
    uid: str = ""
    resource_version: str = ""
    suspended: bool = False
    started: bool = False
    ended: bool = False
    suspension_reported: bool = False
    running: bool = False
    """Some of its pods are Ready."""
    complete: bool = False

    @property
    def at_rest(self) -> bool:
        """The Job controller has acted on this very suspension: JobSet clears the start time when it resumes a Job."""
        return self.suspended and self.suspension_reported and self.started

    @classmethod
    def read(cls, raw: Json) -> "ChildJob":
        metadata = raw["metadata"]
        return cls(
            name=metadata["name"],
            owner_uid=_controller_uid(metadata),
            role=metadata.get("labels", {}).get(names.REPLICATED_JOB_LABEL, ""),
            steering=Steering.read(raw["spec"]["template"]),
            uid=metadata["uid"],
            resource_version=metadata["resourceVersion"],
            suspended=bool(raw["spec"].get("suspend")),
            started="startTime" in raw.get("status", {}),
            ended="deletionTimestamp" in metadata or bool(_true_condition(raw, "Complete", "Failed")),
            suspension_reported=bool(_true_condition(raw, "Suspended")),
            running=bool(raw.get("status", {}).get("ready")),
            complete=bool(_true_condition(raw, "Complete")),
        )


def possible_end(end: datetime | None, began: datetime | None) -> datetime | None:
    """None for a time at which no flex-start VM that began then could end."""
    return (
        end
        if not (end and began) or began - _CLOCK_SLACK <= end <= began + _LONGEST_LIFE + _CLOCK_SLACK
        else None
    )


def _unix_time(text: str) -> datetime | None:
    return datetime.fromtimestamp(int(text), UTC) if text.isdecimal() and len(text) <= 10 else None


def settings_among(annotations: dict[str, str]) -> dict[str, str]:
    """The annotations by which a job's author speaks to us."""
    prefixes = (names.PARAMETER_PREFIX, f"{names.GROUP}/")
    return {key: value for key, value in annotations.items() if key.startswith(prefixes)}


def _true_condition(raw: Json, *kinds: str) -> Json:
    conditions = raw.get("status", {}).get("conditions") or ()
    return next((c for c in conditions if c.get("type") in kinds and c.get("status") == "True"), {})


def _shared(mapping: dict[str, str]) -> dict[str, str]:
    return {shared(key): shared(str(value)) for key, value in mapping.items()}
