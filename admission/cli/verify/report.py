"""The report, which is safe to publish. These models are also its JSON."""

import re
from collections import Counter
from collections.abc import Iterator
from importlib.metadata import version

from admission.accelerators.gpus import gpus_per_node
from admission.api.base import Model
from admission.cli.verify.assumptions import CHECKS, UNTESTED, Assumption, Check
from admission.cli.verify.observations import JobSeen, Seen
from admission.cli.verify.plan import Plan, Trial
from admission.cli.verify.verdicts import Result, Verdict, dead_end, still_waiting

_STYLES = {
    Result.PASSED: "green",
    Result.FAILED: "bold red",
    Result.UNSETTLED: "yellow",
    Result.UNTESTED: "dim",
}
_INDENT = " " * 11


class Finding(Model):
    id: str
    result: Result
    assumption: str
    observed: str | None = None
    needed_for: str


class Report(Model):
    flexkeeper: str
    kubernetes: str | None
    accelerator: str | None
    interrupted: bool
    nodes: int
    node_hours: float
    """From when each node was first seen until it had gone."""
    nodes_left: int
    findings: list[Finding]

    @property
    def exit_code(self) -> int:
        results = {finding.result for finding in self.findings}
        return 1 if Result.FAILED in results else 3 if Result.UNSETTLED in results else 0


def trial_of(check: Check, seen: Seen) -> Trial | None:
    return next((trial for trial in check.trials if trial in seen.jobs), None)


def verdict_on(check: Check, seen: Seen) -> Verdict | None:
    trial = trial_of(check, seen)
    if check.trials and trial is None:
        return None
    return check.judge(seen.jobs[trial] if trial else JobSeen(), seen)


def report_of(plan: Plan, seen: Seen, *, interrupted: bool) -> Report:
    nodes = [node for job in seen.jobs.values() for node in job.nodes.values()]
    seconds = sum(((node.gone_at or node.last_seen) - node.first_seen).total_seconds() for node in nodes)
    # A distribution may put anything after the version, and a user anything in a label.
    kubernetes = re.match(r"v\d+\.\d+\.\d+(-gke\.\d+)?", plan.version)
    findings = [
        _finding(check, verdict_on(check, seen) or _undecided(check, plan, seen, interrupted=interrupted))
        for check in CHECKS
    ]
    return Report(
        flexkeeper=version("flexkeeper"),
        kubernetes=kubernetes[0] if kubernetes else None,
        accelerator=plan.accelerator if gpus_per_node(plan.accelerator) else None,
        interrupted=interrupted,
        nodes=len(nodes),
        node_hours=round(seconds / 3600, 2),
        nodes_left=sum(node.gone_at is None for node in nodes),
        findings=[*findings, *(_finding(each, Verdict(Result.UNTESTED, "")) for each in UNTESTED)],
    )


def lines_of(report: Report) -> Iterator[tuple[str, str]]:
    """Each line, and its style."""
    kubernetes, accelerator = (
        report.kubernetes or "of an unknown version",
        report.accelerator or "another GPU",
    )
    yield f"flexkeeper {report.flexkeeper} on Kubernetes {kubernetes}, with {accelerator}", "bold"
    yield "", ""
    for finding in report.findings:
        yield f"{finding.result:<10} {finding.id}: {finding.assumption}", _STYLES[finding.result]
        if finding.observed:
            yield f"{_INDENT}{finding.observed}", ""
        yield f"{_INDENT}Needed for {finding.needed_for}.", "dim"
    counts = Counter(finding.result for finding in report.findings)
    yield "", ""
    yield ", ".join(f"{counts[result]} {result}" for result in Result) + ".", "bold"
    yield f"Nodes: {report.nodes} used for {report.node_hours} node-hours, {report.nodes_left} left.", ""


def _undecided(check: Check, plan: Plan, seen: Seen, *, interrupted: bool) -> Verdict:
    trial = trial_of(check, seen)
    if trial is None and check.trials:
        return Verdict(Result.UNTESTED, plan.skipped[check.trials[0]])
    if trial and (why := dead_end(trial, seen.jobs[trial])):
        return Verdict(Result.UNSETTLED, why)
    if interrupted:
        return Verdict(Result.UNSETTLED, "The run was interrupted.")
    last = still_waiting(seen.jobs[trial]) if trial else "Not everything had gone."
    return Verdict(Result.UNSETTLED, f"The run ended before this showed. {last}")


def _finding(assumption: Assumption, verdict: Verdict) -> Finding:
    return Finding(
        id=assumption.id,
        result=verdict.result,
        assumption=assumption.statement,
        observed=verdict.observed or None,
        needed_for=assumption.needed_for,
    )
