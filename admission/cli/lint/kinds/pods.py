"""Pods, the kinds that Kueue manages pod by pod, and bare Workloads."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from admission.api import names
from admission.cli.common.manifests.manifests import Manifest
from admission.cli.lint.fields import count_at, items_at, number_at, pod_set_at
from admission.cli.lint.inputs import Inputs
from admission.preflight import PodSet


def uncounted(*path: str) -> Callable[[Manifest, Inputs], Iterator[PodSet]]:
    """Pods that may be one of a group, whose size is not in this object."""

    def read(manifest: Manifest, _: Inputs) -> Iterator[PodSet]:
        yield pod_set_at(manifest, manifest.name, path, None)

    return read


def stateful_set(manifest: Manifest, _: Inputs) -> Iterator[PodSet]:
    # Only in a queue do its pods have to start together, and without any others.
    replicas, queued = ("spec", "replicas"), manifest.get("metadata", "labels", names.QUEUE_LABEL)
    count = (count_at(manifest, replicas, 1) or None) if queued else None
    yield pod_set_at(manifest, manifest.name, ("spec", "template"), count, None, replicas)


def leader_worker_set(manifest: Manifest, _: Inputs) -> Iterator[PodSet]:
    # One group, as each is admitted by itself.
    group = ("spec", "leaderWorkerTemplate")
    size_path = (*group, "size")
    size = count_at(manifest, size_path, 1)
    if manifest.get(*group, "leaderTemplate") is not None:
        yield pod_set_at(manifest, "leader", (*group, "leaderTemplate"), 1, None, size_path)
        size = max(0, size - 1)
    yield pod_set_at(manifest, "worker", (*group, "workerTemplate"), size, None, size_path)


def workload(manifest: Manifest, _: Inputs) -> Iterator[PodSet]:
    for path in items_at(manifest, ("spec", "podSets")):
        name, count = manifest.get(*path, "name"), count_at(manifest, (*path, "count"), 1)
        replicas = count_at(manifest, (*path, "topologyRequest", "subGroupCount"), 0) or None
        pods = pod_set_at(manifest, name, (*path, "template"), count, replicas, (*path, "count"))
        yield replace(pods, min_count=number_at(manifest, (*path, "minCount")))
