"""Tell from a job's pods whether it trains, and if not, which pod is in the way."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from admission.api.claim import StallReason
from admission.api.core import Node, Pod
from admission.api.text import counted, plain


@dataclass(frozen=True)
class PodProblem:
    reason: StallReason
    message: str
    pod: str | None = None
    node: str | None = None
    since: datetime | None = None
    pod_created_at: datetime | None = None


@dataclass(frozen=True)
class PodsState:
    due: int = 0
    """The pods that should be running."""
    unbound: int = 0
    """Those of them that are missing, or have no node."""
    staged: Collection[str] = ()
    """The podSets that wait for an earlier stage, which runs."""
    running_since: datetime | None = None
    """Since when all that are due have run on nodes that are Ready."""
    ready_since: datetime | None = None
    """Since when they have been Ready too, which is when the job trains."""
    problem: PodProblem | None = None
    look_again: datetime | None = None


def state_of(
    pods: Sequence[Pod],
    wanted: Mapping[str, int],
    staged: Collection[str],
    node_named: Callable[[str], Node | None],
    now: datetime,
) -> PodsState:
    """`wanted` is how many pods each podSet should have."""
    live = [pod for pod in pods if pod.live and pod.pod_set in wanted]
    there = Counter(pod.pod_set for pod in live)
    missing = sum(max(0, count - there[name]) for name, count in wanted.items() if name not in staged)
    running, ready, troubled, unbound = [], [], [], missing
    for pod in live:
        node = node_named(pod.node) if pod.node else None
        unbound += pod.node is None
        if node and node.ready and pod.running_since:
            running.append(pod.running_since)
            if pod.ready_since:
                ready.append(max(pod.ready_since, pod.running_since))
                continue
        troubled.append((pod, node))
    due = len(live) + missing
    running_since = max(running) if running and len(running) == due else None
    if not (missing or troubled):
        return PodsState(due, 0, staged, running_since, max(ready, default=None))
    stopping = [pod for pod in pods if pod.grace_ends_at and pod.node and not pod.ended] if missing else []
    stuck = [pod for pod in stopping if pod.grace_ends_at and pod.grace_ends_at <= now]
    problems = [
        *(stuck_pod(pod, node_named(pod.node or "")) for pod in stuck),
        *(_problem_of(*t) for t in troubled),
    ]
    if missing:
        message = f"The job lacks {counted(missing, 'pod')} of {due}. See its Events for why none is created."
        problems.append(PodProblem(StallReason.PODS_MISSING, message))
    worst = min(
        problems, key=lambda each: (_WORST_FIRST.index(each.reason), each.since or now, each.pod or "")
    )
    grace_ends = (pod.grace_ends_at for pod in stopping if pod.grace_ends_at and pod.grace_ends_at > now)
    return PodsState(due, unbound, staged, running_since, None, worst, min(grace_ends, default=None))


def stuck_pod(pod: Pod, node: Node | None) -> PodProblem:
    if node is None:
        return PodProblem(
            StallReason.NODE_LOST,
            f"Pod {pod.name} was on node {pod.node}, which has gone.",
            pod.name,
            pod.node,
        )
    if not pod.deleting:
        message = f"Pod {pod.name} on node {node.name} has the job's labels, and nothing is stopping it."
    elif node.ready:
        message = (
            f"Pod {pod.name} on node {node.name} has outlasted its grace. Deleting it by force ends the wait."
        )
    else:
        message = (
            f"Pod {pod.name} cannot be stopped on node {node.name}, which is not Ready, so Kubernetes does not replace "
            "it until the autoscaler removes that Node. If the machine is down, delete the Node to end the wait."
        )
    return PodProblem(StallReason.POD_STUCK, message, pod.name, node.name)


_WORST_FIRST = (
    StallReason.POD_STUCK,
    StallReason.NODE_LOST,
    StallReason.POD_CANNOT_START,
    StallReason.POD_CRASHED,
    StallReason.POD_UNSCHEDULED,
    StallReason.PODS_MISSING,
    StallReason.POD_NOT_READY,
)
# The kubelet alternates between the first two, and the claim need not follow.
_SAME_CAUSE = {"ErrImagePull": "ImagePullBackOff"}


def _problem_of(pod: Pod, node: Node | None) -> PodProblem:
    where, since = f"Pod {pod.name} on node {pod.node}", None
    if pod.node is None:
        reason, message = StallReason.POD_UNSCHEDULED, f"Pod {pod.name} has not been placed on a node."
    elif node is None or not node.ready:
        reason, since = StallReason.NODE_LOST, node.not_ready_since if node else None
        message = f"Pod {pod.name} is on node {pod.node}, which {'is not Ready' if node else 'has gone'}."
    elif pod.waiting and pod.waiting != "CrashLoopBackOff":
        why = plain(_SAME_CAUSE.get(pod.waiting, pod.waiting), 64)
        reason, message = StallReason.POD_CANNOT_START, f"{where} cannot start: {why}."
    elif pod.exit:
        reason, message, since = (
            StallReason.POD_CRASHED,
            f"{where} exited with code {pod.exit.code}.",
            pod.exit.at,
        )
    else:
        reason, message = StallReason.POD_NOT_READY, f"{where} is not Ready."
    return PodProblem(reason, message, pod.name, pod.node, since, pod.created_at)
