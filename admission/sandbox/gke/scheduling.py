"""The autoscaler's model of the scheduler: whether a pod fits a node, and how many nodes some pods need.

Like GKE's for queued requests, it ignores affinity between pods.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from admission.quantity import parse_quantity
from admission.sandbox.gke.pools import NodePool
from admission.sandbox.gke.wire import Json


class Pod:
    """What scheduling reads of a pod's spec."""

    def __init__(self, spec: Json) -> None:
        self.selector: dict[str, str] = dict(spec.get("nodeSelector") or {})
        self.tolerations: list[Json] = list(spec.get("tolerations") or [])
        affinity = (spec.get("affinity") or {}).get("nodeAffinity") or {}
        required = affinity.get("requiredDuringSchedulingIgnoredDuringExecution") or {}
        self.terms: list[Json] = required.get("nodeSelectorTerms") or []
        self.requests = _pod_requests(spec)
        self.has_claims = bool(spec.get("resourceClaims"))


@dataclass(slots=True)
class Host:
    """A node, real or imagined, and the room left on it in thousandths of each resource."""

    labels: Mapping[str, str]
    taints: list[Json]
    free: Counter[str]

    @classmethod
    def empty(cls, pool: NodePool, zone: str) -> "Host":
        return cls(pool.node_labels(zone), pool.node_taints(), _amounts(pool.allocatable()))

    def refusal(self, pod: Pod) -> str | None:
        """Why the pod cannot run here, in the scheduler's words."""
        for taint in self.taints:
            if taint["effect"] != "PreferNoSchedule" and not tolerates(pod.tolerations, taint):
                return f"node(s) had untolerated taint {{{taint['key']}: {taint.get('value', '')}}}"
        selected = all(self.labels.get(key) == value for key, value in pod.selector.items())
        if not selected or (pod.terms and not any(_matches(term, self.labels) for term in pod.terms)):
            return "node(s) didn't match Pod's node affinity/selector"
        for resource, amount in pod.requests.items():
            if amount > self.free[resource]:
                return f"Insufficient {resource}"
        return None

    def take(self, pod: Pod, most: int = 1) -> int:
        """Place up to `most` copies of the pod, and return how many fitted."""
        if self.refusal(pod):
            return 0
        copies = min(most, *(self.free[resource] // amount for resource, amount in pod.requests.items()))
        for resource, amount in pod.requests.items():
            self.free[resource] -= copies * amount
        return copies


def nodes_needed(pod_sets: Iterable[tuple[Pod, int]], pool: NodePool, zone: str, limit: int) -> int:
    """Pack pods that each fit an empty node, largest first. Counting stops just past `limit`."""
    empty = Host.empty(pool, zone)

    def size(pod_set: tuple[Pod, int]) -> float:
        return max(amount / empty.free[resource] for resource, amount in pod_set[0].requests.items())

    hosts: list[Host] = []
    for pod, left in sorted(pod_sets, key=size, reverse=True):
        for host in hosts:
            left -= host.take(pod, left)
        while left and len(hosts) <= limit:
            hosts.append(Host(empty.labels, empty.taints, empty.free.copy()))
            left -= hosts[-1].take(pod, left)
    return len(hosts)


def tolerates(tolerations: Iterable[Json], taint: Json) -> bool:
    return any(
        toleration.get("effect") in (None, "", taint["effect"])
        and toleration.get("key") in (None, "", taint["key"])
        and (toleration.get("operator") == "Exists" or toleration.get("value", "") == taint.get("value", ""))
        for toleration in tolerations
    )


def _matches(term: Json, labels: Mapping[str, str]) -> bool:
    # The only field to match is a node's name, which nobody knows before the node exists.
    if any(field["operator"] == "In" for field in term.get("matchFields") or []):
        return False
    expressions = term.get("matchExpressions") or []
    return bool(expressions or term.get("matchFields")) and all(_holds(e, labels) for e in expressions)


def _holds(expression: Json, labels: Mapping[str, str]) -> bool:
    value, values = labels.get(expression["key"]), expression.get("values") or []
    match expression["operator"]:
        case "In":
            return value in values
        case "NotIn":
            return value not in values
        case "Exists":
            return value is not None
        case "DoesNotExist":
            return value is None
        case operator:
            try:
                difference = int(value or "") - int(values[0])
            except ValueError:
                return False
            return difference > 0 if operator == "Gt" else difference < 0


def _pod_requests(spec: Json) -> Counter[str]:
    sidecars: Counter[str] = Counter()
    starting: Counter[str] = Counter()
    for container in spec.get("initContainers") or []:
        if container.get("restartPolicy") == "Always":
            sidecars += _container_requests(container)
        else:
            starting |= sidecars + _container_requests(container)
    running = sum(map(_container_requests, spec.get("containers") or []), sidecars)
    return (running | starting) + _amounts({**(spec.get("overhead") or {}), "pods": "1"})


def _container_requests(container: Json) -> Counter[str]:
    # The API server defaults requests to limits on a Pod, but not on a PodTemplate.
    resources = container.get("resources") or {}
    return _amounts({**(resources.get("limits") or {}), **(resources.get("requests") or {})})


def _amounts(quantities: Mapping[str, str]) -> Counter[str]:
    return Counter({resource: _thousandths(str(quantity)) for resource, quantity in quantities.items()})


@lru_cache(maxsize=1024)
def _thousandths(quantity: str) -> int:
    try:
        return round(parse_quantity(quantity) * 1000)
    except ValueError:
        # The API server has checked the form, so this is an absurd size.
        return 2**63
