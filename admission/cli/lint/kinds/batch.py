"""Jobs, CronJobs and JobSets."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from admission.api import names
from admission.api.failure_policy import DEFAULT_BACKOFF_LIMIT, fatal_to_job, fatal_to_role
from admission.api.settings import FieldPath
from admission.cli.common.manifests.manifests import Manifest
from admission.cli.lint.fields import count_at, items_at, number_at, pod_set_at
from admission.cli.lint.inputs import Inputs
from admission.preflight import JobFacts, PodSet

_JOBSET_NODE_SELECTOR = "alpha.jobset.sigs.k8s.io/node-selector"


def job(*at: str) -> Callable[[Manifest, Inputs], Iterator[PodSet]]:
    def read(manifest: Manifest, _: Inputs) -> Iterator[PodSet]:
        spec = (*at, "spec")
        facts = JobFacts(completion_mode="NonIndexed", fatal=fatal_to_job(manifest.get(*spec)))
        least = number_at(manifest, (*at, "metadata", "annotations", names.MIN_PARALLELISM_ANNOTATION))
        yield replace(_pods_of(manifest, manifest.name, spec, 1, facts), min_count=least)

    return read


def jobset(manifest: Manifest, _: Inputs) -> Iterator[PodSet]:
    for path in items_at(manifest, ("spec", "replicatedJobs")):
        places = ((*path, "template", "metadata", "annotations"), ("metadata", "annotations"))
        exclusive = next(
            filter(None, (manifest.get(*place, names.EXCLUSIVE_TOPOLOGY_ANNOTATION) for place in places)), ""
        )
        by_selector = any(manifest.get(*place, _JOBSET_NODE_SELECTOR) for place in places)
        name, spec = manifest.get(*path, "name"), (*path, "template", "spec")
        facts = JobFacts(
            completion_mode="Indexed",
            exclusive_topology=None if by_selector else str(exclusive),
            fatal=fatal_to_role(manifest.get("spec"), manifest.get(*path)),
        )
        yield _pods_of(manifest, name, spec, count_at(manifest, (*path, "replicas"), 1), facts)


def _pods_of(manifest: Manifest, name: object, spec: FieldPath, replicas: int, facts: JobFacts) -> PodSet:
    parallelism = count_at(manifest, (*spec, "parallelism"), 1)
    completions = None
    if manifest.get(*spec, "completions") is not None or manifest.get(*spec, "parallelism") is None:
        completions = count_at(manifest, (*spec, "completions"), 1)
    facts = replace(
        facts,
        parallelism=parallelism,
        completions=completions,
        backoff_limit=count_at(manifest, (*spec, "backoffLimit"), DEFAULT_BACKOFF_LIMIT),
        completion_mode=str(manifest.get(*spec, "completionMode") or facts.completion_mode),
    )
    count = replicas * (parallelism if completions is None else min(parallelism, completions))
    return replace(pod_set_at(manifest, name, (*spec, "template"), count, replicas), job=facts)
