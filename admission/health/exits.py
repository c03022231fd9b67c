"""Group the exits of a job's pods into crashes, and find the pod that failed first in each.

A pod that was running when another failed is taken to fail because of it. The same exits are seen at many
decisions, late, or never, so every step here gives the same result when it is repeated.
"""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from admission.api.core import Pod
from admission.api.exits import Exit
from admission.api.health import Crash

MOST_CRASHES = 16
# Exit times are whole seconds, so those one second apart may be simultaneous.
_CLEAR_LEAD = timedelta(seconds=2)
# Longer than the default timeouts of collective operations.
_LONGEST_FOLLOW = timedelta(hours=1)
# SIGKILL and SIGTERM. A liveness probe kills ranks that stalled together in the order of its own timers.
_KILLED = (137, 143)


class Failure(NamedTuple):
    at: datetime
    node: str
    started_at: datetime
    pod_set: str
    exit: Exit


def failures_of(pods: Sequence[Pod]) -> list[Failure]:
    """List the exits that were the pods' own doing, oldest first. A pod that has had notice may exit as it likes."""
    found = [
        Failure(end.at, pod.node, end.started_at or pod.created_at or end.at, pod.pod_set, end)
        for pod in pods
        if (end := pod.exit) and end.at and pod.node and not (end.stopped or pod.handover_at)
    ]
    return sorted(found, key=lambda failure: failure[:3])


def with_failure(
    crashes: list[Crash], failure: Failure, pods: Sequence[Pod], pod_sets: Collection[str]
) -> list[Crash]:
    """Return the crashes with one more exit. Only the latest crash is ever corrected."""
    if not crashes:
        return [_crash(failure, pods, pod_sets)]
    *earlier, last = crashes
    if failure.at > last.at and not _follows(failure, last):
        return [*crashes, _crash(failure, pods, pod_sets)][-MOST_CRASHES:]
    if failure.at >= last.at:
        tied = failure.at - last.at < _CLEAR_LEAD and last.node not in (None, failure.node)
        return [*earlier, last.model_copy(update={"node": None, "alone": None})] if tied else crashes
    overlapped = (last.started_at or last.at) <= failure.at and last.at - failure.at <= _LONGEST_FOLLOW
    if not overlapped or (earlier and _follows(failure, earlier[-1])):
        return crashes
    # Its kubelet was slow to report it.
    first = _crash(failure, pods, pod_sets)
    if last.at - failure.at < _CLEAR_LEAD and last.node != failure.node:
        first.node = None
    return [*earlier, first]


def _follows(failure: Failure, crash: Crash) -> bool:
    # The kubelet's first restart of a container can come within the same second.
    restarted = failure.node == crash.node and failure.started_at == crash.at < failure.at
    return failure.started_at <= crash.at and failure.at - crash.at <= _LONGEST_FOLLOW and not restarted


def _crash(failure: Failure, pods: Sequence[Pod], pod_sets: Collection[str]) -> Crash:
    elsewhere = None if failure.pod_set in pod_sets else "OtherNode"
    peers = (pod for pod in pods if pod.node != failure.node and pod.pod_set in pod_sets)
    return Crash(
        at=failure.at,
        node=None if failure.exit.code in _KILLED and not failure.exit.out_of_memory else failure.node,
        exit_code=failure.exit.code,
        started_at=failure.started_at,
        alone=not any(was_there(pod, failure.started_at) for pod in peers) or None,
        explained="OOMKilled" if failure.exit.out_of_memory else elsewhere,
    )


def was_there(pod: Pod, since: datetime) -> bool:
    """Tell whether the pod had yet to end at that time."""
    return not pod.ended or bool(pod.exit and pod.exit.at and pod.exit.at >= since)
