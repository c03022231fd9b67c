"""Keeps the values of labels few. Accelerators, namespaces and GKE's reasons are other people's text."""

import heapq
import re
from collections.abc import Iterable, Iterator, Mapping

from admission.accelerators.catalogue import Catalogue
from admission.api.causes import Cause
from admission.api.claim import StallCause
from admission.api.phases import Reason

Labels = tuple[str, ...]

OTHER = "other"
NO_ACCELERATOR = "none"
SPARE_ACCELERATORS = 10
SPARE_GKE_REASONS = 30
SPARE_NAMESPACES = 200
MAX_ACCOUNTS = 200

_WORD = re.compile(r"[A-Za-z0-9][-A-Za-z0-9_./]{0,62}")
_GPUS = (
    *("l4", "tesla-t4", "tesla-a100", "a100-80gb", "h100-80gb", "h100-mega-80gb"),
    *("h200-141gb", "b200", "gb200", "gb300", "rtx-pro-6000"),
)
_UNTYPED = ("cpu", "nvidia.com/gpu", "google.com/tpu", "tpu-vm", NO_ACCELERATOR)


class LabelLimiter:
    """The known values, then the first few strangers that look like names, then "other".

    A value keeps its answer for the life of the process, as a counter's series must.
    """

    def __init__(self, known: Iterable[str], spare: int = 0) -> None:
        self._words = {*map(str, known), OTHER}
        self._spare = spare

    def __call__(self, value: str) -> str:
        if value not in self._words:
            if not (self._spare and _WORD.fullmatch(value)):
                return OTHER
            self._spare -= 1
            self._words.add(value)
        return value

    def __iter__(self) -> Iterator[str]:
        """Every answer that it is known to give."""
        return iter(sorted(self._words))


reason_label = LabelLimiter(Reason)
issue_label = LabelLimiter(Cause)
stall_label = LabelLimiter(StallCause)


def accelerator_labels() -> LabelLimiter:
    return LabelLimiter(
        (*(f"nvidia-{gpu}" for gpu in _GPUS), *Catalogue().labels, *_UNTYPED), SPARE_ACCELERATORS
    )


def gke_reason_labels() -> LabelLimiter:
    known = ("QuotaExceeded", "NodepoolSizeReached", "NodepoolInBackoff", "NoQueuedNodepoolAvailable")
    return LabelLimiter(known, SPARE_GKE_REASONS)


class Labellers:
    """One set for all metrics, so that they agree on what is "other"."""

    def __init__(self) -> None:
        self.accelerator = accelerator_labels()
        self.namespace = LabelLimiter((), SPARE_NAMESPACES)
        self._accounts: set[tuple[str, str]] = set()

    def account(self, namespace: str, accelerator: str) -> tuple[str, str]:
        """A namespace beside an accelerator. It is the pairs that are limited, as two limits would multiply."""
        pair = namespace, self.accelerator(accelerator)
        if len(self._accounts) < MAX_ACCOUNTS:
            self._accounts.add(pair)
        return pair if pair in self._accounts else (OTHER, pair[1])


def largest(counts: Mapping[str, int], keep: int) -> dict[tuple[str, ...], float]:
    """For a gauge over names that come and go: today's largest, and the sum of the rest."""
    named = (name for name, count in counts.items() if count and name not in ("", OTHER))
    top: dict[tuple[str, ...], float] = {
        (name,): counts[name] for name in heapq.nlargest(keep, named, key=counts.__getitem__)
    }
    rest = sum(counts.values()) - sum(top.values())
    return top | {(OTHER,): rest} if rest else top
