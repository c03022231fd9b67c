"""As much of the cluster as the caller may see."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from admission.api import names
from admission.api.base import Json
from admission.api.claim import CapacityClaim
from admission.api.core import Node
from admission.api.provisioning import ProvisioningRequest
from admission.api.quota import ResizeRequestQuota
from admission.api.workload import Workload
from admission.cli.common.lease import why_silent
from admission.cli.common.pods import PendingPod
from admission.cli.common.regions.dispatch import Dispatch
from admission.forecast.history import History
from admission.lifecycle.allocation import AllocationState


@dataclass(frozen=True)
class VisibleObjects:
    confined_to: str | None = None
    quota: ResizeRequestQuota | None = None
    claims: Sequence[CapacityClaim] = ()
    workloads: Mapping[str, Workload] = field(default_factory=dict)
    """Those that have a claim, a request, a reservation under a check or a MultiKueue manager, by UID."""
    requests: Sequence[ProvisioningRequest] = ()
    unreadable: Sequence[tuple[str, str]] = ()
    """Namespace and problem."""
    pending_pods: Sequence[PendingPod] | None = ()
    """None if the caller may not list pods."""
    nodes: Sequence[Node] = ()
    """Those of other people's requests."""
    history: History = field(default_factory=History)
    lease: Json | None = None
    """The controller's, if it has one that the caller may read."""
    quota_hidden: bool = False
    """The caller may not read the quota, so the default limit may not be the one in force."""
    installed: bool = True
    """Whether the cluster serves flexkeeper's API, as a MultiKueue manager need not."""
    dispatches: Mapping[str, Dispatch] = field(default_factory=dict)
    """Where MultiKueue has sent Workloads, by their UID."""

    def why_stale(self, now: datetime) -> str | None:
        """Returns a warning if the controller is down, and so keeps no claim up to date."""
        why = self.lease and why_silent(self.lease, now)
        if not why:
            return None
        return (
            f"flexkeeper is not running, so this may be out of date, and nothing is requested, renewed or repaired. "
            f"{why} Ask an admin to run flexkeeper doctor."
        )

    def allocation(self, now: datetime) -> AllocationState:
        return AllocationState(self.quota, self.claims, self.requests, now)

    def workload(self, uid: str) -> Workload | None:
        return self.workloads.get(uid)

    def request(self, namespace: str, name: str | None) -> ProvisioningRequest | None:
        return self._requests.get((namespace, name))

    def nodes_labelled(self, label: str, value: str) -> Sequence[Node]:
        return [node for node in self._nodes.get(value, ()) if node.labels.get(label) == value]

    def pending_pods_of(self, workload: Workload) -> list[PendingPod]:
        """The unschedulable ones first."""
        metadata = workload.metadata
        if metadata.uid in self._paused:
            return []  # Its pods are meant to wait.
        uids = {metadata.uid, *(owner.uid for owner in metadata.owner_references)}
        pods = {pod.name: pod for uid in uids for pod in self._pods.get((metadata.namespace, uid), ())}
        return sorted(pods.values(), key=lambda pod: (not pod.unschedulable, not pod.message, pod.name))

    @cached_property
    def _paused(self) -> set[str]:
        return {claim.spec.workload.uid for claim in self.claims if claim.status.pods_paused}

    @cached_property
    def _requests(self) -> dict[tuple[str, str | None], ProvisioningRequest]:
        return {(request.metadata.namespace, request.metadata.name): request for request in self.requests}

    @cached_property
    def _nodes(self) -> dict[str, list[Node]]:
        found = defaultdict(list)
        for node in self.nodes:
            found[node.labels.get(names.REQUEST_NODE_LABEL, "")].append(node)
        return found

    @cached_property
    def _pods(self) -> dict[tuple[str, str], list[PendingPod]]:
        found = defaultdict(list)
        for pod in self.pending_pods or ():
            for uid in pod.belongs_to:
                found[pod.namespace, uid].append(pod)
        return found
