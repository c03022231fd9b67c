"""Runs the controller's own decision on a job under two policies, and says how they differ. Pure."""

from collections.abc import Iterator
from datetime import datetime

from admission.api.claim import ClaimStatus
from admission.api.names import RUN_DURATION_PARAMETER
from admission.api.phases import Phase
from admission.api.text import moment, span
from admission.cli.lint.preview.report import Effect
from admission.lifecycle.actions import SaveClaim
from admission.lifecycle.decide import decide
from admission.lifecycle.snapshot import Snapshot


def compare(present: Snapshot, proposed: Snapshot, now: datetime) -> tuple[Effect, list[str]] | None:
    """None if nothing differs. Neither has an offer of slots, so a job in line stays there in both."""
    old, new = _status_after(present, now), _status_after(proposed, now)
    if new.phase is Phase.REJECTED:
        return None if old.phase is Phase.REJECTED else (Effect.REJECTED, [f"{new.reason}: {new.message}"])
    changes = list(_changes(old, new))
    return (Effect.CHANGED, changes) if changes else None


def _status_after(snapshot: Snapshot, now: datetime) -> ClaimStatus:
    saved = (action.claim for action in decide(snapshot, now).actions if isinstance(action, SaveClaim))
    claim = next(saved, snapshot.claim)
    return claim.status if claim else ClaimStatus()


def _changes(old: ClaimStatus, new: ClaimStatus) -> Iterator[str]:
    if (old.phase, old.reason) != (new.phase, new.reason):
        yield f"{new.reason}: {new.message}"
    before, after = _facts(old), _facts(new)
    for name, value in after.items():
        if before.get(name, value) != value:
            yield f"{name}: {value}, not {before[name]}."
    yield from (f"Warning: {each}" for each in new.warnings if each not in old.warnings)


def _facts(status: ClaimStatus) -> dict[str, str]:
    facts = {}
    if capacity := status.capacity:
        facts["Renewed and repaired"] = "yes" if capacity.renewing else "no"
        facts["Asks for fresh nodes"] = f"at {moment(status.renews_at)}" if status.renews_at else "never"
    if capacity := status.successor or capacity:
        terms = capacity.terms
        facts["Source"] = terms.source
        facts["Class"] = terms.provisioning_class_name or "none"
        facts["Run duration"] = span(terms.run_duration_seconds) if terms.run_duration_seconds else "no limit"
        others = sorted(terms.parameters.keys() - {RUN_DURATION_PARAMETER})
        facts["Parameters"] = " ".join(f"{key}={terms.parameters[key]}" for key in others) or "none"
        facts["Pods to find nodes for"] = str(sum(request.count for request in capacity.requests))
    return facts
