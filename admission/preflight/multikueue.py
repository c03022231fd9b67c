"""Rules for a job that MultiKueue dispatches. Until a worker has won, it has only the job's Workload."""

from collections.abc import Iterator

from admission.api import names
from admission.api.names import SourceName
from admission.api.settings import RUN_DURATION_KEY
from admission.preflight.findings import Finding, Rule, Severity
from admission.preflight.subject import Subject

UNSUPPORTED = Rule(
    "multikueue-unsupported",
    Severity.ERROR,
    "A job that MultiKueue dispatches is not elastic, and its source is not NodeByNode, which would win the race "
    "before it has any node.",
)
SETTING = Rule(
    "multikueue-setting",
    Severity.WARNING,
    "A job that MultiKueue dispatches has a fallback queue, or has on itself a setting that a worker needs before "
    "it has won.",
)
RULES = (UNSUPPORTED, SETTING)

# The others count from the moment that the job is on its worker, and Kueue copies GKE's parameters.
_NEEDED_TO_RACE = (
    names.MAX_WAIT_ANNOTATION,
    names.GROUP_TOPOLOGY_ANNOTATION,
    names.GROUP_INSTANCES_ANNOTATION,
    names.GROUP_MACHINE_ANNOTATION,
)
# They keep a worker from ending the job at its wait limit in a later race, after it has run elsewhere.
_NEEDED_WITH_A_LIMIT = (names.RENEW_ANNOTATION, names.PORTABLE_ANNOTATION)


def check(subject: Subject) -> Iterator[Finding]:
    if subject.dispatched:
        yield from _unsupported(subject)
        yield from settings(subject)


def settings(subject: Subject) -> Iterator[Finding]:
    limited = any(names.MAX_WAIT_ANNOTATION in pods.template.annotations for pods in subject.pod_sets)
    needed = (*_NEEDED_TO_RACE, *(_NEEDED_WITH_A_LIMIT if limited else ()))
    for own in filter(None, map(subject.setting, needed)):
        if all(pods.template.annotations.get(own.key) != own.value for pods in subject.pod_sets):
            yield SETTING.finding(
                own.path,
                f"{own.key} is on the job itself, which MultiKueue sends to a worker only once that has won.",
                "Move it to the pod template's annotations.",
            )
    if queue := subject.setting(names.FALLBACK_QUEUE_ANNOTATION):
        yield SETTING.finding(
            queue.path,
            "A MultiKueue worker cannot move a job to another queue, so the job waits here with no limit of its own.",
            f"Remove {queue.key}. To fall back, give the manager a worker with ordinary nodes.",
        )
    deadline = subject.deadline
    if (
        deadline
        and deadline.path[-1:] == ("activeDeadlineSeconds",)
        and not subject.setting(RUN_DURATION_KEY)
    ):
        yield SETTING.finding(
            deadline.path,
            "A MultiKueue worker asks for nodes before it sees this deadline, so they last as long as its policy says.",
            f"To ask for a shorter run, which is easier to get, set {RUN_DURATION_KEY}.",
        )


def _unsupported(subject: Subject) -> Iterator[Finding]:
    if subject.source == SourceName.NODE_BY_NODE and subject.policy_known and subject.on_flex_start:
        yield UNSUPPORTED.finding(
            ("kind",),
            "Source NodeByNode gets nodes only after admission, so it would win MultiKueue's race with none, and end "
            "the job's wait in every other region.",
            "Ask an admin for source Queued on this worker, or submit the job to it directly.",
        )
    if subject.elastic and any(pods.template.accelerators for pods in subject.pod_sets):
        yield UNSUPPORTED.finding(
            ("metadata", "annotations", names.ELASTIC_ANNOTATION),
            "An elastic job's nodes cannot be passed from one of MultiKueue's copies of its Workload to the next.",
            f"Remove {names.ELASTIC_ANNOTATION}, or submit the job to a worker directly.",
        )
