"""Jobs that change checks. One that already ran when ours was added is adopted, on the nodes that its pods show.

Nothing is requested, and the job's template is not touched, so the check stays Pending until the job next starts.
"""

from admission.api import names
from admission.api.capacity import Capacity, Request
from admission.api.unlabelled import UnlabelledPod
from admission.api.workload import CheckState, PodSetUpdate
from admission.demand.errors import UnservableError
from admission.lifecycle.capacity.binding import pod_set_updates
from admission.lifecycle.capacity.planning import plan
from admission.lifecycle.draft import Draft
from admission.lifecycle.inputs import Inputs
from admission.sources.protocol import SourceContext
from admission.sources.registry import SOURCES

_ADOPTED = (
    "The job was admitted before this check applied to it. flexkeeper looks after the nodes that it has."
)


def adopt(draft: Draft) -> Capacity | None:
    """None if the job is not on such nodes as our check would have got for it."""
    status = draft.status
    pods = [pod for pod in draft.live_pods if isinstance(pod, UnlabelledPod)]
    if not (pods and _joined_late(draft)):
        return None
    try:
        capacity, asked = plan(draft, status.renewals + status.repairs + 1)
        pod_set_updates(
            draft, capacity
        )  # A job that could never be bound to other nodes must not be stopped.
    except UnservableError:
        return None
    capacity.terms.spare_nodes = None  # It has none. One that it asks for is added as for any running job.
    capacity.requests = [
        request
        for consumed, planned in _by_consumed_request(capacity, pods)
        for request in _recover(draft, capacity, planned, consumed)
    ]
    if not capacity.requests:
        return None
    status.asked = asked
    status.grants += len(capacity.requests)
    draft.job_event("Adopted", _ADOPTED, once=f"adopted/{draft.workload.reservation}")
    return capacity


def explain_pending_check(draft: Draft) -> None:
    if draft.entry and _joined_late(draft):
        draft.set_check(CheckState.PENDING, draft.entry.pod_set_updates, _ADOPTED)


def is_under_other_checks(inputs: Inputs) -> bool:
    """Whether Kueue has reserved quota for the job on flavors to which our check does not apply."""
    admission, queue, check = (
        inputs.workload.status.admission,
        inputs.snapshot.queue,
        inputs.snapshot.key.check,
    )
    if not (inputs.workload.holds_quota and admission and queue):
        return False
    if all(rule.name != check for rule in queue.spec.admission_checks_strategy.admission_checks):
        return True
    ours = queue.flavors_under(check)
    assigned = {name for each in admission.pod_set_assignments for name in each.flavors.values()}
    return bool(ours and assigned) and ours.isdisjoint(assigned)


def _joined_late(inputs: Inputs) -> bool:
    return inputs.workload.admitted and inputs.entry is not None and inputs.entry.state is CheckState.PENDING


def _by_consumed_request(capacity: Capacity, pods: list[UnlabelledPod]) -> list[tuple[str, list[Request]]]:
    """Kueue's built-in check makes one request for all podSets, also for those that have no pods yet."""
    consumed = {pod.pod_set: pod.consumes for pod in pods}
    sharing: dict[str, list[Request]] = {}
    unbound = []
    for request in capacity.requests:
        own = [consumed[name] for name in request.pod_sets if name in consumed]
        if name := max(own or consumed.values()):
            sharing.setdefault(name, []).append(request)
        else:
            unbound.append(("", [request]))
    return [*sharing.items(), *unbound]


def _recover(inputs: Inputs, capacity: Capacity, planned: list[Request], consumed: str) -> list[Request]:
    source, cluster, workload = SOURCES[capacity.terms.source], inputs.snapshot.cluster, inputs.workload
    pod_sets = list(dict.fromkeys(name for request in planned for name in request.pod_sets))
    whole = planned[0].model_copy(update={"pod_sets": pod_sets, "shape": None, "shared_label": None})
    whole.node_kind = None  # We cannot tell what its nodes were bought for.
    sized = inputs.group_for(capacity, whole).request(whole.slots)
    whole.count, whole.pod_requests = sized.count, sized.pod_requests
    binding = PodSetUpdate(name=pod_sets[0], annotations={names.CONSUME_ANNOTATION: consumed})
    context = SourceContext(workload, capacity.terms, inputs.policy, cluster, inputs.now, in_use=True)
    return [
        request
        for request in source.recover([whole], binding, context)
        # Reserved and on-demand nodes come by no request and have no end, so they need no looking after.
        if any(request.node_label or node.ends_at for node in source.nodes(request, workload, cluster))
    ]
