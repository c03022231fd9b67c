"""Snapshots for calling `decide` directly, with no controller around it."""

from dataclasses import dataclass, field

from admission.api.base import Metadata
from admission.api.claim import CapacityClaim, ClaimSpec, ClaimStatus, Reference
from admission.api.core import Job, Node, Pod
from admission.api.provisioning import ProvisioningRequest
from admission.api.workload import Workload
from admission.lifecycle.checks import Configuration
from admission.lifecycle.snapshot import Child, Snapshot
from admission.quota.line import ClaimKey
from tests.support import builders
from tests.support.builders import CHECK, NAMESPACE, START, condition, iso

UID = "workload-uid"
WEEK = 604_800
REQUEST, SUCCESSOR = "job-1", "job-2"


@dataclass
class StaticCluster:
    """The rules' view of a cluster that does not change."""

    requests: list[ProvisioningRequest] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)
    pods: list[Pod] = field(default_factory=list)
    hardware = None

    def request(self, namespace, name):
        return next((each for each in self.requests if each.metadata.name == name), None)

    def saw_deleted(self, namespace, request):
        return False

    def requests_in_pool(self, pool):
        return [each for each in self.requests if each.pool == pool]

    def node(self, name):
        return next((each for each in self.nodes if each.name == name), None)

    def nodes_labelled(self, label, value):
        return [each for each in self.nodes if each.labels.get(label) == value]

    def pods_of(self, workload):
        return self.pods

    def children_of_jobset(self, jobset):
        return []

    def claimed_nodes(self):
        return self.nodes

    def reachable_since(self):
        return START

    def compute_class(self, name):
        return None


def workload(state="Pending", *conditions, reserved=True, **fields):
    """`state` is that of our check. Each condition is just its type."""
    raw = builders.workload(**fields)
    raw["metadata"] |= {"uid": UID, "creationTimestamp": iso(START)}
    if reserved:
        raw = builders.reserved(raw)
    raw["status"]["conditions"] = [*raw["status"].get("conditions", ()), *map(condition, conditions)]
    raw["status"]["admissionChecks"] = [{"name": CHECK, "state": state}] if state else []
    return Workload.read(raw)


def capacity(name=REQUEST, *, came=None, generation=1):
    """Of one granted request. `came` is the second at which it was provisioned."""
    request = {"podSets": ["main"], "count": 1, "accelerator": builders.H100, "slots": 1}
    request |= {"name": name, "grantedAt": START, "slotsHeld": 1}
    if came is not None:
        request |= {"slotsHeld": 0, "provisionedAt": builders.at(came), "endsAt": builders.at(came + WEEK)}
        request |= {"uid": f"uid-{name}", "nodeLabel": name, "pool": "pool"}
    terms = {"source": "Queued", "provisioningClassName": builders.QUEUED_CLASS, "runDurationSeconds": WEEK}
    return {
        "generation": generation,
        "terms": terms,
        "requests": [request],
        "assembled": came is not None or None,
    }


def request(*conditions, name=REQUEST):
    raw = builders.request(name, *conditions, details={"NodePoolName": "pool", "ResizeRequestName": name})
    raw["metadata"]["uid"] = f"uid-{name}"
    return ProvisioningRequest.read(raw)


def node(name=REQUEST, ends=WEEK):
    raw = builders.node(name, request_label=name, ends_at=builders.at(ends))
    raw["status"]["allocatable"] = {"pods": "110", "nvidia.com/gpu": "8"}
    return Node.read(raw)


def snapshot(workload, status=None, *objects, policy=None, suspended=False, **fields):
    """`status` is the claim's, as JSON. `objects` are the cluster's requests, nodes and pods."""
    cluster = StaticCluster(
        *([one for one in objects if type(one) is kind] for kind in (ProvisioningRequest, Node, Pod))
    )
    claim = status and CapacityClaim(
        metadata=Metadata(name="claim", namespace=NAMESPACE, uid="claim-uid"),
        spec=ClaimSpec(
            workload=Reference(api_version="v1", kind="Workload", name="job", uid=UID), admission_check=CHECK
        ),
        status=ClaimStatus.read({"reservation": f"0@{int(START.timestamp())}", "grants": 1} | status),
    )
    return Snapshot(
        ClaimKey(NAMESPACE, UID, CHECK),
        cluster,
        workload,
        claim,
        Job("job-job", suspended=suspended),
        [Child.of("ProvisioningRequest", each) for each in cluster.requests],
        Configuration(builders.policy(**policy or {})),
        **fields,
    )
