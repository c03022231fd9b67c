"""Judges a run by its outcomes. It sees only plain records, and imports none of the rules.

Each allowance is one that the policy states, or a time in which the world made the right thing impossible.
"""

from collections import Counter

from tests.fleet.checks import keeping, money, moving, places, progress, reuse, safety, truth
from tests.fleet.history import ENTITLED, Finding, History, without
from tests.fleet.records import HOUR

CHECKS = [
    check
    for module in (safety, progress, keeping, places, moving, money, truth, reuse)
    for check in module.CHECKS
]


def judge(run):
    findings = [Finding("crash", "", run.end, run.crash)] if run.crash else []
    for history in _histories(run):
        findings += [finding for check in CHECKS for finding in check(history)]
    return sorted(findings, key=lambda finding: finding.at)


def losses(run):
    """What was lost on the way, whether or not it could be helped."""
    lost = Counter()
    for history in _histories(run):
        job = history.job
        idle = history.spans(lambda frame: frame.state in ENTITLED and not frame.training)
        stopped = without(idle, [(0, history.started)])
        used = {node.name for frame in job.frames if frame.training for node in frame.nodes if node.pod}
        lost["jobs"] += 1
        lost["hours trained"] += sum(end - start for start, end in history.runs) / HOUR
        lost["hours stopped"] += sum(end - start for start, end in stopped) / HOUR
        lost["of them with enough good nodes"] += (
            sum(b - a for a, b in keeping.idle_with_enough(history)) / HOUR
        )
        lost["restarts"] += len(history.stops)
        lost["requests"] += len(history.requests)
        lost["nodes bought"] += len(job.nodes.keys() - {each.node.name for each in job.takings})
        lost["of them never trained on"] += len(job.nodes.keys() - used)
        lost["nodes reused"] += len(job.takings)
    return lost


def _histories(run):
    return [History(run, job) for job in run.jobs.values() if job.frames]
