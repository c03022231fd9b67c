"""Read a job's crashes, for faults that give no signal.

A node whose pod is clearly the first to fail, time after time, is replaced once. If the crashes go on, one
whole new set is tried. After that they are the job's own, until it has trained for a good while.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from admission.api.causes import Cause
from admission.api.claim import ClaimStatus
from admission.api.core import Pod
from admission.api.health import Crash, CrashHistory, CrashVerdict, Unhealthy
from admission.api.times import stamp
from admission.health.exits import failures_of, was_there, with_failure
from admission.health.issues import Facts, NodeIssue
from admission.health.placement import record_refusals

# The crashes in a row that blame a node. A job's only node is always first, so it takes more.
_TIMES_FIRST, _TIMES_ALONE = 2, 3
# The crashes that call for a whole set if no node is to blame, and those that show that a remedy has failed.
_TIMES_UNEXPLAINED, _TIMES_AGAIN = 4, 2
# A job that runs longer than this between crashes makes progress, and is not worth a whole set.
_SHORT_RUN = timedelta(hours=1)
# A job that only ever runs for moments is given this long to recover while its new set is awaited.
_FUTILE_RUN, _FUTILE_FOR = timedelta(minutes=10), timedelta(minutes=30)
# A run that is so many times as long as the one before a remedy shows that the remedy has worked.
_TIMES_LONGER = 20
# Other kubelets get this long to report an exit that was as early.
_REPORT_TIME = timedelta(seconds=5)
# Some agents look only every five minutes.
_SIGNAL_LAG = timedelta(minutes=10)
_EXPLAINING = frozenset(
    {
        Cause.GONE,
        Cause.NOT_READY,
        Cause.FLAPPING,
        Cause.SLICE_FAILED,
        Cause.SIGNAL,
        Cause.FEWER_ACCELERATORS,
        Cause.CORDONED,
        Cause.REFUSES_PODS,
        Cause.REPLACE_REQUESTED,
        Cause.REPORTED_BY_POD,
    }
)


def record_crashes(
    status: ClaimStatus, pods: Sequence[Pod], policy: Unhealthy, now: datetime
) -> CrashHistory | None:
    """Return the claim's history with what these pods show, and the verdict that follows. `status` is not edited."""
    failures = failures_of(pods)
    refusals = record_refusals(status.crashes.refusals if status.crashes else None, pods)
    if not (status.crashes or failures or refusals):
        return None
    history = status.crashes.deep_copy() if status.crashes else CrashHistory()
    history.refusals = refusals
    good_while = timedelta(seconds=policy.crash_free_seconds)
    if since := status.training_since:
        # The claim may not say yet that a failure has ended the training.
        seen = max(since, history.recent[-1].at) if history.recent else since
        _forgive(history, since, next((each.at for each in failures if each.at > seen), now), good_while)

    pod_sets = {name for request in status.requests() for name in request.pod_sets}
    for failure in failures:
        crashes = with_failure(history.recent, failure, pods, pod_sets)
        if history.recent and crashes[-1].at > history.recent[-1].at:
            _forgive(history, failure.started_at, failure.at, good_while)
            # Until the job has left the blamed node, its crashes tell nothing new.
            if any(
                pod.node == history.blamed_node and was_there(pod, failure.at) for pod in pods if pod.node
            ):
                crashes[-1].explained = crashes[-1].explained or str(Cause.CRASHES_FIRST)
        history.recent = crashes
    _explain(history, status)
    _judge(history, status, now)
    return history


def blamed(facts: Facts) -> Iterator[NodeIssue]:
    history = facts.status.crashes
    if history is None:
        return
    own = {node.name for node in facts.nodes}
    if history.blamed_node in own:
        since = facts.first_seen(history.blamed_node, Cause.CRASHES_FIRST)
        yield NodeIssue(history.blamed_node, Cause.CRASHES_FIRST, since)
    elif (crash := _blaming(history)) and crash.node in own:
        yield NodeIssue(crash.node, Cause.CRASHES_FIRST, crash.at + _REPORT_TIME)
    came = facts.request.provisioned_at
    if history.verdict == CrashVerdict.WHOLE_SET and history.since and came and came < history.since:
        yield NodeIssue(None, Cause.CRASH_LOOP, history.since)


def is_futile(history: CrashHistory | None) -> bool:
    """Tell whether a job that awaits a whole new set only uses up its retries, and its bill, on the old one."""
    if not (history and history.verdict == CrashVerdict.WHOLE_SET and history.since and history.recent):
        return False
    brief = all(crash.at - (crash.started_at or crash.at) < _FUTILE_RUN for crash in history.recent[-3:])
    return brief and history.recent[-1].at - history.since >= _FUTILE_FOR


def look_again(status: ClaimStatus, policy: Unhealthy) -> datetime | None:
    """When a job that trains on will have its crashes forgiven."""
    if not (status.crashes and status.crashes.recent and status.training_since):
        return None
    return _forgiven_at(status.crashes, status.training_since, timedelta(seconds=policy.crash_free_seconds))


def _forgive(history: CrashHistory, start: datetime, end: datetime, good_while: timedelta) -> None:
    """Start afresh if the job has trained for a good while since its last crash."""
    if history.recent and end >= _forgiven_at(history, start, good_while):
        history.verdict, history.blamed_node, history.since = None, None, history.recent[-1].at


def _forgiven_at(history: CrashHistory, start: datetime, good_while: timedelta) -> datetime:
    last = history.recent[-1]
    if history.verdict in (CrashVerdict.NODE, CrashVerdict.SET_TRIED) and not _counted(history):
        # The first run after a remedy shows sooner that it has worked, and the next sick node is then a new case.
        before = last.at - (last.started_at or last.at)
        good_while = min(good_while, max(_SHORT_RUN, _TIMES_LONGER * before))
    return max(start, last.at) + good_while


def _explain(history: CrashHistory, status: ClaimStatus) -> None:
    """Mark the crashes that a node's known issue accounts for."""
    for issue in status.node_issues or ():
        for crash in history.recent if issue.cause in _EXPLAINING else ():
            concerned = (crash.started_at or crash.at) <= issue.deadline or (
                crash.node and crash.node == issue.node
            )
            if concerned and crash.at >= issue.since - _SIGNAL_LAG and not crash.explained:
                crash.explained = issue.cause


def _judge(history: CrashHistory, status: ClaimStatus, now: datetime) -> None:
    def reach(verdict: CrashVerdict) -> None:
        history.verdict, history.since = str(verdict), stamp(now)

    verdict, began = history.verdict, status.capacity and status.capacity.began_at
    counted = _counted(history)
    if (
        verdict in (CrashVerdict.NODE, CrashVerdict.WHOLE_SET)
        and began
        and history.since
        and began >= history.since
    ):
        # All of the job's nodes are new, whether for this, for a renewal, or because it has only one.
        reach(CrashVerdict.SET_TRIED)
    elif verdict == CrashVerdict.SET_TRIED:
        if len(counted) >= _TIMES_AGAIN:
            reach(CrashVerdict.OWN_BUG)
    elif crash := _blaming(history):
        if now >= crash.at + _REPORT_TIME:
            history.blamed_node = crash.node
            if verdict is None:
                reach(CrashVerdict.NODE)
    elif verdict in (None, CrashVerdict.NODE):
        short = sum(crash.at - (crash.started_at or crash.at) < _SHORT_RUN for crash in counted)
        if short >= (_TIMES_AGAIN if verdict else _TIMES_UNEXPLAINED):
            reach(CrashVerdict.WHOLE_SET)


def _counted(history: CrashHistory) -> list[Crash]:
    """List the crashes that nothing explains, of runs that began after the verdict."""
    since, judged = history.since, history.verdict is not None
    return [
        crash
        for crash in history.recent
        if not crash.explained
        and (since is None or ((crash.started_at or crash.at) >= since if judged else crash.at > since))
    ]


def _blaming(history: CrashHistory) -> Crash | None:
    """Find the crash that completes the case against a node, if one may still be blamed."""
    if history.blamed_node or history.verdict not in (None, CrashVerdict.WHOLE_SET):
        return None
    node, times = None, 0
    # A crash with no clear first speaks neither for nor against a node.
    for crash in (crash for crash in _counted(history) if crash.node):
        node, times = crash.node, times + 1 if crash.node == node else 1
        if times >= (_TIMES_ALONE if crash.alone else _TIMES_FIRST):
            return crash
    return None
