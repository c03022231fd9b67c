"""Rules for how a job meets the end of its nodes, the loss of one, and a long wait."""

from collections.abc import Iterator, Sequence

from admission.api import names
from admission.api.capacity import Need
from admission.api.divisible import divisible
from admission.api.failure_policy import Fatal
from admission.api.names import SourceName
from admission.api.policy import OverrunAction
from admission.api.settings import RUN_DURATION_KEY
from admission.api.text import quoted, span
from admission.demand.settings import JobSettings, may_restart, run_duration
from admission.preflight.findings import Finding, Rule, Severity
from admission.preflight.slices import SliceUse
from admission.preflight.subject import UNRENEWABLE_KINDS, Number, PodSet, Subject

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
    "A job that renews fails for good with its first lost node, before that can be replaced: its `backoffLimit`, "
    "`podFailurePolicy` and JobSet's `failurePolicy` do not allow for the lost pod, or for the others then exiting "
    "with 1.",
)
SPARES = Rule(
    "spare-nodes",
    Severity.WARNING,
    "A job asks for spare nodes that cannot help it: on a multi-host TPU slice, on GB200 or GB300, with a required "
    "topology other than a zone or a node pool, for a Pod or a Deployment, or from a source other than Queued.",
)
FALLBACK = Rule(
    "fallback-queue",
    Severity.ERROR,
    "A job with a fallback queue is a Job or a JobSet, and it or its policy has a wait limit. A warning if `lint` "
    "does not know the policy, or the job is in that queue already.",
)
RULES = (OUTLASTS, OTHER_DEADLINE, NEVER_RENEWED, BACKOFF, SPARES, FALLBACK)

_MOVABLE_KINDS = ("Job", "CronJob", "JobSet", "PathwaysJob")


def check(subject: Subject, uses: Sequence[SliceUse]) -> Iterator[Finding]:
    yield from _fallback(subject)
    yield from _spares(subject, uses)
    settings = subject.settings
    if settings is None or subject.source != SourceName.QUEUED or not subject.on_flex_start:
        return
    if subject.renews:
        yield from _backoff(subject)
        return
    if subject.kind in UNRENEWABLE_KINDS and may_restart(settings, subject.policy):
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
    most = subject.policy.recycling.max_renewals
    if most is not None and subject.renewals >= most:
        advice.append(
            f"The policy's recycling.maxRenewals of {most} forbids fresh nodes, so ask an admin to raise it."
        )
    elif subject.kind not in UNRENEWABLE_KINDS:
        advice.append(
            f'A job that resumes from a checkpoint can get fresh nodes with {names.RENEW_ANNOTATION}: "true".'
        )
    return " ".join(advice) or "Run it as a Job that renews, or make it end sooner."


def _backoff(subject: Subject) -> Iterator[Finding]:
    has_peers = sum(pods.count or 0 for pods in subject.on_flex_start) > 1
    for pods in subject.on_flex_start:
        if pods.job.fatal is Fatal.LOST_POD:
            how, forgiven = "", "Ignore the condition DisruptionTarget in a podFailurePolicy, and raise"
        elif pods.job.fatal is Fatal.CRASH and has_peers:
            how, forgiven = (
                ", if the other pods then exit with 1",
                "Let no podFailurePolicy rule end it on exit code 1, and raise",
            )
        else:
            continue
        yield BACKOFF.finding(
            pods.beside_template("backoffLimit"),
            f"{quoted(pods.name)} renews, but one lost node fails it for good before that node can be replaced{how}.",
            "Let the JobSet restart it, with failurePolicy.maxRestarts and no FailJobSet rule for this failure."
            if subject.kind == "JobSet" or "replicatedJobs" in pods.path
            else f"{forgiven} backoffLimit to many times the number of pods, as it counts each one that fails.",
        )


def _spares(subject: Subject, uses: Sequence[SliceUse]) -> Iterator[Finding]:
    spares = subject.setting(names.SPARE_NODES_ANNOTATION)
    if spares is None or not spares.value.strip(" +0"):
        return
    needs = (_need_of(pods, uses) for pods in subject.on_flex_start)
    if whole := next((need for need in needs if not divisible(need)), None):
        nodes = (
            f"A {whole.topology} slice is"
            if whole.topology
            else "Nodes that must share a topology domain are"
            if whole.compact
            else f"A set of {whole.accelerator} nodes is"
        )
        message = f"{nodes} replaced as a whole, so no spare node is bought for {quoted(whole.pod_sets[0])}."
    elif subject.kind in UNRENEWABLE_KINDS:
        message = f"A {subject.kind} is never moved to another node, so it gets no spare."
    elif subject.source not in (SourceName.QUEUED, None):
        message = f"Source {subject.source} keeps no spare nodes."
    else:
        return
    yield SPARES.finding(spares.path, message, f"Remove {spares.key}.")


def _need_of(pods: PodSet, uses: Sequence[SliceUse]) -> Need:
    return Need(
        pod_sets=[pods.name],
        count=pods.count or 0,
        accelerator=pods.template.accelerator,
        slots=0,
        topology=next((str(use.topology) for use in uses if use.pods is pods and use.hosts > 1), None),
        compact=pods.compact,
    )


def _fallback(subject: Subject) -> Iterator[Finding]:
    queue = subject.setting(names.FALLBACK_QUEUE_ANNOTATION)
    if queue is None or subject.dispatched:
        return
    certain = subject.policy_known and bool(subject.selection.with_nodes)
    if subject.kind not in (None, *_MOVABLE_KINDS):
        message = f"A {subject.kind} has a fallback queue, but only a Job or a JobSet can change queue."
        fix, certain = f"Remove {queue.key}.", certain or bool(subject.on_flex_start)
    elif queue.value == subject.queue:
        message = f"The job is in queue {quoted(queue.value)} already."
        fix, certain = "Name another LocalQueue.", False
    elif not (subject.setting(names.MAX_WAIT_ANNOTATION) or subject.policy.wait_limit_seconds):
        message = f"The job has no deadline after which to move to {quoted(queue.value)}."
        unless = "" if subject.policy_known else ", unless the queue's policy has waitLimitSeconds"
        fix = f"Set {names.MAX_WAIT_ANNOTATION}{unless}."
    else:
        return
    yield FALLBACK.finding(queue.path, message, fix, certain=certain)
