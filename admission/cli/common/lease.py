"""Tells from the controller's Lease whether it is at work."""

from datetime import datetime

from admission.api.base import Json
from admission.api.text import span
from admission.api.times import read_time

# Well over the Lease's duration, since the caller's clock is not the controller's.
_SILENT_SECONDS = 60


def why_silent(lease: Json, now: datetime) -> str | None:
    """Returns a sentence if no replica leads, and None if one does."""
    spec = lease.get("spec") or {}
    renewed = read_time(spec.get("renewTime"))
    if not (spec.get("holderIdentity") and renewed):
        return "No replica holds the Lease."
    silent = (now - renewed).total_seconds()
    return f"The Lease was last renewed {span(silent)} ago." if silent > _SILENT_SECONDS else None
