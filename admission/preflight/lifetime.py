"""Rules for how a job meets the end of its nodes, the loss of one, and a long wait."""

from collections.abc import Iterator, Sequence

from admission.api import names
from admission.api.names import SourceName
from admission.api.policy import OverrunAction
from admission.api.settings import RUN_DURATION_KEY
from admission.api.text import quoted, span
from admission.demand.settings import JobSettings, renews, run_duration
from admission.preflight.findings import Finding, Rule, Severity
from admission.preflight.slices import SliceUse
from admission.preflight.subject import Number, Subject

OUTLASTS = Rule(
    "outlasts-nodes",
    Severity.ERROR,
    "A job that does not renew has an `activeDeadlineSeconds` or a maximum execution time longer than its nodes' "
    "life. A warning unless the policy's `onOverrun` is `Reject`.",
)
OTHER_DEADLINE = Rule(
    "deadline-unused",
    Severity.WARNING,
    "An `activeDeadlineSeconds` that is not a Job's own, such as a pod template's, does not size the run. Reported "
    "when it is longer than the nodes' life, or much shorter than the policy's default.",
)
NEVER_RENEWED = Rule(
    "never-renewed",
    Severity.WARNING,
    "A bare Pod, a pod group or a Deployment asks to be renewed. Its pods are warned of their nodes' end, but not "
    "renewed, as Kueue would delete them together with their Workload.",
)
BACKOFF = Rule(
    "renew-backoff-limit",
    Severity.WARNING,
    "A job that renews fails for good with its first lost pod, before its node can be replaced: `backoffLimit` is "
    "0, and neither a `podFailurePolicy` nor a JobSet's `failurePolicy` forgives the loss.",
)
SPARES = Rule(
    "spare-nodes",
    Severity.WARNING,
    "A job asks for spare nodes that cannot help it: on a multi-host TPU slice, for a Pod or a Deployment, or "
    "from a source other than Queued.",
)
FALLBACK = Rule(
    "fallback-queue",
    Severity.ERROR,
    "The gate rejects a fallback queue on a kind other than Job or JobSet. A warning for a job that has no wait "
    "limit of its own, or is in that queue already.",
)
RULES = (OUTLASTS, OTHER_DEADLINE, NEVER_RENEWED, BACKOFF, SPARES, FALLBACK)

_MOVABLE_KINDS = ("Job", "CronJob", "JobSet", "PathwaysJob")
_UNRENEWABLE_KINDS = ("Pod", "Deployment")


def check(subject: Subject, uses: Sequence[SliceUse]) -> Iterator[Finding]:
    yield from _fallback(subject)
    yield from _spares(subject, uses)
    settings = subject.settings
    if settings is None or subject.source != SourceName.QUEUED or not subject.on_flex_start:
        return
    if renews(settings, 0, subject.policy):
        if subject.kind not in _UNRENEWABLE_KINDS:
            yield from _backoff(subject)
            return
        yield _never_renewed(subject)
    if subject.deadline:
        yield from _outlasts(subject, settings, subject.deadline)
    else:
        yield from _other_deadline(subject, settings)


def _never_renewed(subject: Subject) -> Finding:
    asked = subject.setting(names.RENEW_ANNOTATION)
    what = "A bare Pod or a pod group" if subject.kind == "Pod" else "A Deployment's pod"
    return NEVER_RENEWED.finding(
        asked.path if asked else ("kind",),
        f"{what} is warned before its nodes end, but is never renewed.",
        "To move to fresh nodes, run it as a Job, a JobSet or a StatefulSet. "
        f'Otherwise set {names.RENEW_ANNOTATION}: "false".',
    )


def _outlasts(subject: Subject, settings: JobSettings, deadline: Number) -> Iterator[Finding]:
    run = run_duration(settings, deadline.value, subject.policy)
    if run < deadline.value:
        yield OUTLASTS.finding(
            deadline.path,
            f"The job may run for {span(deadline.value)}, but its nodes last only {span(run)}.",
            _to_last(deadline.value, subject),
            certain=subject.policy.recycling.on_overrun is OverrunAction.REJECT,
        )


def _other_deadline(subject: Subject, settings: JobSettings) -> Iterator[Finding]:
    of_pods = (
        Number(seconds, pods.in_spec("activeDeadlineSeconds"))
        for pods in subject.on_flex_start
        if type(seconds := pods.template.spec.get("activeDeadlineSeconds")) is int and seconds > 0
    )
    longest = max([*subject.other_deadlines, *of_pods], key=lambda deadline: deadline.value, default=None)
    if longest is None:
        return
    seconds, path = longest
    run, enough = (run_duration(settings, limit, subject.policy) for limit in (None, seconds))
    if run < seconds:
        message = f"This deadline is {span(seconds)}, but the job's nodes last only {span(run)}."
        yield OTHER_DEADLINE.finding(path, message, _to_last(seconds, subject))
    elif 2 * enough <= run:
        yield OTHER_DEADLINE.finding(
            path,
            f"This deadline is {span(seconds)}, but only a Job's own spec.activeDeadlineSeconds sizes the run. "
            f"The job asks for nodes for {span(run)}, which are harder to get.",
            f'If the whole job ends in that time, retries included, set {RUN_DURATION_KEY}: "{enough}".',
        )


def _to_last(seconds: int, subject: Subject) -> str:
    advice = []
    if seconds <= subject.policy.run_duration.max_seconds:
        enough = run_duration(JobSettings(), seconds, subject.policy)
        advice.append(f'Set {RUN_DURATION_KEY} to "{enough}".')
    if subject.kind not in _UNRENEWABLE_KINDS:
        advice.append(
            f'A job that resumes from a checkpoint can get fresh nodes with {names.RENEW_ANNOTATION}: "true".'
        )
    return " ".join(advice) or "Run it as a Job that renews, or make it end sooner."


def _backoff(subject: Subject) -> Iterator[Finding]:
    for pods in subject.on_flex_start:
        if pods.job.fails_with_a_pod:
            in_jobset = "replicatedJobs" in pods.path
            yield BACKOFF.finding(
                pods.beside_template("backoffLimit"),
                f"{quoted(pods.name)} renews, but one lost node fails it for good before that node can be replaced.",
                "Let the JobSet restart it, with failurePolicy.maxRestarts and no FailJobSet rule for this failure."
                if in_jobset
                else "Raise backoffLimit, as the other pods may fail too, or add a podFailurePolicy that ignores "
                "the condition DisruptionTarget.",
            )


def _spares(subject: Subject, uses: Sequence[SliceUse]) -> Iterator[Finding]:
    spares = subject.setting(names.SPARE_NODES_ANNOTATION)
    if spares is None or not spares.value.strip(" +0"):
        return
    sliced = next((use for use in uses if use.hosts > 1), None)
    if sliced:
        message = f"A {sliced.topology} slice is replaced as a whole, so it cannot have a spare node."
    elif subject.kind in _UNRENEWABLE_KINDS:
        message = f"A {subject.kind} is never moved to another node, so it gets no spare."
    elif subject.source not in (SourceName.QUEUED, None):
        message = f"Source {subject.source} keeps no spare nodes."
    else:
        return
    yield SPARES.finding(spares.path, message, f"Remove {spares.key}.")


def _fallback(subject: Subject) -> Iterator[Finding]:
    queue = subject.setting(names.FALLBACK_QUEUE_ANNOTATION)
    if queue is None:
        return
    immovable = subject.kind not in (None, *_MOVABLE_KINDS)
    if immovable:
        message = f"Only a Job or a JobSet can be moved to another queue, and this kind is {subject.kind}."
        fix = f"Remove {queue.key}."
    elif queue.value == subject.queue:
        message, fix = f"The job is in queue {quoted(queue.value)} already.", "Name another LocalQueue."
    elif not (subject.setting(names.MAX_WAIT_ANNOTATION) or subject.policy.wait_limit_seconds):
        message = (
            f"The job has no wait limit after which to move to {quoted(queue.value)}, so the gate rejects it."
        )
        fix = f"Set {names.MAX_WAIT_ANNOTATION}, unless the queue's policy has waitLimitSeconds."
    else:
        return
    yield FALLBACK.finding(queue.path, message, fix, certain=immovable and bool(subject.on_flex_start))
