"""Jobs, CronJobs and JobSets."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from admission.api import names
from admission.api.settings import FieldPath
from admission.cli.common.manifests.manifests import Manifest
from admission.cli.lint.fields import count_at, items_at, number_at, pod_set_at
from admission.cli.lint.inputs import Inputs
from admission.preflight import JobFacts, PodSet
from admission.preflight.subject import objects_in

_DEFAULT_BACKOFF_LIMIT = 6
_JOBSET_NODE_SELECTOR = "alpha.jobset.sigs.k8s.io/node-selector"
_MAX_RULES = 64


class _FailureRule(NamedTuple):
    action: str
    reasons: frozenset[str]
    roles: frozenset[str]


def job(*at: str) -> Callable[[Manifest, Inputs], Iterator[PodSet]]:
    def read(manifest: Manifest, _: Inputs) -> Iterator[PodSet]:
        spec = (*at, "spec")
        facts = JobFacts(completion_mode="NonIndexed", fails_with_a_pod=bool(_failure(manifest, spec)))
        least = number_at(manifest, (*at, "metadata", "annotations", names.MIN_PARALLELISM_ANNOTATION))
        yield replace(_pods_of(manifest, manifest.name, spec, 1, facts), min_count=least)

    return read


def jobset(manifest: Manifest, _: Inputs) -> Iterator[PodSet]:
    rules = _failure_rules(manifest)
    for path in items_at(manifest, ("spec", "replicatedJobs")):
        places = ((*path, "template", "metadata", "annotations"), ("metadata", "annotations"))
        exclusive = next(
            filter(None, (manifest.get(*place, names.EXCLUSIVE_TOPOLOGY_ANNOTATION) for place in places)), ""
        )
        by_selector = any(manifest.get(*place, _JOBSET_NODE_SELECTOR) for place in places)
        name, spec = manifest.get(*path, "name"), (*path, "template", "spec")
        reason = _failure(manifest, spec)
        facts = JobFacts(
            completion_mode="Indexed",
            exclusive_topology=None if by_selector else str(exclusive),
            fails_with_a_pod=reason is not None and not _restarts(manifest, rules, str(name), reason),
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
        backoff_limit=count_at(manifest, (*spec, "backoffLimit"), _DEFAULT_BACKOFF_LIMIT),
        completion_mode=str(manifest.get(*spec, "completionMode") or facts.completion_mode),
    )
    count = replicas * (parallelism if completions is None else min(parallelism, completions))
    return replace(pod_set_at(manifest, name, (*spec, "template"), count, replicas), job=facts)


def _failure(manifest: Manifest, spec: FieldPath) -> str | None:
    """The reason with which a Job fails when one pod goes with its node. None if it goes on."""
    for _, rule in objects_in(manifest.get(*spec, "podFailurePolicy"), "rules"):
        conditions = (condition for _, condition in objects_in(rule, "onPodConditions"))
        if any(c.get("type") == "DisruptionTarget" and c.get("status", "True") == "True" for c in conditions):
            match rule.get("action"):
                case "Ignore":
                    return None
                case "FailJob":
                    return "PodFailurePolicy"
                case "FailIndex":
                    return "FailedIndexes"
            break
    if manifest.get(*spec, "backoffLimit") == 0:
        return "BackoffLimitExceeded"
    return "FailedIndexes" if manifest.get(*spec, "backoffLimitPerIndex") == 0 else None


def _failure_rules(manifest: Manifest) -> list[_FailureRule]:
    """Without those that depend on a failure's message."""

    def among(values: object) -> frozenset[str]:
        return frozenset(map(str, values if isinstance(values, list) else ()))

    return [
        _FailureRule(
            str(rule.get("action")),
            among(rule.get("onJobFailureReasons")),
            among(rule.get("targetReplicatedJobs")),
        )
        for _, rule in islice(objects_in(manifest.get("spec", "failurePolicy"), "rules"), _MAX_RULES)
        if not rule.get("onJobFailureMessagePatterns")
    ]


def _restarts(manifest: Manifest, rules: list[_FailureRule], role: str, reason: str) -> bool:
    """Whether the JobSet's failure policy starts a Job again that failed for this reason."""
    matching = (
        r.action for r in rules if (not r.reasons or reason in r.reasons) and (not r.roles or role in r.roles)
    )
    action = next(matching, "RestartJobSet")
    if action.endswith("IgnoreMaxRestarts"):
        return True
    return action != "FailJobSet" and bool(manifest.get("spec", "failurePolicy", "maxRestarts"))
