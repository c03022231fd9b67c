"""Rules for the values of the annotations by which a job's author speaks to GKE and to us."""

from collections.abc import Iterator

from admission.api import names
from admission.api.names import SourceName
from admission.api.settings import RUN_DURATION_KEY, SETTINGS
from admission.api.text import quoted, span
from admission.demand.errors import RejectedError
from admission.demand.settings import read_settings, run_duration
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
    "`ValidUntilSeconds`, `lead-time-seconds` and `max-wait-seconds` are whole seconds, `spare-nodes` is within "
    "the policy's cap, `fallback-queue` is a name, `capacitySearchStrategy` is `OBTAINABILITY`, and `renew` is "
    "`true` or `false`.",
)
CONFLICT = Rule(
    "annotation-conflict",
    Severity.ERROR,
    "Two pod templates give one setting different values, and the job itself gives none.",
)
LEAD_TIME = Rule(
    "lead-time",
    Severity.ERROR,
    "The job's lead time is shorter than its run duration. A warning where the job leaves that to the policy.",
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
    lead = subject.setting(names.LEAD_TIME_ANNOTATION)
    if lead is None or subject.source != SourceName.QUEUED:
        return
    given = {a.key: a.value for a in (lead, subject.setting(RUN_DURATION_KEY)) if a}
    deadline = subject.deadline.value if subject.deadline else None
    try:
        settings = read_settings(given, subject.policy)
        run = run_duration(settings, deadline, subject.policy)
    except (RejectedError, ValueError):
        return  # Reported as a bad value, of the job or of the policy.
    sized_to_end_first = deadline is not None and deadline <= run and RUN_DURATION_KEY not in given
    if (settings.lead_time_seconds or 0) >= run and not sized_to_end_first:
        yield LEAD_TIME.finding(
            lead.path,
            f"A lead time of {span(settings.lead_time_seconds or 0)} is not shorter than the run of {span(run)}.",
            "Set it to the time that the job needs to save its work and get new nodes.",
            certain=RUN_DURATION_KEY in given,
        )


def _said(annotation: Annotation) -> str:
    return f"{annotation.key} is {quoted(annotation.value)}."
