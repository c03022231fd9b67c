"""Turns a draft into actions, in the one order that is safe if the controller dies between any two."""

from admission.accounting.usage import has_old_prices, usage_to_save
from admission.api.base import Metadata, Owner
from admission.api.claim import CapacityClaim, ClaimSpec
from admission.lifecycle.actions import Action, Decision, Delete, Pause, RecordEvent, SaveClaim, SetCheck
from admission.lifecycle.draft import Draft
from admission.lifecycle.marks import node_marks, pod_notices
from admission.lifecycle.naming import claim_name
from admission.lifecycle.turns import rank_of
from admission.quota.locks import LockRequest


def in_order(draft: Draft) -> Decision:
    snapshot, workload, status = draft.snapshot, draft.workload, draft.status
    status.expires_at = draft.maintenance_at or (status.capacity.ends_at if status.capacity else None)
    if not draft.running:
        status.renews_at = None
    # The claim is written first, so that whatever follows can be repeated from it after a crash.
    actions: list[Action] = [event for event in draft.events if event.once]
    check = _check_actions(draft)
    if draft.ready_first:
        actions, check = actions + check[:1], check[1:]
    if status != draft.recorded or _has_got_its_job(draft) or has_old_prices(status, draft.policy.prices):
        # After the comparison, so that time passing is never a reason to write.
        status.usage = usage_to_save(draft.recorded, status, workload, draft.policy.prices, draft.now)
        actions.append(SaveClaim(_claim(draft)))
    # Straight after it: once it is saved they are no longer news, and a later conflict would lose them.
    actions += [event for event in draft.events if not event.once]
    # Marks come before the check, as Ready lets pods select them.
    actions += node_marks(draft)
    actions += draft.steps
    actions += check
    actions += draft.creations
    actions += pod_notices(draft)
    statuses = (status, *(other.status for other in snapshot.related))
    kept = {request.name for each in statuses for request in each.requests()}
    actions += [Delete(child) for child in snapshot.children if child.name not in kept]
    return Decision(
        tuple(actions), draft.wake_at, draft.ask, draft.displaceable, _lock_request(draft), draft.reuse_want
    )


def _lock_request(draft: Draft) -> LockRequest | None:
    held = draft.status.handover.turn if draft.status.handover else None
    name = held or draft.awaited_lock
    return LockRequest(name, rank_of(draft.workload, draft.now, draft.arrival), bool(held)) if name else None


def _check_actions(draft: Draft) -> list[Action]:
    workload, old, new = draft.workload, draft.entry, draft.wanted_entry
    if new and draft.pausing:
        earlier = workload.status.accumulated_past_execution_time_seconds
        return [Pause(new, earlier + workload.seconds_admitted(draft.now), draft.kueue_is_stuck)]
    if old is None or new is None or new == old:
        return []
    if new.state is old.state:
        return [SetCheck(new)]
    message = f"Admission check {new.name} went from {old.state} to {new.state}: {new.message}"
    return [
        SetCheck(new),
        RecordEvent(draft.workload_reference, "AdmissionCheckUpdated", message, routine=True),
    ]


def _has_got_its_job(draft: Draft) -> bool:
    """MultiKueue sends the job only to the worker that has won."""
    return bool(
        draft.has_won and draft.snapshot.claim and not draft.snapshot.claim.spec.job and draft.workload.owner
    )


def _claim(draft: Draft) -> CapacityClaim:
    if claim := draft.snapshot.claim:
        spec = (
            claim.spec.model_copy(update={"job": draft.job_reference})
            if _has_got_its_job(draft)
            else claim.spec
        )
        return claim.model_copy(update={"spec": spec, "status": draft.status})
    check, workload = draft.snapshot.key.check, draft.workload_reference
    return CapacityClaim(
        metadata=Metadata(
            name=claim_name(draft.workload, check),
            namespace=draft.workload.metadata.namespace,
            owner_references=(Owner(**workload.model_dump(by_alias=False), controller=True),),
        ),
        spec=ClaimSpec(
            workload=workload,
            admission_check=check,
            job=draft.job_reference,
            arrival=draft.arrival,
            dispatched=draft.workload.dispatched or None,
        ),
        status=draft.status,
    )
