"""Nodes and pods as the API server gives them, and a job on which the detectors run decision after decision."""

from admission.api.capacity import Capacity, Request, Terms
from admission.api.claim import ClaimStatus
from admission.api.core import Node, Pod
from admission.api.health import NodeIssueRecord
from admission.api.policy import Repair
from admission.health.crashes import record_crashes
from admission.health.detectors import issues_in
from admission.health.issues import Facts
from admission.health.requested import record_reports
from tests.support.builders import at, iso

GPU = "nvidia.com/gpu"
LONG_AGO = -100_000


def raw_node(
    name, *, conditions=None, labels=None, taints=(), gpus=8, has=8, created=LONG_AGO, cordoned=False
):
    true = [{"type": kind, "status": "True", "reason": why} for kind, why in (conditions or {}).items()]
    labels = {"cloud.google.com/gke-accelerator": "nvidia-h100-80gb"} | (labels or {})
    return {
        "metadata": {"name": name, "labels": labels, "creationTimestamp": iso(at(created))},
        "spec": {
            "taints": [{"key": key, "effect": "NoSchedule"} for key in taints],
            "unschedulable": cordoned,
        },
        "status": {
            "conditions": [*true, {"type": "Ready", "status": "True"}],
            "capacity": {GPU: str(has)} if has else {},
            "allocatable": {GPU: str(gpus)} if has else {},
        },
    }


def node(name, **options):
    return Node.read(raw_node(name, **options))


def ended(started, finished, code=1, **more):
    return {
        "terminated": {
            "exitCode": code,
            "startedAt": iso(at(started)),
            "finishedAt": iso(at(finished)),
            **more,
        }
    }


def running(started):
    return {"running": {"startedAt": iso(at(started))}}


def pod(on, state=None, *, last=None, pod_set="main", metadata=None, spec=None, **status):
    """Its phase follows from `state`, which is that of its one container."""
    state = state or {}
    phase = "Running" if state else "Pending"
    if end := state.get("terminated"):
        phase = "Failed" if end["exitCode"] else "Succeeded"
    labels = {"flexkeeper.dev/pod-set": pod_set}
    containers = [{"name": "main", "state": state, "lastState": last or {}}]
    return Pod.read(
        {
            "metadata": {"name": f"on-{on}", "namespace": "team", "uid": f"{on}", "labels": labels}
            | (metadata or {}),
            "spec": {"nodeName": on} | (spec or {}),
            "status": {"phase": phase, "containerStatuses": containers} | status,
        }
    )


class Watched:
    """Keeps the records between decisions, as the lifecycle does. It acts on no issue."""

    def __init__(self, *nodes, others=(), gpus=8, pods_per_node=1, repair=None):
        self.nodes = [node(each) if isinstance(each, str) else each for each in nodes]
        self.others, self.annotations = list(others), {}
        self.repair = Repair.read(repair or {})
        request = Request(
            pod_sets=["main"],
            count=len(nodes) * pods_per_node,
            accelerator="nvidia-h100-80gb",
            slots=1,
            pod_requests={GPU: str(gpus)} if gpus else {},
            pods_per_node=pods_per_node,
            provisioned_at=at(LONG_AGO),
        )
        self.status = ClaimStatus(
            capacity=Capacity(generation=1, terms=Terms(source="Queued"), requests=[request])
        )

    def decide(self, seconds, *pods):
        """Return each issue's deadline in seconds, by node and cause."""
        status, now, policy = self.status, at(seconds), self.repair.unhealthy
        status.crashes = record_crashes(status, pods, policy, now)
        status.reported_nodes = record_reports(status, pods, self.annotations, policy, now)
        facts = Facts(
            request=status.capacity.requests[0],
            nodes=self.nodes,
            pods=pods,
            annotations=self.annotations,
            status=status,
            repair=self.repair,
            now=now,
            in_use=True,
            reachable_since=at(LONG_AGO),
            claimed_nodes=lambda: [*self.nodes, *self.others],
        )
        self.issues = issues_in(facts)
        status.node_issues = [
            NodeIssueRecord(
                node=i.node, cause=i.cause, since=facts.first_seen(i.node, i.cause), deadline=i.deadline
            )
            for i in self.issues
        ]
        return {(i.node, str(i.cause)): (i.deadline - at(0)).total_seconds() for i in self.issues}

    def replace(self, name, by):
        self.nodes = [each for each in self.nodes if each.name != name] + [node(by)]

    def renew(self, seconds, *names):
        self.nodes = [node(name) for name in names]
        self.status.capacity.requests[0].provisioned_at = at(seconds)
