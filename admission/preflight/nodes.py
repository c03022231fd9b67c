"""Rules for pods that select nodes which the check does not get for them."""

from collections.abc import Iterator

from admission.api import names
from admission.api.names import SourceName
from admission.api.text import listed, quoted
from admission.demand.selection import needs_queued_nodes, selected_accelerator, tolerates_accelerator
from admission.preflight import claims
from admission.preflight.findings import Finding, Rule, Severity
from admission.preflight.isolation import reaches_queued_nodes
from admission.preflight.subject import PodSet, Subject

UNREQUESTED = Rule(
    "queued-nodes-unrequested",
    Severity.ERROR,
    "Pods select `gke-queued` nodes, but the check makes no request for them, so none will come. A warning "
    "where another check may.",
)
NO_ACCELERATOR = Rule(
    "accelerator-not-requested",
    Severity.WARNING,
    "Pods select GPU or TPU nodes and request no accelerator. A head that shares its workers' nodes, and "
    "may run there, is not reported.",
)
OWN_REQUEST = Rule(
    "own-request",
    Severity.WARNING,
    "A job in a Kueue queue names a ProvisioningRequest of its own, under either prefix of the consume annotation.",
)
TOLERATES_QUEUED = Rule(
    "tolerates-queued",
    Severity.WARNING,
    "Pods tolerate the queued taint or set `nodeName`, but get no queued request, here or in their fallback queue. "
    "[Node isolation](../admin/security.md#node-isolation) refuses them.",
)
RULES = (UNREQUESTED, NO_ACCELERATOR, OWN_REQUEST, TOLERATES_QUEUED, claims.BY_CLAIM)

# Node isolation admits pods that Kueue gates.
_GATED_KINDS = ("Pod", "Deployment", "StatefulSet", "LeaderWorkerSet")


def check(subject: Subject) -> Iterator[Finding]:
    yield from _refused_by_isolation(subject)
    yield from claims.check(subject)
    if subject.source not in (SourceName.QUEUED, SourceName.NODE_BY_NODE):
        return
    queued, chosen = subject.source == SourceName.QUEUED, subject.selection
    with_nodes = set(chosen.with_nodes)
    for index, pods in enumerate(subject.pod_sets):
        bound = queued and (index in with_nodes or index in chosen.colocated)
        if key := own_request(pods):
            yield from _own_request(pods, key, subject)
        elif pods.count == 0 or (subject.other_checks and not bound):
            continue
        elif needs_queued_nodes(pods.template) and not bound:
            yield _unrequested(pods, subject)
        elif queued and not (
            pods.template.accelerators or pods.incomplete or claims.has_only_claims(pods.template)
        ):
            yield from _no_accelerator(pods, bound=bound, colocated=index in chosen.colocated)


def _refused_by_isolation(subject: Subject) -> Iterator[Finding]:
    if (
        subject.source in (None, SourceName.DYNAMIC_SLICE)
        or subject.kind in _GATED_KINDS
        or subject.other_checks
    ):
        return
    chosen = subject.selection
    bound = {*chosen.with_nodes, *chosen.colocated} if subject.source == SourceName.QUEUED else set()
    may_move = subject.setting(names.FALLBACK_QUEUE_ANNOTATION) is not None
    for index, pods in enumerate(subject.pod_sets):
        if (index in bound and not may_move) or not _reaches_queued_nodes_unasked(pods):
            continue
        where = " in a fallback queue that makes no queued request" if index in bound else ""
        field = "nodeName" if pods.template.spec.get("nodeName") else "tolerations"
        yield TOLERATES_QUEUED.finding(
            pods.in_spec(field),
            f"{quoted(pods.name)} could run on other jobs' queued nodes, so node isolation refuses its pods{where}.",
            "Remove nodeName."
            if field == "nodeName"
            else f"Remove any toleration of {names.QUEUED_LABEL} or of every taint. Pods with a request are given it.",
        )


def _reaches_queued_nodes_unasked(pods: PodSet) -> bool:
    template = pods.template
    if own_request(pods) or needs_queued_nodes(template) or template.selects(names.NAMESPACE_LABEL):
        return False
    try:
        return reaches_queued_nodes(template.spec)
    except (AttributeError, TypeError):
        return False  # A malformed affinity, which the API server refuses.


def own_request(pods: PodSet) -> str | None:
    """The annotation by which the pods name a ProvisioningRequest, if they do."""
    annotations = pods.template.annotations
    return next((key for key in names.CONSUME_ANNOTATIONS if key in annotations), None)


def _own_request(pods: PodSet, key: str, subject: Subject) -> Iterator[Finding]:
    # The export of a running job has the annotation that we gave it, and our label with it.
    if subject.queue and names.POD_SET_LABEL not in pods.template.labels:
        yield OWN_REQUEST.finding(
            (*pods.path, "metadata", "annotations", key),
            f"{quoted(pods.name)} names a ProvisioningRequest, but a queue's check makes its own, and a pod can "
            "consume only one.",
            "Remove the annotation, unless the queue has no such check.",
        )


def _unrequested(pods: PodSet, subject: Subject) -> Finding:
    managed = subject.policy.managed_resources
    if subject.source != SourceName.QUEUED:
        cause, fix = (
            f"source {subject.source} makes no ProvisioningRequest",
            "use a queue whose source is Queued",
        )
    elif pods.elsewhere or not managed:
        cause, fix = "the check does not apply to its flavor", "use a queue that gets such nodes"
    else:
        cause = f"the check gets nodes only for pods that request {listed(managed)}"
        fix = "request one of those, or ask an admin to add to managedResources"
    return UNREQUESTED.finding(
        pods.selector_path(names.QUEUED_LABEL),
        f"{quoted(pods.name)} selects queued nodes, but {cause}, so no node will come for it.",
        f"Remove the {names.QUEUED_LABEL} selector, or {fix}.",
        certain=subject.other_checks is False and pods.template.selects(names.REQUEST_NODE_LABEL) is None,
    )


def _no_accelerator(pods: PodSet, *, bound: bool, colocated: bool) -> Iterator[Finding]:
    resource = selected_accelerator(pods.template)
    if resource is None:
        return
    said = f"{quoted(pods.name)} selects nodes with {resource} but requests none"
    fix = f"Request {resource} in its limits, or remove the selector."
    if not bound:
        message = f"{said}, so no nodes are asked for, and it runs only if such nodes exist already."
    elif not colocated:
        message = f"{said}, so it gets nodes of its own and is not given their accelerators."
    elif not tolerates_accelerator(pods.template, resource):
        message = f"{said}, and does not tolerate their taint, so it cannot run beside the pods that do."
        fix = f"Add the toleration {{key: {resource}, operator: Exists}}, unless its ResourceFlavor does."
    elif pods.job.exclusive_topology == names.POOL_LABEL:
        message = (
            f"{said}, and JobSet's exclusive topology keeps its Job off the node pool of the pods that do."
        )
        fix = f"Move {names.EXCLUSIVE_TOPOLOGY_ANNOTATION} to the Job template of the workers."
    else:
        return
    label = next(filter(pods.template.selects, (names.TPU_LABEL, names.TPU_TOPOLOGY_LABEL, names.GPU_LABEL)))
    yield NO_ACCELERATOR.finding(pods.selector_path(label), message, fix)
