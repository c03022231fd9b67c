"""Jobs whose queued requests someone else made, such as Kueue's built-in check.

They have no claims, so their waits and expiries are read from their requests and nodes.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Protocol

from admission.accounting.holdings import Activity
from admission.api import names
from admission.api.claim import Reason
from admission.api.core import Node
from admission.api.provisioning import ProvisioningRequest, RequestState, claim_uid_of
from admission.api.workload import Workload
from admission.telemetry.entries import NOT_DUE, Entry, epoch
from admission.telemetry.labels import NO_ACCELERATOR, LabelLimiter

# As long before the end as our own jobs are warned by default.
_DUE_SECONDS = 3600


class Lookups(Protocol):
    def workload(self, uid: str) -> Workload | None: ...

    def nodes_labelled(self, label: str, value: str) -> Sequence[Node]: ...


def is_others(request: ProvisioningRequest) -> bool:
    return request.spec.provisioning_class_name == names.QUEUED_CLASS and not claim_uid_of(request)


def accelerator_asked(request: ProvisioningRequest, label: LabelLimiter) -> str:
    return label(request.detail("AcceleratorType") or NO_ACCELERATOR)


def entries_of_others(
    requests: Iterable[ProvisioningRequest], cluster: Lookups, label: LabelLimiter, now: datetime
) -> dict[tuple[str, str], Entry]:
    """By namespace and UID: that of the Workload, or of a request that has none."""
    by_job: defaultdict[tuple[str, str], list[ProvisioningRequest]] = defaultdict(list)
    for request in requests:
        if is_others(request) and not request.condition(RequestState.FAILED):
            metadata = request.metadata
            owner = metadata.controller
            by_job[metadata.namespace, owner.uid if owner else metadata.uid].append(request)
    return {key: entry for key, own in by_job.items() if (entry := _entry(key[1], own, cluster, label, now))}


def _entry(
    uid: str, requests: list[ProvisioningRequest], cluster: Lookups, label: LabelLimiter, now: datetime
) -> Entry | None:
    workload = cluster.workload(uid)
    queued = [request for request in requests if request.queued]
    since = min((request.metadata.creation_timestamp or now for request in queued), default=None)
    ends = (
        node.ends_at
        for request in requests
        if not request.queued
        for node in cluster.nodes_labelled(names.REQUEST_NODE_LABEL, request.node_label)
    )
    end = min(filter(None, ends), default=None)
    # Nodes outlast a finished job by some minutes.
    if not (since or end) or (workload and not workload.holds_quota):
        return None
    job = "ProvisioningRequest", requests[0].metadata.name
    if workload:
        owner = workload.metadata.controller
        job = (owner.kind, owner.name) if owner else ("Workload", workload.metadata.name)
    return Entry(
        job=job,
        accelerator=accelerator_asked(requests[0], label),
        activity=Activity.WAITING if queued else Activity.RUNNING,
        reason=Reason.WAITING_FOR_CAPACITY.value,
        waiting_since=epoch(since),
        requested_at=epoch(since),
        expires_at=epoch(end),
        successor="none" if end and (end - now).total_seconds() <= _DUE_SECONDS else NOT_DUE,
    )
