"""Notice nodes that Kueue's topology-aware scheduling ignores, as they lack a label of the flavor's Topology."""

from dataclasses import replace

from admission.api.capacity import Capacity, Request
from admission.api.core import Node
from admission.api.phases import Reason
from admission.api.times import after
from admission.lifecycle.inputs import Inputs
from admission.sources.failures import Failure, Response
from admission.sources.protocol import Observation, Progress
from admission.sources.registry import SOURCES

# A node can register before it has all of its labels.
_PATIENCE_SECONDS = 180


def require_labels(
    inputs: Inputs, capacity: Capacity, one: Observation, *, awaits_nodes: bool
) -> Observation:
    """Fail a request whose nodes no pod can be placed on. The next from the same pool would be no better."""
    expired = one.failure is not None and one.failure.reason is Reason.BOOKING_EXPIRED
    levels = _levels(inputs, one.record) if one.progress is Progress.READY or expired else {}
    if not levels:
        return one
    nodes = SOURCES[capacity.terms.source].nodes(one.record, inputs.workload, inputs.snapshot.cluster)
    lacking = [(node, label) for node in nodes for label in levels if label not in node.labels]
    if not lacking:
        return one
    node, label = min(lacking, key=lambda each: (each[0].created_at or inputs.now, each[0].name))
    cause = _describe(node, label, levels[label])
    deadline = after(node.created_at or inputs.now, _PATIENCE_SECONDS)
    if expired or inputs.reached(deadline):
        remedy = (
            "Use a queue without that Topology, or ask an admin to remove the level that these nodes lack."
        )
        failure = Failure(Response.REJECT, Reason.REQUEST_FAILED, cause, remedy)
        return Observation(Progress.FAILED, one.record, failure=failure)
    if awaits_nodes:
        return Observation(
            Progress.ARRIVING, one.record, Reason.WAITING_FOR_NODES, cause, look_again=deadline
        )
    return replace(one, look_again=min(deadline, one.look_again or deadline))


def _levels(inputs: Inputs, request: Request) -> dict[str, str]:
    """The labels that Kueue demands of the request's nodes, each with the Topology that lists it."""
    snapshot = inputs.snapshot
    assignments = filter(None, map(inputs.workload.assignment, request.pod_sets))
    flavors = (
        snapshot.flavors.get(name)
        for each in assignments
        if each.delayed_topology_request
        for name in each.flavors.values()
    )
    topologies = (snapshot.topology(each.spec.topology_name) for each in flavors if each)
    return {level.node_label: each.metadata.name for each in topologies if each for level in each.spec.levels}


def _describe(node: Node, label: str, topology: str) -> str:
    return f"Node {node.name} lacks the label {label}, which Topology {topology} lists, so Kueue places no pod on it."
