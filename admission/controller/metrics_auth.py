"""Says which readers of /metrics need a token. Shell completion imports this, so it loads no library."""

from enum import StrEnum

# Not all of 127.0.0.0/8: Istio's sidecar passes other pods' requests on from 127.0.0.6.
_LOCALHOST = ("127.0.0.1", "::1", "::ffff:127.0.0.1")


class MetricsAuth(StrEnum):
    REMOTE = "remote"
    ALL = "all"
    NONE = "none"

    def applies_to(self, peer: str | None) -> bool:
        return self is MetricsAuth.ALL or (self is MetricsAuth.REMOTE and peer not in _LOCALHOST)
