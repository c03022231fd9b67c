"""Turn `flexkeeper.dev/spare-nodes: auto` into a number."""

from collections.abc import Sequence
from dataclasses import replace

from admission.accounting.holdings import chips_per_pod
from admission.api.capacity import Request
from admission.api.divisible import divisible
from admission.demand.groups import Group
from admission.demand.settings import JobSettings
from admission.forecast.spares import spares_for
from admission.lifecycle.inputs import Inputs
from admission.sources.registry import SOURCES

_MOST_CHIPS_ON_A_NODE = 8


def with_spares_chosen(inputs: Inputs, settings: JobSettings, groups: Sequence[Group]) -> JobSettings:
    """Size the spares for the largest set of nodes that can be replaced one by one."""
    if not settings.auto_spares:
        return settings
    policy, source = inputs.policy, SOURCES[inputs.policy.source]
    needs = filter(
        divisible, source.plan(groups, source.terms(policy, settings, None), policy, inputs.snapshot.quota)
    )
    nodes, accelerator = max(((_nodes_of(inputs, need), need.accelerator) for need in needs), default=(0, ""))
    most = policy.repair.max_spare_nodes
    return replace(
        settings, spare_nodes=spares_for(nodes, accelerator, inputs.snapshot.history, inputs.now, most)
    )


def _nodes_of(inputs: Inputs, need: Request) -> int:
    """Count by the nodes that the job has had. Before it has had any, count the fewest that it could take."""
    seen = (each.pods_per_node for each in inputs.recorded.requests() if each.pod_sets == need.pod_sets)
    packed = max(1, _MOST_CHIPS_ON_A_NODE // max(1, chips_per_pod(need)))
    return -(-need.count // next(filter(None, seen), packed))
