"""Asking for named hardware, such as partitions and instance groups, and keeping off what has failed."""

from collections.abc import Hashable, Iterator

from admission.api.capacity import Capacity, Request
from admission.api.claim import Quarantine
from admission.api.times import after
from admission.demand.groups import Group
from admission.lifecycle.draft import Draft
from admission.lifecycle.inputs import Inputs
from admission.quota.line import Ask
from admission.sources.failures import Failure
from admission.sources.protocol import HardwareScheduler
from admission.sources.registry import SOURCES


def want_of(inputs: Inputs, capacity: Capacity, missing: list[Request]) -> Hashable:
    kept = [asset for request in capacity.requests if not request.lost for asset in request.assets or ()]
    return _scheduler(capacity).want(
        _with_groups(inputs, capacity, missing), kept, capacity.terms, inputs.policy
    )


def misplaced(inputs: Inputs, capacity: Capacity, ask: Ask) -> Failure | None:
    return _scheduler(capacity).misplaced(ask.want, inputs.snapshot.cluster.hardware)


def why_waiting(inputs: Inputs, capacity: Capacity, ask: Ask) -> str:
    return _scheduler(capacity).why_waiting(
        ask.want, inputs.snapshot.quarantined, inputs.snapshot.cluster.hardware
    )


def quarantine(draft: Draft, request: Request, failure: Failure) -> None:
    if failure.quarantine_seconds and request.assets:
        draft.status.quarantines = [
            each for each in draft.status.quarantines if each.assets != request.assets
        ]
        draft.status.quarantines.append(
            Quarantine(assets=request.assets, until=after(draft.now, failure.quarantine_seconds))
        )


def review_quarantines(draft: Draft, capacity: Capacity) -> None:
    """Everything that a failed request had is suspect, until the fault shows in some of it and clears the rest."""
    draft.status.quarantines = [each for each in draft.status.quarantines if each.until > draft.now]
    for each in draft.status.quarantines:
        culprits = _scheduler(capacity).culprits(each.assets, draft.policy, draft.snapshot.cluster.hardware)
        each.assets = culprits or each.assets


def _scheduler(capacity: Capacity) -> HardwareScheduler:
    return SOURCES[capacity.terms.source].scheduler


def _with_groups(
    inputs: Inputs, capacity: Capacity, requests: list[Request]
) -> Iterator[tuple[Request, Group]]:
    """Lazy, as most sources never look."""
    groups: dict[tuple[str, ...], Group] = {}
    for request in requests:
        if (key := tuple(request.pod_sets)) not in groups:
            groups[key] = inputs.group_for(capacity, request)
        yield request, groups[key]
