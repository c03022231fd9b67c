"""Why a job cannot be served. Each message names the cause and the remedy."""

from admission.api.phases import Reason


class UnservableError(Exception):
    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(message)
        self.reason = reason


class RejectedError(UnservableError):
    """Waiting will not help: the job, or the cluster, has to change first."""


class BlockedError(UnservableError):
    """The job is not at fault, and waits until an admin has put it right."""


class PartialSliceError(BlockedError):
    """Kueue never adds to a reservation, so the job has to give this one back to get a larger one."""
