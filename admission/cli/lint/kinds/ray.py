"""RayCluster, and the kinds that hold one."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from admission.cli.common.manifests.manifests import Manifest
from admission.cli.lint.fields import count_at, items_at, pod_set_at
from admission.cli.lint.inputs import Inputs
from admission.preflight import PodSet


def cluster(*spec: str) -> Callable[[Manifest, Inputs], Iterator[PodSet]]:
    def read(manifest: Manifest, _: Inputs) -> Iterator[PodSet]:
        if manifest.get(*spec) is None:
            return  # A RayJob may name an existing cluster instead.
        yield pod_set_at(manifest, "head", (*spec, "headGroupSpec", "template"), 1)
        autoscaling = manifest.get(*spec, "enableInTreeAutoscaling") is True
        for group in items_at(manifest, (*spec, "workerGroupSpecs"), required=False):
            name, hosts = manifest.get(*group, "groupName"), (*group, "numOfHosts")
            replicas = count_at(manifest, (*group, "replicas"), 1)
            # A group at zero is checked as it will be once it has a replica.
            checked = max(1, replicas)
            count = checked * max(1, count_at(manifest, hosts, 1))
            pods = pod_set_at(manifest, name, (*group, "template"), count, checked, hosts)
            stays = manifest.get(*group, "maxReplicas") == 0 or manifest.get(*group, "suspend") is True
            grows = autoscaling or bool(manifest.get(*group, "minReplicas"))
            yield replace(pods, scaled_to_zero=not replicas, autoscaled=grows and not stays)

    return read
