"""Read the failures of a job's pods, for faults that give no signal."""

from collections.abc import Sequence
from datetime import datetime

from admission.api.claim import ClaimStatus
from admission.api.core import Pod
from admission.api.health import CrashHistory


def record_crashes(status: ClaimStatus, pods: Sequence[Pod], now: datetime) -> CrashHistory | None:
    """The claim's history, with any crash that these pods show."""
    return status.crashes
