"""Per-job settings: read from annotations, checked, and capped by the policy."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from admission.api import names
from admission.api.core import settings_among
from admission.api.names import MIN_RUN_SECONDS
from admission.api.phases import Reason
from admission.api.policy import MAX_PARAMETER_LENGTH, MAX_PARAMETERS, PolicySpec, RecyclingAction
from admission.api.text import plain, quoted
from admission.demand.errors import RejectedError

_MAX_SECONDS = 2**31 - 1
_QUEUE_NAME = re.compile(r"[a-z0-9]([-a-z0-9.]{0,61}[a-z0-9])?")
# Asking early costs only more frequent restarts, as the job moves as soon as its successor has come.
DEFAULT_LEAD_SECONDS = 3 * 86400
DEFAULT_WARNING_SECONDS = 3600


@dataclass(frozen=True)
class JobSettings:
    parameters: dict[str, str] = field(default_factory=dict)
    lead_time_seconds: int | None = None
    renew: bool | None = None
    annotations: Mapping[str, str] = field(default_factory=dict)
    """As given, for those that only one source reads."""
    spare_nodes: int = 0
    max_wait_seconds: int | None = None
    fallback_queue: str | None = None
    auto_spares: bool = False
    portable: bool = False
    """Its checkpoints can be read in every region."""


def gather_annotations(
    of_job: Mapping[str, str], of_templates: Iterable[Mapping[str, str]]
) -> dict[str, str]:
    """The job's own annotation wins. Where it has none, its pod templates must agree."""
    found = settings_among(dict(of_job))
    settled = set(found)
    for annotations in of_templates:
        for key, value in settings_among(dict(annotations)).items():
            if key not in settled and found.setdefault(key, value) != value:
                raise RejectedError(
                    Reason.INVALID_ANNOTATION,
                    f"The pod templates give annotation {plain(key)} two values, {quoted(found[key])} and "
                    f"{quoted(value)}. Use one, or set it on the job itself.",
                )
    return found


def read_settings(annotations: Mapping[str, str], policy: PolicySpec) -> JobSettings:
    parameters: dict[str, str] = {}
    lead_time = renew = max_wait = fallback_queue = None
    spares, auto, portable = 0, False, False
    for key, value in sorted(annotations.items()):
        try:
            if key.startswith(names.PARAMETER_PREFIX):
                name = key.removeprefix(names.PARAMETER_PREFIX)
                parameters[name] = checked_parameter(name, value, policy)
            elif key == names.LEAD_TIME_ANNOTATION:
                lead_time = _seconds(value, 1, policy.recycling.max_lead_time_seconds)
            elif key == names.RENEW_ANNOTATION:
                renew = _boolean(value)
            elif key == names.SPARE_NODES_ANNOTATION:
                auto = value.strip().lower() == "auto"
                spares = (
                    0 if auto else _whole(value, "nodes", 0, policy.repair.max_spare_nodes, ', or "auto"')
                )
            elif key == names.MAX_WAIT_ANNOTATION:
                max_wait = _seconds(value, 1, _MAX_SECONDS)
            elif key == names.FALLBACK_QUEUE_ANNOTATION:
                fallback_queue = _queue_name(value)
            elif key == names.PORTABLE_ANNOTATION:
                portable = _boolean(value)
        except ValueError as error:
            raise RejectedError(
                Reason.INVALID_ANNOTATION, f"Annotation {plain(key)} is {quoted(value)}. Set it to {error}."
            ) from error
    if len({names.RUN_DURATION_PARAMETER, *policy.parameters, *parameters}) > MAX_PARAMETERS:
        raise RejectedError(
            Reason.INVALID_ANNOTATION,
            f"A request takes at most {MAX_PARAMETERS} parameters. Remove some {names.PARAMETER_PREFIX}* annotations.",
        )
    return JobSettings(
        parameters, lead_time, renew, annotations, spares, max_wait, fallback_queue, auto, portable
    )


def checked_parameter(name: str, value: str, policy: PolicySpec) -> str:
    """The value as GKE wants it. Raises a ValueError that says what would be valid.

    GKE itself finds out late or never: a bad duration fails once a pool is chosen, a bad deadline is
    ignored, and a request with an unknown strategy stays queued for ever.
    """
    if len(value) > MAX_PARAMETER_LENGTH:
        raise ValueError(f"at most {MAX_PARAMETER_LENGTH} characters")
    if policy.provisioning_class_name != names.QUEUED_CLASS:
        return value
    if name == names.RUN_DURATION_PARAMETER:
        return str(_seconds(value, MIN_RUN_SECONDS, policy.run_duration.max_seconds))
    if name == names.VALID_UNTIL_PARAMETER:
        return str(_seconds(value, 0, _MAX_SECONDS))  # GKE reads 0 as no deadline.
    if name == names.STRATEGY_PARAMETER and value not in ("", names.OBTAINABILITY):
        raise ValueError(f"{names.OBTAINABILITY}, or leave it out")
    return value


def policy_problem(policy: PolicySpec) -> str | None:
    """What is wrong with a policy that its schema cannot see."""
    for name, value in policy.parameters.items():
        try:
            checked_parameter(name, value, policy)
        except ValueError as error:
            return f"parameter {plain(name)} is {quoted(value)}. Set it to {error}"
    return None


def run_duration(settings: JobSettings, execution_seconds_left: int | None, policy: PolicySpec) -> int:
    """The job's annotation, else its execution time and a margin, else the policy."""
    limits = policy.run_duration
    if asked := settings.parameters.get(names.RUN_DURATION_PARAMETER):
        return int(asked)
    if execution_seconds_left is not None:
        wanted = execution_seconds_left + limits.startup_margin_seconds
    else:
        wanted = limits.default_seconds or int(
            policy.parameters.get(names.RUN_DURATION_PARAMETER, limits.max_seconds)
        )
    return max(MIN_RUN_SECONDS, min(wanted, limits.max_seconds))


def lead_time(
    settings: JobSettings, life_seconds: float, policy: PolicySpec, default: int = DEFAULT_LEAD_SECONDS
) -> float:
    """How long before nodes with this life end that the job is due."""
    if settings.lead_time_seconds is not None and settings.lead_time_seconds < life_seconds:
        return settings.lead_time_seconds
    return min(settings.lead_time_seconds or policy.recycling.lead_time_seconds or default, life_seconds / 2)


def may_restart(settings: JobSettings, policy: PolicySpec) -> bool:
    """Whether the job can resume from a checkpoint, and so may be stopped to change its nodes."""
    return policy.recycling.action is RecyclingAction.RENEW if settings.renew is None else settings.renew


def renews(settings: JobSettings, renewals_so_far: int, policy: PolicySpec) -> bool:
    most = policy.recycling.max_renewals
    return may_restart(settings, policy) and (most is None or renewals_so_far < most)


def sized_to_work_left(
    settings: JobSettings, execution_seconds_left: int | None, policy: PolicySpec
) -> JobSettings:
    """For a successor, the job's own run duration is only a ceiling."""
    parameters = dict(settings.parameters)
    asked = parameters.pop(names.RUN_DURATION_PARAMETER, None)
    derived = replace(settings, parameters=parameters)
    if (
        asked
        and execution_seconds_left is not None
        and run_duration(derived, execution_seconds_left, policy) < int(asked)
    ):
        return derived
    return settings


def _boolean(text: str) -> bool:
    if text.strip().lower() not in ("true", "false"):
        raise ValueError('"true" or "false"')
    return text.strip().lower() == "true"


def _queue_name(text: str) -> str:
    if not _QUEUE_NAME.fullmatch(text.strip()):
        raise ValueError("the name of a LocalQueue in the job's namespace")
    return text.strip()


def _seconds(text: str, least: int, most: int) -> int:
    return _whole(text, "seconds", least, most)


def _whole(text: str, unit: str, least: int, most: int, otherwise: str = "") -> int:
    # int() alone would take "1_000" and digits of other scripts.
    if not re.fullmatch(r"\+?[0-9]{1,12}", text.strip()) or not least <= int(text) <= most:
        raise ValueError(f"a whole number of {unit} from {least} to {most}{otherwise}")
    return int(text)
