"""Pause a job while its Workload stays admitted.

Its pods select one label for the job's whole life. That comes off its nodes, the pods are deleted, and their
replacements stay Pending until the label is on the nodes that the job resumes on.
"""

from admission.api import names
from admission.api.capacity import Capacity
from admission.api.claim import PodPause, Setback
from admission.api.conditions import ConditionType
from admission.api.phases import Reason
from admission.api.text import span
from admission.api.times import after, stamp
from admission.api.workload import CheckState
from admission.lifecycle.actions import DeletePod, DryRunPodDeletion, UntrackPod
from admission.lifecycle.capacity import setbacks
from admission.lifecycle.capacity.schedule import schedule_of_end
from admission.lifecycle.draft import Draft
from admission.lifecycle.inputs import Inputs


def begin(draft: Draft) -> bool:
    """Record the pause once no pod runs. Returns False if the job has to be requeued instead."""
    status = draft.status
    if status.pods_paused:
        return True
    if not (_has_labelled_nodes(draft) or any(pod.node for pod in draft.live_pods)):
        status.pod_pause = PodPause(since=stamp(draft.now))
    elif draft.refused("Pod") or draft.refused("Node"):
        # For as long as it trains, an admin may yet allow the write.
        end = schedule_of_end(draft, status.capacity) if status.capacity else None
        return bool(status.training_since and end and draft.wait_until(end.last_stop))
    return True


def stop_buying_if_refused(draft: Draft, capacity: Capacity) -> None:
    """Only a stop shows whether we may delete pods, so each further try would cost a whole set of idle nodes."""
    successor, end = draft.status.successor, schedule_of_end(draft, capacity)
    if draft.has_won and draft.refused("Pod") and successor and end:
        setback = Setback(
            reason=Reason.WRITE_REFUSED,
            message="flexkeeper may not delete the job's pods, so no more nodes are bought to move it to. Ask an "
            "admin to run flexkeeper doctor on this MultiKueue worker.",
            at=stamp(draft.now),
            retry_at=end.last_stop,
            generation=successor.generation,
            needs_admin=True,
        )
        setbacks.record(draft, successor, setback)


def follow(draft: Draft) -> None:
    """Carry out what the stages have asked of the check, which has to stay Ready."""
    status, wanted = draft.status, draft.wanted_entry
    if status.pod_pause and status.pods_paused and wanted:
        if wanted.state is CheckState.READY:
            status.pod_pause.until = stamp(draft.now)
        if wanted.state in (CheckState.READY, CheckState.PENDING):
            draft.wanted_entry = None
            _race_again_if_due(draft)
    if draft.keeps_pods_off and not _has_labelled_nodes(draft):
        _delete_pods(draft)
    _try_again_if_refused(draft)


def _try_again_if_refused(draft: Draft) -> None:
    """Keep asking whether pods may be deleted, so that the renewal goes on as soon as they may."""
    successor = draft.status.successor
    setback = setbacks.active_setback(draft, successor) if successor and draft.has_won else None
    if not (successor and setback and setback.reason == Reason.WRITE_REFUSED):
        return
    if draft.refused("Pod"):
        draft.steps += map(DryRunPodDeletion, draft.live_pods[:1])
    else:
        setbacks.end_backoff(draft, successor)


def _delete_pods(draft: Draft) -> None:
    """The Job controller counts no end of a pod that it does not track, which is how it suspends a Job itself.

    None is deleted until all are untracked, as its peers fail with it.
    """
    # A JobSet's leader goes first, or its followers would be made anew for its old node pool.
    pods = sorted((pod for pod in draft.live_pods if pod.node), key=lambda pod: pod.name)
    untracking = [UntrackPod(pod) for pod in pods if pod.tracked]
    draft.steps += untracking or map(DeletePod, pods)


def _race_again_if_due(draft: Draft) -> None:
    """By then its good nodes have been released. Other regions are no remedy for what blocks a job."""
    pause, settings, seconds = (
        draft.status.pod_pause,
        draft.valid_settings,
        draft.policy.repair.max_idle_seconds,
    )
    if not (pause and draft.status.pods_paused and draft.entry and settings and settings.portable):
        return
    if not (draft.has_condition(ConditionType.BLOCKED) or draft.wait_until(after(pause.since, seconds))):
        message = f"The job has waited {span(seconds)} for nodes here, so it races in all regions again."
        draft.set_check(CheckState.RETRY, draft.entry.pod_set_updates, message)
        draft.job_event(Reason.RACES_AGAIN, message, warning=True, once=f"race/{pause.since}")


def _has_labelled_nodes(inputs: Inputs) -> bool:
    claim = inputs.snapshot.claim
    nodes = inputs.snapshot.cluster.nodes_labelled(names.CLAIM_UID_LABEL, claim.metadata.uid) if claim else ()
    return any(node.marks and node.marks.shared_label for node in nodes)
