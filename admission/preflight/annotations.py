"""Rules for the values of the annotations by which a job's author speaks to GKE and to us."""

from collections.abc import Iterator

from admission.api import names
from admission.api.names import SourceName
from admission.api.settings import RUN_DURATION_KEY, SETTINGS
from admission.api.text import quoted, span
from admission.demand.errors import RejectedError
from admission.demand.settings import lead_time, read_settings, run_duration
from admission.preflight.findings import Finding, Rule, Severity
from admission.preflight.subject import Annotation, Subject

RUN_DURATION = Rule(
    "run-duration",
    Severity.ERROR,
    "A run duration is a whole number of seconds within [its limits](limits.md#a-job). Read from the "
    "`maxRunDurationSeconds` annotation or parameter, the "
    "`gke-max-run-duration-seconds` selector and a ComputeClass's flex-start priorities.",
)
VALUE = Rule(
    "annotation-value",
    Severity.ERROR,
    "`ValidUntilSeconds`, `lead-time-seconds` and `max-wait-seconds` are whole seconds, `spare-nodes` is `auto` or "
    "within the policy's cap, `fallback-queue` is a name, `capacitySearchStrategy` is `OBTAINABILITY`, and `renew` and "
    "`portable-checkpoints` are `true` or `false`.",
)
CONFLICT = Rule(
    "annotation-conflict",
    Severity.ERROR,
    "Two pod templates give one setting different values, and the job itself gives none.",
)
LEAD_TIME = Rule(
    "lead-time",
    Severity.ERROR,
    "The job's own lead time is shorter than its run duration. A warning if `lint` knows neither that duration nor "
    "the policy, and where the policy's lead time has to be shortened for the job.",
)
RULES = (RUN_DURATION, VALUE, CONFLICT, LEAD_TIME)


def check(subject: Subject) -> Iterator[Finding]:
    # A hand-written request has parameters even where its pod templates are not at hand.
    if subject.on_flex_start or (subject.source and not subject.pod_sets):
        yield from _values(subject)
        yield from _conflicts(subject)
        yield from _lead_time(subject)


def _values(subject: Subject) -> Iterator[Finding]:
    for annotation in filter(None, map(subject.setting, SETTINGS)):
        try:
            read_settings({annotation.key: annotation.value}, subject.policy)
        except RejectedError as error:
            rule = RUN_DURATION if annotation.key == RUN_DURATION_KEY else VALUE
            fix = f"Set it to {error.__cause__}." if error.__cause__ else str(error)
            yield rule.finding(annotation.path, _said(annotation), fix)


def _conflicts(subject: Subject) -> Iterator[Finding]:
    seen: dict[str, str] = {}
    for pods in subject.on_flex_start:
        for key, value in pods.template.annotations.items():
            if key in SETTINGS and key not in subject.annotations and seen.setdefault(key, value) != value:
                yield CONFLICT.finding(
                    (*pods.path, "metadata", "annotations", key),
                    f"The pod templates give annotation {key} two values, {quoted(seen[key])} and {quoted(value)}.",
                    "Use one, or set it on the job itself.",
                )


def _lead_time(subject: Subject) -> Iterator[Finding]:
    if subject.source != SourceName.QUEUED:
        return
    own, duration = map(subject.setting, (names.LEAD_TIME_ANNOTATION, RUN_DURATION_KEY))
    deadline = subject.deadline.value if subject.deadline else None
    try:
        settings = read_settings({a.key: a.value for a in (own, duration) if a}, subject.policy)
        run = run_duration(settings, deadline, subject.policy)
    except (RejectedError, ValueError):
        return  # Reported as a bad value, of the job or of the policy.
    ends_first = deadline is not None and deadline <= run
    if own:
        if (asked := settings.lead_time_seconds or 0) >= run and (duration or not ends_first):
            yield LEAD_TIME.finding(
                own.path,
                f"{own.key} is {span(asked)}, but the nodes last only {span(run)}, so they would be due for "
                "renewal from the start, for ever.",
                "Set it to the time that the job needs to save its work and get new nodes.",
                certain=bool(duration) or subject.policy_known,
            )
    elif subject.renews and not ends_first:
        wanted, given = subject.policy.recycling.lead_time_seconds, lead_time(settings, run, subject.policy)
        if wanted and given < wanted:
            yield LEAD_TIME.finding(
                duration.path if duration else ("kind",),
                f"The policy's lead time of {span(wanted)} is too long for nodes that last {span(run)}, so this "
                f"job is renewed {span(given)} before they end.",
                f"To choose that time, set {names.LEAD_TIME_ANNOTATION}.",
                certain=False,
            )


def _said(annotation: Annotation) -> str:
    return f"{annotation.key} is {quoted(annotation.value)}."
