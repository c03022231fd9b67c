"""How a set of nodes is getting on, in the words that its claim shows."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from admission.api import names
from admission.api.capacity import Capacity
from admission.api.phases import Reason
from admission.api.text import counted, listed, moment
from admission.lifecycle.capacity import hardware
from admission.lifecycle.inputs import Inputs
from admission.quota.limits import RENEWAL_TURN
from admission.quota.line import Ask
from admission.sources.protocol import Observation, Progress
from admission.sources.registry import SOURCES


class AcquireState(Enum):
    IN_LINE = auto()
    REQUESTED = auto()
    BACKING_OFF = auto()
    ARRIVED = auto()


@dataclass(frozen=True)
class AcquireResult:
    state: AcquireState
    reason: str
    message: str
    fleeting: bool = False
    """About to change by our own next step, so not worth a write to the Workload."""
    requeue: bool = False
    """Only a new reservation can help."""
    blocked: bool = False
    """Someone must act."""


NODES_STARTING = AcquireResult(
    AcquireState.REQUESTED, Reason.WAITING_FOR_NODES, "Waiting for all of the job's nodes to be Ready."
)


def arrived(inputs: Inputs, capacity: Capacity) -> AcquireResult:
    if not capacity.requests:
        return AcquireResult(
            AcquireState.ARRIVED, Reason.NOTHING_NEEDED, "None of the job's pods needs flex-start capacity."
        )
    reason, message = SOURCES[capacity.terms.source].ready_message(capacity, inputs.status.asked or "")
    return AcquireResult(AcquireState.ARRIVED, reason, message)


def over_the_limit(limit: int, why: str) -> AcquireResult:
    message = f"{why} It waits, at no cost in retries, until an admin raises that in the ResizeRequestQuota."
    if limit:
        return AcquireResult(
            AcquireState.IN_LINE, Reason.EXCEEDS_QUOTA, f"{message} Or make the job smaller.", blocked=True
        )
    return AcquireResult(AcquireState.IN_LINE, Reason.WAITING_FOR_SLOT, message)


def in_line(inputs: Inputs, capacity: Capacity, ask: Ask) -> AcquireResult:
    status = inputs.status
    last = f" Last attempt: {status.setback.message}" if status.setback else ""
    if ask.want:
        why = hardware.why_waiting(inputs, capacity, ask)
        return AcquireResult(AcquireState.IN_LINE, Reason.WAITING_FOR_HARDWARE, why + last)
    # No position and no count of free slots: a change in either would rewrite every waiting job.
    action = (
        "The job is stopped meanwhile, so it goes first. An admin can raise the limit, or end another job's wait."
        if status.resuming
        else "This costs the job no retries, and needs no action."
    )
    message = (
        f"Waiting in line for {counted(ask.slots, 'slot')} of the {names.RESIZE_QUOTA} quota. {action} "
        "An admin can see the quota with: kubectl get resizerequestquota."
    )
    return AcquireResult(
        AcquireState.IN_LINE, Reason.WAITING_FOR_SLOT, message + _caps_on(inputs, ask) + last
    )


def in_googles_queue(inputs: Inputs, outstanding: list[Observation]) -> AcquireResult:
    waited_for = listed([one.record.name or "" for one in outstanding])
    what = "the missing nodes" if all(one.record.cause for one in outstanding) else inputs.status.asked
    message = f"Waiting for GKE to provide {what} (request {waited_for})."
    error = inputs.snapshot.create_error
    if error and any(
        one.record.name == error.request and one.progress is Progress.UNMADE for one in outstanding
    ):
        failed = f"Cannot create {error.kind} {error.request}, and will keep trying: {error.message}"
        return AcquireResult(AcquireState.REQUESTED, Reason.CREATE_FAILED, failed, blocked=True)
    telling = next((one for one in outstanding if one.detail), outstanding[0])
    fleeting = all(one.progress is Progress.UNMADE for one in outstanding)
    return AcquireResult(
        AcquireState.REQUESTED, telling.reason, f"{message} {telling.detail}".strip(), fleeting
    )


def with_idle_cost(result: AcquireResult, capacity: Capacity) -> AcquireResult:
    come = [request.provisioned_at for request in capacity.requests if request.provisioned_at]
    if not (come and capacity.held_until) or len(come) == len(capacity.requests):
        return result
    until = moment(min(capacity.held_until, capacity.ends_at or capacity.held_until))
    if any(request.cause for request in capacity.requests):
        idle = f" The job's other nodes are idle and billed, and are held until {until}."
    else:
        idle = (
            f" {len(come)} of {len(capacity.requests)} requests have come, the first at {moment(min(come))}. "
            f"Their nodes are idle and billed, and are held until {until}."
        )
    return replace(result, message=result.message + idle)


def _caps_on(inputs: Inputs, ask: Ask) -> str:
    """Tenants cannot read the quota. These change only when an admin edits it."""
    quota, caps = inputs.snapshot.quota, []
    if (cap := quota.per_namespace.of(inputs.snapshot.key.namespace)) is not None:
        caps.append(f" Its namespace may hold {counted(cap, 'slot')} (perNamespace).")
    for name, _ in ask.by_accelerator:
        if (cap := quota.per_accelerator.of(name)) is not None:
            caps.append(f" Requests for its accelerator may hold {counted(cap, 'slot')} (perAccelerator).")
    for name, _ in ask.extra:
        if (cap := quota.extra_accelerators.of(name)) is not None:
            caps.append(f" Only {cap} {name} may be bought beyond Kueue's quota (extraAccelerators).")
    if RENEWAL_TURN in ask.turns and (cap := quota.max_overlapping_renewals) is not None:
        caps.append(f" Only {counted(cap, 'job')} may be renewed at once (maxOverlappingRenewals).")
    if any(turn != RENEWAL_TURN for turn in ask.turns):
        caps.append(" Slices of one shape are assembled for one job at a time.")
    return "".join(caps)
