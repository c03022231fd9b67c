"""Jobs whose queued requests someone else made, such as Kueue's built-in check.

They have no claims, so their waits and expiries are read from their requests and nodes.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from admission.api import names
from admission.api.core import Node
from admission.api.provisioning import ProvisioningRequest, RequestState, claim_uid_of
from admission.api.workload import Workload


class Lookups(Protocol):
    def workload(self, uid: str) -> Workload | None: ...

    def nodes_labelled(self, label: str, value: str) -> Sequence[Node]: ...


@dataclass(frozen=True)
class OtherJob:
    namespace: str
    uid: str
    """That of the Workload, or of a request that has none."""
    kind: str
    name: str
    requests: Sequence[ProvisioningRequest]
    """Those that have not failed, or else the last that did."""
    queued_since: datetime | None = None
    ends_at: datetime | None = None

    @property
    def failed(self) -> bool:
        return bool(self.requests[0].condition(RequestState.FAILED))


def is_others(request: ProvisioningRequest) -> bool:
    return request.spec.provisioning_class_name == names.QUEUED_CLASS and not claim_uid_of(request)


def jobs_of_others(
    requests: Iterable[ProvisioningRequest], cluster: Lookups, now: datetime
) -> Iterator[OtherJob]:
    by_job: defaultdict[tuple[str, str], list[ProvisioningRequest]] = defaultdict(list)
    for request in filter(is_others, requests):
        metadata = request.metadata
        by_job[metadata.namespace, (metadata.controller or metadata).uid].append(request)
    for (namespace, uid), own in by_job.items():
        workload = cluster.workload(uid)
        kind, name = job_of(workload) if workload else ("ProvisioningRequest", own[0].metadata.name)
        live = [request for request in own if not request.condition(RequestState.FAILED)]
        if not live:
            if not (workload and workload.finished):
                last = max(own, key=lambda request: request.metadata.creation_timestamp or now)
                yield OtherJob(namespace, uid, kind, name, [last])
            continue
        since = min((each.metadata.creation_timestamp or now for each in live if each.queued), default=None)
        ends = (
            node.ends_at
            for request in live
            if not request.queued
            for node in cluster.nodes_labelled(names.REQUEST_NODE_LABEL, request.node_label)
        )
        end = min(filter(None, ends), default=None)
        # Nodes outlast a finished job by some minutes.
        if (since or end) and (workload is None or workload.holds_quota):
            yield OtherJob(namespace, uid, kind, name, live, since, end)


def job_of(workload: Workload) -> tuple[str, str]:
    """The kind and name that people know it by."""
    owner = workload.owner
    return (owner.kind, owner.name) if owner else ("Workload", workload.metadata.name)
