"""Telling a running job of what nobody is saving it from."""

from admission.api import names
from admission.api.claim import Capacity, Phase, Reason
from admission.api.text import listed, moment
from admission.api.times import after
from admission.lifecycle import transitions
from admission.lifecycle.capacity.timeline import Timeline
from admission.lifecycle.disruption import recycling
from admission.lifecycle.disruption.causes import Outlook
from admission.lifecycle.draft import Draft
from admission.sources.registry import SOURCES

_POD_CREATION_SECONDS = 60
_TURN_ON = f'If it can resume from a checkpoint, annotate it with {names.RENEW_ANNOTATION}: "true"'


def warn(draft: Draft, capacity: Capacity, outlook: Outlook) -> None:
    """The most urgent warning is the one that stays on the claim."""
    end, maintenance, loss = outlook.end, outlook.unavoided, outlook.loss
    if draft.valid_settings and not draft.policy_is_broken:
        for error in draft.ignored.values():
            draft.warn(error.reason, f"{error} Until then the job runs on without it.")
    _of_stuck_pods(draft)
    if end is None:
        recycling.report_to_job(draft, capacity)
    else:
        _of_the_end(draft, capacity, end)
    if (
        maintenance
        and not draft.reached(maintenance.timeline.end)
        and draft.reached(maintenance.timeline.warning)
    ):
        remedy = (
            f" {_TURN_ON}, and it is moved first."
            if draft.may_stop and SOURCES[capacity.terms.source].may_renew(capacity)
            else ""
        )
        _report(
            draft,
            Reason.MAINTENANCE,
            f"{maintenance.description} Finish or write a checkpoint before then.{remedy}",
        )
    if loss and outlook.mends:
        _report(
            draft,
            Reason.NODE_LOST,
            f"{loss.description} Its queue is held, so it is repaired when the Hold ends.",
        )
    elif loss and capacity.terms.spare_nodes and any(r.cause and not r.whole for r in capacity.requests):
        effect = "It has no spare left, so its pods wait for the nodes that have been requested."
        _report(draft, Reason.NODE_LOST, f"{loss.description} {effect}")
    elif loss:
        remedy = draft.kind.why_not_restartable or f"{_TURN_ON}, or else delete it."
        effect = "It does not renew, so none is replaced, and the rest are billed."
        _report(draft, Reason.NODE_LOST, f"{loss.description} {effect} {remedy}")


def _of_stuck_pods(draft: Draft) -> None:
    """A StatefulSet, or a Job with a podFailurePolicy, replaces no pod that may still be running."""
    workload, cluster = draft.workload, draft.snapshot.cluster
    stopping = {pod.node for pod in cluster.pods_of(workload) if pod.node and pod.deleting and not pod.ended}
    silent = sorted(name for name in stopping if (node := cluster.node(name)) and not node.ready)
    admitted = workload.condition("Admitted")
    if (
        silent
        and len(draft.live_pods) < sum(map(workload.pods_needed, workload.spec.pod_sets))
        and admitted
        and draft.reached(after(admitted.last_transition_time or draft.now, _POD_CREATION_SECONDS))
    ):
        draft.warn(
            "PodStuck",
            f"A pod cannot be stopped on node {listed(silent)}, which is not Ready, so Kubernetes does not replace it "
            "until the autoscaler removes that Node. If the machine is down, delete the Node to end the wait.",
        )


def _of_the_end(draft: Draft, capacity: Capacity, timeline: Timeline) -> None:
    draft.reached(timeline.end)
    # A job whose renewal began only now needs no warning that it has not come.
    if (capacity.renewing and timeline.warning <= timeline.due) or not draft.reached(timeline.warning):
        capacity.warned = None
        return
    outlook = "no fresh ones have come yet" if capacity.renewing else "GKE will not replace them"
    message = f"The job's nodes end at {moment(timeline.end)}, and {outlook}. Finish or write a checkpoint before then."
    message = f"{message} {draft.kind.why_not_restartable}".strip()
    if draft.status.phase is Phase.READY:
        transitions.to_ready(draft, Reason.NODES_ENDING, message)
    if not capacity.warned:
        capacity.warned = True
        draft.job_event(
            Reason.NODES_ENDING,
            message,
            warning=True,
            once=f"ending/{capacity.requests[0].name}/{moment(timeline.end)}",
        )


def _report(draft: Draft, reason: Reason, message: str) -> None:
    transitions.to_ready(draft, reason, message)
    if draft.recorded.message != draft.status.message and draft.recorded.reason != Reason.NODE_LOST:
        draft.job_event(reason, message, warning=True, once=message)
