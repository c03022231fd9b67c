"""The verdict on each assumption, from what has been seen. Pure.

Each function returns None until it knows. What it says is safe to publish: it has counts, durations and
one-word reasons, and never a name or a message.
"""

import re
from collections.abc import Iterator
from datetime import timedelta
from enum import StrEnum
from typing import NamedTuple

from admission.api.phases import Reason
from admission.api.text import counted, span
from admission.cli.verify.observations import JobSeen, NodeSeen, Seen
from admission.cli.verify.plan import SHAPES, Trial

# Shares of the nodes' life, which is an hour on GKE.
_POD_PATIENCE = 1 / 3
_SCALE_DOWN_PATIENCE = 1 / 2
_HELD_ENOUGH = 3 / 4
_EARLY, _LATE = 1 / 60, 1 / 6
_LEAST_LATE = timedelta(seconds=15)
# In lengths of GKE's booking.
_REUSED_ENOUGH = 3 / 2
OBJECT_PATIENCE = timedelta(minutes=5)


class Result(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    UNSETTLED = "unsettled"
    UNTESTED = "untested"


class Verdict(NamedTuple):
    result: Result
    observed: str


def start(job: JobSeen) -> Verdict | None:
    first, pods = job.first, job.pods.values()
    if any(pod.ran and pod.node in job.nodes for pod in pods):
        return Verdict(Result.PASSED, "A request was provisioned, and a pod ran on its node.")
    if first is None:
        if job.rejected and job.rejected != Reason.WAIT_LIMIT_EXCEEDED:
            return Verdict(
                Result.FAILED, f"The job was rejected ({_word(job.rejected)}).{_last_failure(job)}"
            )
        return None
    gone = first.booking_expired_at and all(node.gone_at for node in job.nodes_of(first).values())
    if not (gone or job.has_waited(first.provisioned_at, _POD_PATIENCE)):
        return None
    if waiting := next((pod.waiting for pod in pods if pod.node and pod.waiting), None):
        return Verdict(
            Result.UNSETTLED, f"The pod had a node, but could not start ({_word(waiting)}). Try --image."
        )
    return Verdict(Result.FAILED, "A request was provisioned, but no pod ran on its nodes.")


def consume(job: JobSeen) -> Verdict | None:
    consumers = [pod for pod in job.pods.values() if pod.consumes]
    if not consumers:
        return None
    if not all(pod.confined for pod in consumers):
        return Verdict(Result.FAILED, "A pod that consumes a request lacked the selector or the toleration.")
    if job.spelt_out:
        return Verdict(Result.UNSETTLED, "In this queue, the job's template has the selector already.")
    return Verdict(Result.PASSED, "A pod that consumes a request was given both.")


def node_labels(job: JobSeen) -> Verdict | None:
    first, nodes = job.first, job.nodes_of(job.first).values()
    if nodes and all(node.ends_at for node in nodes):
        topology = "also had" if all(node.topology for node in nodes) else "had no"
        return Verdict(Result.PASSED, f"The nodes had both. They {topology} gce-topology labels.")
    if not (first and first.booking_expired_at):
        return None
    lacking = "A node stated no end" if nodes else "No node had the request's label"
    return Verdict(Result.FAILED, f"{lacking} by the time that the booking expired.")


def renewal(job: JobSeen) -> Verdict | None:
    fresh = {name for request in job.later for name in job.nodes_of(request)}
    if job.renewals and any(pod.ran and pod.node in fresh for pod in job.pods.values()):
        return Verdict(Result.PASSED, "A successor came, and the job was stopped and ran again on it.")
    if refusal := _refusal(job, "a successor"):
        return refusal
    came = next((request.provisioned_at for request in job.later if request.provisioned_at), None)
    if _first_nodes_are_overdue(job) and job.has_waited(came, _POD_PATIENCE):
        return Verdict(Result.FAILED, "A successor came, but the job did not run on it.")
    return None


def replacement(job: JobSeen) -> Verdict | None:
    if job.given_up is None:
        shared = {pod.node for pod in job.pods.values() if pod.ran}
        if len(shared) == 1 and sum(pod.ran for pod in job.pods.values()) > 1 and len(job.nodes) == 1:
            return Verdict(Result.UNSETTLED, "Both pods fitted on one node. Give --gpus the GPUs of a node.")
        return None
    if refusal := _refusal(job, "one more node"):
        return refusal
    added = [node for request in job.later if request.pods == 1 for node in job.nodes_of(request).values()]
    if any(node.place != job.nodes[job.given_up].place for node in added):
        return Verdict(Result.FAILED, "The new node came in another pool or zone.")
    if added and job.resumed_at:
        return Verdict(Result.PASSED, "One node came in the same pool and zone, and the job was resumed.")
    return None


def binding(job: JobSeen) -> Verdict | None:
    if job.given_up is None:
        return None
    # The node is given up only once the booking has expired, so these pods were made after that.
    bound = {pod.node for pod in job.pods.values() if pod.by_label and pod.ran}
    if bound & job.nodes_of(job.first).keys() and len(bound) > 1:
        return Verdict(
            Result.PASSED,
            "Pods without consume annotations ran on a new node, and on one whose booking had expired.",
        )
    if refusal := _marks_refused(job):
        return refusal
    if not job.has_waited(job.resumed_at, _POD_PATIENCE):
        return None
    made = any(pod.by_label for pod in job.pods.values())
    return Verdict(
        Result.FAILED,
        "Pods that select flexkeeper's label "
        + ("did not run on their nodes." if made else "were not created."),
    )


def hold(job: JobSeen, seen: Seen) -> Verdict | None:
    if refusal := _marks_refused(job):
        return refusal
    if len(job.nodes) == 1 and job.first and job.first.booking_expired_at:
        return Verdict(
            Result.UNSETTLED,
            "The spare got no node. Make room in the pool, or give --gpus the GPUs of a node.",
        )
    for spare in (node for node in job.nodes_of(job.first).values() if not node.used):
        idle = (spare.released_at or spare.last_seen) - spare.first_seen
        if idle >= job.life * _HELD_ENOUGH:
            # Where the autoscaler removes no node, a hold proves nothing.
            if removed := [node.released_for for node in _scaled_down(seen) if node.released_for < idle]:
                return Verdict(
                    Result.PASSED,
                    f"A held node stood idle for {_span(idle)}. One without a hold went after {_span(min(removed))}.",
                )
            if seen.left is not None and not nodes_to_await(seen):
                return Verdict(Result.UNSETTLED, "A held node stayed, but so did those without a hold.")
        elif spare.held and spare.gone_at and spare.gone_at - spare.first_seen < job.life * _HELD_ENOUGH:
            return Verdict(
                Result.FAILED, f"A held node was removed after {_span(spare.gone_at - spare.first_seen)}."
            )
    return None


def node_end(job: JobSeen) -> Verdict | None:
    # The autoscaler leaves a node that has a pod, so only its end can take it away.
    for node in job.nodes_of(job.first).values():
        if not (node.used and node.ends_at):
            continue
        if node.last_seen - node.ends_at > _late(job):
            return Verdict(
                Result.FAILED, f"A node was still there {_span(node.last_seen - node.ends_at)} after its end."
            )
        if node.gone_at is None:
            continue
        if node.ends_at - node.gone_at > job.life * _EARLY:
            if node.gone_at > (job.at or node.gone_at) or node.released_for > _late(job) / 2:
                continue  # The job had left it.
            return Verdict(
                Result.FAILED, f"A node went {_span(node.ends_at - node.gone_at)} before its stated end."
            )
        if (off := max(node.gone_at - node.ends_at, node.ends_at - node.last_seen)) <= _late(job):
            return Verdict(
                Result.PASSED, f"A node went within {_span(off + timedelta(seconds=1))} of its stated end."
            )
        return Verdict(Result.UNSETTLED, "The cluster could not be read around the node's end.")
    return None


def reuse(job: JobSeen, earlier: JobSeen) -> Verdict | None:
    """GKE's booking lasts as long as the autoscaler leaves an idle node, so it is the measure of time here."""
    first, node = earlier.first, next(iter(earlier.nodes_of(earlier.first).values()), None)
    if not (can_be_left(earlier) and first and first.provisioned_at and first.booking_expired_at):
        why = dead_end(Trial.LEAVE, earlier)
        return Verdict(Result.UNSETTLED, why) if why else None
    if not (node and earlier.at and job.at):
        return None
    booking, stayed = (
        first.booking_expired_at - first.provisioned_at,
        min(job.at, node.last_seen) - earlier.at,
    )
    ran = any(pod.ran and pod.node in earlier.nodes for pod in job.pods.values())
    if ran and stayed >= booking * _REUSED_ENOUGH:
        return Verdict(
            Result.PASSED, f"The next job still ran on the node {_span(stayed)} later, with no request."
        )
    if node.gone_at and (
        node.gone_at - earlier.at < booking / 3 or (job.took_nodes and node.gone_at <= job.at)
    ):
        return Verdict(
            Result.FAILED,
            f"The node was removed {_span(node.gone_at - earlier.at)} after its job was deleted.",
        )
    if job.write_refused and not node.marked:
        return Verdict(Result.FAILED, "The cluster refused flexkeeper's writes, and the node got no label.")
    if job.took_nodes and stayed >= booking * _REUSED_ENOUGH:
        return Verdict(Result.FAILED, "The next job was given the node, but no pod of it ran there.")
    if not job.took_nodes and (job.requests or node.gone_at):
        return Verdict(
            Result.UNSETTLED, "The next job was not given the node, as when others take Kueue's quota."
        )
    return None


def can_be_left(job: JobSeen) -> bool:
    """Whether it has run, and GKE's booking no longer protects its node."""
    return bool(job.first and job.first.booking_expired_at) and any(pod.ran for pod in job.pods.values())


def clean_up(seen: Seen) -> Verdict | None:
    if seen.left is None:
        return None
    if seen.left and seen.left_for >= OBJECT_PATIENCE:
        left = ", ".join(counted(count, kind) for kind, count in seen.left.items())
        return Verdict(
            Result.FAILED, f"{_span(seen.left_for)} after the jobs were deleted, these were left: {left}."
        )
    nodes = [(job, node) for job in seen.jobs.values() for node in job.nodes.values()]
    if kept := [
        node.released_for for job, node in nodes if node.released_for > job.life * _SCALE_DOWN_PATIENCE
    ]:
        return Verdict(
            Result.FAILED, f"A node without a pod or a hold was still there after {_span(max(kept))}."
        )
    if seen.left or any(node.gone_at is None for _, node in nodes):
        return None
    if any(
        r.provisioned_at and not job.nodes_of(r) for job in seen.jobs.values() for r in job.requests.values()
    ):
        return Verdict(Result.UNSETTLED, "The objects went, but the nodes of a request were never found.")
    if removed := [node.released_for for node in _scaled_down(seen)]:
        return Verdict(
            Result.PASSED,
            f"Every object and {counted(len(nodes), 'node')} went. An idle node stayed up to {_span(max(removed))}.",
        )
    return Verdict(Result.UNSETTLED, "Every object went, but no node was released early enough to tell.")


def dead_end(trial: Trial, job: JobSeen) -> str | None:
    """Why the job can settle no more, if that is so."""
    if job.passed_by:
        return "Kueue started the job without nodes from flexkeeper, as on an earlier flavor."
    if job.rejected:
        return f"The job was rejected ({_word(job.rejected)}).{_last_failure(job)}"
    if job.nodes_asked > SHAPES[trial].nodes:
        return "The job came to need more nodes than were planned, as after a preemption or a lost node."
    if any(request.lasting for request in job.later) or (trial is not Trial.RENEWAL and _marks_refused(job)):
        return f"The job could not go on.{_last_failure(job)}"
    if (began := start(job)) and began.result is not Result.PASSED:
        return f"The job did not start. {began.observed}"
    if _first_nodes_are_overdue(job) and not any(request.provisioned_at for request in job.later):
        return f"The job's nodes ended first.{_last_failure(job)}"
    return None


def still_waiting(job: JobSeen) -> str:
    return (
        f"The job's claim said {_word(job.reason)}.{_last_failure(job)}"
        if job.reason
        else "The job had no claim."
    )


def node_to_give_up(job: JobSeen) -> str | None:
    """One of the two on which the job runs, once GKE's booking protects neither."""
    first = job.first
    if job.given_up or not (first and first.booking_expired_at):
        return None
    running = sorted({pod.node for pod in job.pods.values() if pod.ran} & job.nodes_of(first).keys(), key=str)
    return running[0] if len(running) > 1 else None


def nodes_to_await(seen: Seen) -> list[NodeSeen]:
    """Those that are still there, unless they have outlived their end."""
    return [
        node
        for job in seen.jobs.values()
        for node in job.nodes.values()
        if node.gone_at is None
        and node.last_seen <= (node.ends_at or node.first_seen + job.life) + _late(job)
    ]


def _scaled_down(seen: Seen) -> Iterator[NodeSeen]:
    """The released nodes that went well before their end."""
    for job in seen.jobs.values():
        for node in job.nodes.values():
            if (
                node.released_at
                and node.gone_at
                and node.ends_at
                and node.ends_at - node.gone_at > job.life * _LATE
            ):
                yield node


def _refusal(job: JobSeen, what: str) -> Verdict | None:
    reason = next((request.failure for request in job.later if request.lasting), None)
    return Verdict(Result.FAILED, f"GKE failed the request for {what} ({_word(reason)}).") if reason else None


def _marks_refused(job: JobSeen) -> Verdict | None:
    if job.write_refused and job.nodes and not any(node.marked for node in job.nodes.values()):
        return Verdict(
            Result.FAILED, "The cluster refused flexkeeper's writes, and no node got its label or hold."
        )
    return None


def _first_nodes_are_overdue(job: JobSeen) -> bool:
    ends = [node.ends_at or node.first_seen + job.life for node in job.nodes_of(job.first).values()]
    return bool(ends and job.at and job.at > max(ends) + _late(job))


def _late(job: JobSeen) -> timedelta:
    return max(job.life * _LATE, _LEAST_LATE)


def _last_failure(job: JobSeen) -> str:
    reasons = [request.failure for request in job.requests.values() if request.failure]
    return f" GKE last failed a request with {_word(reasons[-1])}." if reasons else ""


def _word(reason: str) -> str:
    """Names of clusters, projects, namespaces and nodes are lower case, so none of them passes."""
    return (
        reason if re.fullmatch(r"[A-Z][A-Za-z]{0,63}(\.[A-Z][A-Za-z]{0,63})?", reason) else "another reason"
    )


def _span(duration: timedelta) -> str:
    return span(duration.total_seconds())
