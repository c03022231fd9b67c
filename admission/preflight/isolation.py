"""Tells whether node isolation refuses a pod, as manifests/components/node-isolation/policy.yaml does."""

from admission.api import names
from admission.api.base import Json

EXEMPTION_LABEL = f"{names.GROUP}/node-isolation"
EXEMPT = "exempt"

_SYSTEM_NAMESPACES = ("kube-system", "gmp-system", "gke-gmp-system", "kueue-system", "jobset-system")
_CRITICAL_CLASSES = ("system-node-critical", "system-cluster-critical")
_CONSUME_PREFIXES = ("autoscaling.x-k8s.io/", "cluster-autoscaler.kubernetes.io/")
_KUEUE_GATES = (f"{names.KUEUE_GROUP}/admission", f"{names.KUEUE_GROUP}/elastic-job")
_SPOT_LABELS = ("cloud.google.com/gke-spot", "cloud.google.com/gke-preemptible")


def is_refused(pod: Json, namespace: str) -> bool:
    """Judge a new pod. The caller knows who makes it, and whether an admin has exempted its namespace."""
    spec = pod["spec"]
    selector = spec.get("nodeSelector") or {}
    if (
        namespace in _SYSTEM_NAMESPACES
        or namespace.startswith("gke-managed-")
        or spec.get("priorityClassName") in _CRITICAL_CLASSES
        or selector.get(names.NAMESPACE_LABEL) == namespace
    ):
        return False
    gated = any(gate["name"] in _KUEUE_GATES for gate in spec.get("schedulingGates") or ())
    return _seeks_our_labels(spec) or (reaches_queued_nodes(spec) and not gated and not _consumes(pod))


def reaches_queued_nodes(spec: Json) -> bool:
    """Whether the queued taint lets the pod by, and its selectors do not rule queued nodes out."""
    passes = spec.get("nodeName") or any(map(_tolerates_queued, spec.get("tolerations") or ()))
    selector, terms = spec.get("nodeSelector") or {}, _required_terms(spec)
    avoids = (
        any(selector.get(label) == "true" for label in _SPOT_LABELS)
        or names.RESERVATION_LABEL in selector
        or names.SLICE_LABEL in selector
        or (terms and all(any(map(_excludes_queued, term.get("matchExpressions") or ())) for term in terms))
    )
    return bool(passes) and not avoids


def _tolerates_queued(toleration: Json) -> bool:
    return (
        toleration.get("key") in (None, "", names.QUEUED_LABEL)
        and toleration.get("effect") in (None, "", "NoSchedule")
        and (toleration.get("operator") == "Exists" or toleration.get("value") == "true")
    )


def _excludes_queued(expression: Json) -> bool:
    operator = expression.get("operator")
    return expression.get("key") == names.QUEUED_LABEL and (
        operator == "DoesNotExist" or (operator == "NotIn" and "true" in (expression.get("values") or ()))
    )


def _consumes(pod: Json) -> bool:
    annotations = (pod.get("metadata") or {}).get("annotations") or {}
    return any(
        annotations.get(f"{prefix}consume-provisioning-request")
        and annotations.get(f"{prefix}provisioning-class-name") == names.QUEUED_CLASS
        for prefix in _CONSUME_PREFIXES
    )


def _seeks_our_labels(spec: Json) -> bool:
    preferred = _node_affinity(spec).get("preferredDuringSchedulingIgnoredDuringExecution") or ()
    sought = [
        expression["key"]
        for term in (*_required_terms(spec), *(each["preference"] for each in preferred))
        for expression in term.get("matchExpressions") or ()
        if expression["operator"] not in ("NotIn", "DoesNotExist")
    ]
    return any(key.startswith(f"{names.GROUP}/") for key in (*sought, *(spec.get("nodeSelector") or ())))


def _required_terms(spec: Json) -> list[Json]:
    required = _node_affinity(spec).get("requiredDuringSchedulingIgnoredDuringExecution") or {}
    return required.get("nodeSelectorTerms") or []


def _node_affinity(spec: Json) -> Json:
    return (spec.get("affinity") or {}).get("nodeAffinity") or {}
