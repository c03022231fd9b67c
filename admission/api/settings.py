"""The keys by which a job's author speaks to GKE, Kueue and us, and where on a job they have no effect."""

from collections.abc import Iterator
from itertools import islice

from admission.api import names

FieldPath = tuple[str | int, ...]

RUN_DURATION_KEY = names.PARAMETER_PREFIX + names.RUN_DURATION_PARAMETER
STRATEGY_KEY = names.PARAMETER_PREFIX + names.STRATEGY_PARAMETER
PARAMETERS = (RUN_DURATION_KEY, STRATEGY_KEY, names.PARAMETER_PREFIX + names.VALID_UNTIL_PARAMETER)
QUEUE_SETTINGS = (
    names.LEAD_TIME_ANNOTATION,
    names.RENEW_ANNOTATION,
    names.SPARE_NODES_ANNOTATION,
    names.MAX_WAIT_ANNOTATION,
    names.FALLBACK_QUEUE_ANNOTATION,
    names.PORTABLE_ANNOTATION,
)
"""Those of ours that are not about one source."""
OWN_SETTINGS = (
    *QUEUE_SETTINGS,
    names.GROUP_TOPOLOGY_ANNOTATION,
    names.GROUP_INSTANCES_ANNOTATION,
    names.GROUP_MACHINE_ANNOTATION,
)
SETTINGS = (*PARAMETERS, *OWN_SETTINGS)
"""These are annotations."""

EXECUTION_LIMIT_LABEL = f"{names.KUEUE_GROUP}/max-exec-time-seconds"
KUEUE_LABELS = (names.QUEUE_LABEL, EXECUTION_LIMIT_LABEL, f"{names.KUEUE_GROUP}/priority-class")
"""Kueue reads these as labels, and only on the job itself."""

_MAX_MISPLACED = 16


def misplaced_in(job: object) -> tuple[FieldPath, ...]:
    """Settings in the metadata of a job, or of a Job or JobSet's templates, that nothing reads there.

    A pod template's own settings are left out, since a Workload shows those for every kind.
    """
    return tuple(islice(_misplaced_in(job), _MAX_MISPLACED))


def _misplaced_in(job: object) -> Iterator[FieldPath]:
    unset = tuple(key for key in KUEUE_LABELS if _at(job, "metadata", "labels", key) is None)
    yield from metadata_keys(job, (), labels=SETTINGS, annotations=unset)
    if _at(job, "spec", "template", "spec", "restartPolicy") in ("Never", "OnFailure"):  # A Job's.
        yield from metadata_keys(_at(job, "spec", "template"), ("spec", "template"), unset, unset)
    roles = _at(job, "spec", "replicatedJobs")
    for index, role in enumerate(roles if isinstance(roles, list) else ()):
        path, template = ("spec", "replicatedJobs", index, "template"), _at(role, "template")
        yield from metadata_keys(template, path, SETTINGS + unset, SETTINGS + unset)
        yield from metadata_keys(_at(template, "spec", "template"), (*path, "spec", "template"), unset, unset)


def metadata_keys(
    holder: object, path: FieldPath, labels: tuple[str, ...] = (), annotations: tuple[str, ...] = ()
) -> Iterator[FieldPath]:
    """Where the object at `path` has any of these labels and annotations."""
    for part, keys in (("labels", labels), ("annotations", annotations)):
        if isinstance(given := _at(holder, "metadata", part), dict):
            yield from ((*path, "metadata", part, key) for key in keys if key in given)


def _at(value: object, *keys: str) -> object:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
