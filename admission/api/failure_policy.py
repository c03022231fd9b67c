"""Reads from a Job's or a JobSet's failure policy whether one faulty node ends the job for good.

`lint` passes manifests that nothing has validated, so a field of the wrong type counts as absent.
"""

from collections.abc import Iterator
from enum import Enum
from itertools import islice
from typing import NamedTuple

from admission.api.base import Json

DEFAULT_BACKOFF_LIMIT = 6
_POD_SET_OF_A_JOB = "main"
_MAX_RULES = 64


class Fatal(Enum):
    """The failure that a job does not survive."""

    LOST_POD = "LostPod"
    """A pod goes with its node."""
    CRASH = "Crash"
    """Its pods exit with an error, as they do when they lose a peer."""


class _Failure(NamedTuple):
    kind: Fatal
    exit_code: int | None


# A pod on a node that vanishes has no exit code, and one on a node that shuts down is killed.
_FAILURES = (_Failure(Fatal.LOST_POD, None), _Failure(Fatal.LOST_POD, 137), _Failure(Fatal.CRASH, 1))


def fatal_failures(raw: Json) -> dict[str, Fatal]:
    """Returns, by podSet, the failure that ends a Job or a JobSet. PodSets that survive are left out."""
    spec = raw.get("spec", {})
    if "replicatedJobs" in spec:
        found = {
            str(role.get("name")): fatal_to_role(spec, role) for role in _objects(spec, "replicatedJobs")
        }
    else:
        found = {_POD_SET_OF_A_JOB: fatal_to_job(spec)}
    return {name: fatal for name, fatal in found.items() if fatal}


def fatal_to_job(spec: object) -> Fatal | None:
    return next((failure.kind for failure in _FAILURES if _job_failure_reason(spec, failure)), None)


def fatal_to_role(jobset_spec: object, role: object) -> Fatal | None:
    spec, policy = _at(role, "template", "spec"), _at(jobset_spec, "failurePolicy")
    for failure in _FAILURES:
        reason = _job_failure_reason(spec, failure)
        if reason and not _restarts(policy, _at(role, "name"), reason):
            return failure.kind
    return None


def _job_failure_reason(spec: object, failure: _Failure) -> str | None:
    """Returns the reason with which a Job fails, or None if it goes on."""
    rules = islice(_objects(_at(spec, "podFailurePolicy"), "rules"), _MAX_RULES)
    match next((rule.get("action") for rule in rules if _matches(rule, spec, failure)), "Count"):
        case "Ignore":
            return None
        case "FailJob":
            return "PodFailurePolicy"
        case "FailIndex":
            return "FailedIndexes"
    per_index, limit = _at(spec, "backoffLimitPerIndex"), _at(spec, "backoffLimit")
    if limit is None and per_index is None:
        limit = DEFAULT_BACKOFF_LIMIT
    # The limit counts pods, and all the peers of a lost one exit.
    failed = max(1, _pods(spec) - 1) if failure.kind is Fatal.CRASH else 1
    if isinstance(limit, int) and failed > limit:
        return "BackoffLimitExceeded"
    return "FailedIndexes" if per_index == 0 else None


def _pods(spec: object) -> int:
    parallelism, completions = _at(spec, "parallelism"), _at(spec, "completions")
    pods = parallelism if isinstance(parallelism, int) else 1
    return min(pods, completions) if isinstance(completions, int) else pods


def _matches(rule: Json, spec: object, failure: _Failure) -> bool:
    if codes := rule.get("onExitCodes"):
        containers = [each.get("name") for each in _objects(_at(spec, "template", "spec"), "containers")]
        return (
            failure.exit_code is not None
            and _at(codes, "containerName") in (None, *containers)
            and (failure.exit_code in _list(codes, "values")) == (_at(codes, "operator") == "In")
        )
    return failure.kind is Fatal.LOST_POD and any(
        condition.get("type") == "DisruptionTarget" and condition.get("status", "True") == "True"
        for condition in _objects(rule, "onPodConditions")
    )


def _restarts(policy: object, role: object, reason: str) -> bool:
    """Whether a JobSet starts a Job again that failed for this reason. Rules on messages are left out."""
    actions = (
        str(rule.get("action"))
        for rule in islice(_objects(policy, "rules"), _MAX_RULES)
        if not rule.get("onJobFailureMessagePatterns")
        and reason in (_list(rule, "onJobFailureReasons") or [reason])
        and role in (_list(rule, "targetReplicatedJobs") or [role])
    )
    action = next(actions, "RestartJobSet")
    return action.endswith("IgnoreMaxRestarts") or (
        action != "FailJobSet" and bool(_at(policy, "maxRestarts"))
    )


def _at(value: object, *keys: str) -> object:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _list(holder: object, key: str) -> list[object]:
    items = _at(holder, key)
    return items if isinstance(items, list) else []


def _objects(holder: object, key: str) -> Iterator[Json]:
    return (item for item in _list(holder, key) if isinstance(item, dict))
