"""What a job's ComputeClass and queue add to it, where those are among the inputs."""

from dataclasses import replace
from itertools import islice

from admission.api import names
from admission.api.compute_class import ComputeClassSpec
from admission.api.policy import PolicySpec
from admission.cli.common.manifests.manifests import Manifest
from admission.cli.lint.cluster_objects import QueueSetup, read_compute_class, read_queue
from admission.cli.lint.inputs import Inputs
from admission.demand.settings import policy_problem
from admission.demand.templates import with_labels
from admission.preflight import PodSet
from admission.preflight.queues import Flavor

_TPU_LABELS = (names.TPU_LABEL, names.TPU_TOPOLOGY_LABEL)
_UNLABELLED = Flavor()
_MAX_FLAVORS = 256
"""Of one ClusterQueue, in Kueue."""


def class_of(pods: PodSet, manifest: Manifest, inputs: Inputs) -> ComputeClassSpec:
    found = inputs.find("ComputeClass", pods.template.selects(names.COMPUTE_CLASS_LABEL), manifest)
    return inputs.read(found, read_compute_class) or ComputeClassSpec()


def queue_of(name: str | None, manifest: Manifest, inputs: Inputs) -> QueueSetup | None:
    local = inputs.find("LocalQueue", name, manifest)
    return inputs.read(
        local and inputs.find("ClusterQueue", local.get("spec", "clusterQueue"), local), read_queue
    )


def policy_in(setup: QueueSetup, pod_sets: list[PodSet]) -> PolicySpec | None:
    """Of the one check of ours that the job meets, whichever flavor Kueue gives its accelerators."""
    flavors = {name for pods in pod_sets for name in _flavors_for(pods, setup)} or setup.queue.flavors.keys()
    met = [
        (check.policy, flavors <= under)
        for name, under in setup.queue.flavors_by_check.items()
        if (check := setup.checks.get(name)) and check.ours and not under.isdisjoint(flavors)
    ]
    match met:
        case [(PolicySpec() as policy, True)] if not policy_problem(policy):
            return policy
    return None


def with_node_labels(pods: PodSet, compute_class: ComputeClassSpec, setup: QueueSetup | None) -> PodSet:
    pods = replace(
        pods,
        template=with_labels(pods.template, compute_class.node_labels),
        has_other_priorities=compute_class.offers_other_nodes,
    )
    offered = _flavors_for(pods, setup) if setup else []
    if not (setup and offered and all(name in setup.flavors for name in offered)):
        return pods
    each = [setup.flavors[name].spec.node_labels for name in offered]
    common = dict(sorted(set.intersection(*(set(given.items()) for given in each))))
    by_flavor = any(key in given and key not in common for given in each for key in _TPU_LABELS)
    return replace(pods, template=with_labels(pods.template, common), incomplete=pods.incomplete or by_flavor)


def _flavors_for(pods: PodSet, setup: QueueSetup) -> list[str]:
    """Those that have the pods' accelerator, and no label that the pods rule out."""
    template = pods.template
    return [
        name
        for name, flavor in islice(setup.queue.flavors.items(), _MAX_FLAVORS)
        if any(amount.name in template.accelerators for amount in flavor.resources)
        and all(
            template.selects(key) in (None, value)
            for key, value in setup.flavors.get(name, _UNLABELLED).spec.node_labels.items()
        )
    ]
