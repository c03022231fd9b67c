"""Objects as the API server would hold them, each in one line."""

from datetime import UTC, datetime, timedelta

from admission.api.policy import PolicySpec
from admission.api.quota import QuotaSpec

START = datetime(2030, 1, 1, tzinfo=UTC)
CHECK = "flex"
NAMESPACE = "team"
H100 = "nvidia-h100-80gb"
A100 = "nvidia-a100-80gb"
GPU_LABEL = "cloud.google.com/gke-accelerator"
QUEUED_CLASS = "queued-provisioning.gke.io"
DURATION = "provreq.kueue.x-k8s.io/maxRunDurationSeconds"
STRATEGY = "provreq.kueue.x-k8s.io/capacitySearchStrategy"
LEAD_TIME = "flexkeeper.dev/lead-time-seconds"
OVERFLOW = "Quota 'ACTIVE_RESIZE_REQUESTS' exceeded.  Limit: 100.0 in region us-central1."


def at(seconds):
    return START + timedelta(seconds=seconds)


def iso(when):
    return when.strftime("%Y-%m-%dT%H:%M:%SZ")


def condition(kind, status="True", reason="", message="", when=START):
    body = {"type": kind, "status": status, "reason": reason or kind, "message": message}
    return body | {"lastTransitionTime": iso(when)}


def container(requests=None, limits=None, **fields):
    return {"name": "main", "resources": {"requests": requests or {}, "limits": limits or {}}, **fields}


def pod_set(
    name="main", count=1, *, gpus=8, accelerator=H100, requests=None, annotations=None, labels=None, **spec
):
    """`gpus=0` makes a CPU-only one. Further arguments are fields of the pod's spec."""
    defaults = {
        "containers": [container(requests or {"cpu": "1"}, {"nvidia.com/gpu": str(gpus)} if gpus else None)],
        "nodeSelector": {GPU_LABEL: accelerator} if gpus else {},
    }
    metadata = {"annotations": annotations or {}, "labels": labels or {}}
    return {"name": name, "count": count, "template": {"metadata": metadata, "spec": defaults | spec}}


def tpu_pod_set(name="main", count=1, *, topology="2x2x1", chips=4):
    selector = {
        "cloud.google.com/gke-tpu-accelerator": "tpu-v5p-slice",
        "cloud.google.com/gke-tpu-topology": topology,
    }
    return pod_set(
        name, count, containers=[container(limits={"google.com/tpu": chips})], nodeSelector=selector
    )


def needing(slots):
    """PodSets that need different nodes, and so a request each."""
    return [pod_set(f"part-{n}", gpus=n + 1) for n in range(slots)]


def workload(name="job", *pod_sets, namespace=NAMESPACE, annotations=None, **spec):
    """One that Kueue has yet to look at. Further arguments are fields of its spec."""
    owner = {"apiVersion": "batch/v1", "kind": "Job", "name": name, "uid": f"job-{name}", "controller": True}
    return {
        "metadata": {
            "name": name,
            "namespace": namespace,
            "annotations": annotations or {},
            "ownerReferences": [owner],
        },
        "spec": {"active": True, "podSets": list(pod_sets or [pod_set()]), **spec},
        "status": {},
    }


def owner(raw, controller=True):
    reference = {key: raw["metadata"][key] for key in ("name", "uid")}
    return reference | {"apiVersion": raw["apiVersion"], "kind": raw["kind"], "controller": controller}


def admission(raw, flavors=None, counts=None):
    """What Kueue assigns. Both arguments are by podSet."""
    assignments = [
        {
            "name": each["name"],
            "count": (counts or {}).get(each["name"], each["count"]),
            "flavors": {"cpu": flavors[each["name"]]} if each["name"] in (flavors or {}) else {},
        }
        for each in raw["spec"]["podSets"]
    ]
    return {"clusterQueue": "queue", "podSetAssignments": assignments}


def reserved(raw, flavors=None, counts=None, **status):
    """The Workload once it holds quota and waits for our check."""
    held = {
        "conditions": [condition("QuotaReserved")],
        "admission": admission(raw, flavors, counts),
        "admissionChecks": [{"name": CHECK, "state": "Pending"}],
    }
    return raw | {"status": held | status}


def request(
    name="theirs", *conditions, namespace=NAMESPACE, parameters=None, details=None, kind=QUEUED_CLASS
):
    """A ProvisioningRequest that someone else made. A condition may be just its type."""
    return {
        "metadata": {"name": name, "namespace": namespace},
        "spec": {"provisioningClassName": kind, "parameters": parameters or {}, "podSets": [{"count": 1}]},
        "status": {
            "conditions": [condition(each) if isinstance(each, str) else each for each in conditions],
            "provisioningClassDetails": details or {},
        },
    }


def node(name="node", *, pool="pool", request_label=None, ends_at=None):
    labels = {"cloud.google.com/gke-nodepool": pool, "topology.kubernetes.io/zone": "a"}
    if request_label:
        labels["autoscaling.gke.io/provisioning-request"] = request_label
    annotations = {"node.gke.io/machine-termination-datetime": iso(ends_at)} if ends_at else {}
    return {
        "metadata": {"name": name, "labels": labels, "annotations": annotations},
        "spec": {},
        "status": {"conditions": [condition("Ready")]},
    }


def flavor(name="flex", labels=None, tolerations=()):
    return {
        "metadata": {"name": name},
        "spec": {"nodeLabels": labels or {}, "tolerations": list(tolerations)},
    }


def admission_check(name=CHECK, kind="CapacityPolicy", group="flexkeeper.dev"):
    parameters = {"apiGroup": group, "kind": kind, "name": name}
    spec = {"controllerName": "flexkeeper.dev/capacity", "parameters": parameters}
    return {"metadata": {"name": name}, "spec": spec}


def policy(**spec):
    return PolicySpec.read(spec)


def quota(**spec):
    return QuotaSpec.read(spec)
