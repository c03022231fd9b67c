"""The one error that a call to Compute Engine raises."""

from collections.abc import Iterable
from http import HTTPStatus

from admission.api.text import plain

_MAX_MESSAGE = 600
# Compute answers these with 403, as it does a missing permission. Those in capitals are an operation's.
_RATE_LIMITS = {
    "rateLimitExceeded",
    "userRateLimitExceeded",
    "RATE_LIMIT_EXCEEDED",
    "RESOURCE_OPERATION_RATE_EXCEEDED",
}


class ComputeError(Exception):
    """A call failed. Status 0 means no usable answer, so a resize may or may not have happened."""

    def __init__(self, status: int, message: str, reasons: Iterable[str] = ()) -> None:
        super().__init__(plain(message, _MAX_MESSAGE))
        self.status = status
        self.rate_limited = status == HTTPStatus.TOO_MANY_REQUESTS or not _RATE_LIMITS.isdisjoint(reasons)

    @property
    def lasting(self) -> bool:
        """Neither an outage nor a rate limit: waiting will not mend it."""
        return 400 <= self.status < 500 and not self.rate_limited


class NoCredentialsError(ComputeError):
    def __init__(self, message: str) -> None:
        super().__init__(0, message)

    @property
    def lasting(self) -> bool:
        return True
