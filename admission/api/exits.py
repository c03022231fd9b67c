"""Read from a pod's status how its containers ended."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from admission.api import names
from admission.api.base import Json
from admission.api.text import plain
from admission.api.times import read_time

# Only at the start of a line, as a log that stands in for the message may quote the script.
_BAD_NODE = re.compile(rf"^{re.escape(names.BAD_NODE_MESSAGE)}(?![-\w]):?(.*)", re.MULTILINE)
_LONGEST_REASON = 120


@dataclass(frozen=True, slots=True)
class Exit:
    """The latest failure of a pod's containers, sidecars aside."""

    code: int
    at: datetime | None = None
    started_at: datetime | None = None
    stopped: bool = False
    """It came from the pod's deletion, its eviction or its node's shutdown, or may have."""
    out_of_memory: bool = False


@dataclass(frozen=True, slots=True)
class BadNodeReport:
    """A container's word that its own node is bad."""

    at: datetime
    reason: str = ""


def last_exit(pod: Json) -> Exit | None:
    status = pod.get("status", {})
    containers = [*status.get("containerStatuses", ()), *status.get("initContainerStatuses", ())]
    failures = [(name, end) for name, end in _ends(containers) if end.get("exitCode")]
    if not failures:
        return None
    sidecars = {
        c["name"] for c in pod["spec"].get("initContainers", ()) if c.get("restartPolicy") == "Always"
    }
    own = (end for name, end in failures if name not in sidecars)
    if (last := max(own, key=_finished, default=None)) is None:
        return None
    at = read_time(last.get("finishedAt"))
    return Exit(
        last["exitCode"],
        at,
        read_time(last.get("startedAt")),
        stopped=_was_stopped(pod, at),
        out_of_memory=last.get("reason") == "OOMKilled",
    )


def refused_at(pod: Json) -> datetime | None:
    status = pod.get("status", {})
    if status.get("reason") != "UnexpectedAdmissionError":
        return None
    return read_time(status.get("startTime") or pod["metadata"].get("creationTimestamp"))


def bad_node_report(containers: list[Json]) -> BadNodeReport | None:
    for end in sorted(
        (end for _, end in _ends(containers) if end.get("message")), key=_finished, reverse=True
    ):
        if (found := _BAD_NODE.search(end["message"])) and (at := read_time(end.get("finishedAt"))):
            return BadNodeReport(at, plain(found[1].strip(), _LONGEST_REASON))
    return None


def _ends(containers: list[Json]) -> Iterator[tuple[str, Json]]:
    for container in containers:
        for state in ("state", "lastState"):
            if end := container.get(state, {}).get("terminated"):
                yield container.get("name", ""), end


def _finished(end: Json) -> str:
    return end.get("finishedAt") or ""


def _was_stopped(pod: Json, at: datetime | None) -> bool:
    metadata, status = pod["metadata"], pod["status"]
    # Only Kubernetes gives a whole pod a reason, such as Evicted or DeadlineExceeded.
    if status.get("reason") or any(
        c.get("type") == "DisruptionTarget" and c.get("status") == "True"
        for c in status.get("conditions", ())
    ):
        return True
    if (grace_ends_at := read_time(metadata.get("deletionTimestamp"))) is None:
        return False
    # The kubelet's own last delete has no grace, and may move the timestamp past an exit that the first one caused.
    grace = metadata.get("deletionGracePeriodSeconds")
    return at is None or not grace or (grace_ends_at - at).total_seconds() <= grace
