"""Detect the nodes that a person or one of the job's pods has named as bad, up to a limit for each job.

The limit is counted on the claim, which tenants cannot write. A name acts only on the job's own nodes.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta

from admission.api import names
from admission.api.causes import Cause
from admission.api.claim import ClaimStatus
from admission.api.core import Pod
from admission.api.health import ReportedNode, Unhealthy
from admission.api.text import counted
from admission.api.times import stamp
from admission.health.issues import Facts, NodeIssue

_DAY = timedelta(days=1)
# A failed pod can stay for days, and its report must not act when the limit next has room.
_REPORT_LIFE = timedelta(hours=1)
_MOST_NAMES, _MOST_RECORDS = 32, 64
NODE_NAME = re.compile(r"[a-z0-9][-a-z0-9.]{0,252}")


def record_reports(
    status: ClaimStatus, pods: Sequence[Pod], annotations: Mapping[str, str], policy: Unhealthy, now: datetime
) -> list[ReportedNode] | None:
    """Return the claim's accepted reports, with as many new ones as the limit allows."""
    known = status.reported_nodes or []
    reports = _new_reports(status, pods, annotations, now)
    accepted = reports and reports[: max(0, policy.max_reports_per_day - len(within_a_day(known, now)))]
    return [*known, *accepted][-_MOST_RECORDS:] if accepted else status.reported_nodes


def reported(facts: Facts) -> Iterator[NodeIssue]:
    accepted = facts.status.reported_nodes or ()
    limit = facts.repair.unhealthy.max_reports_per_day
    at_limit = len(within_a_day(accepted, facts.now)) >= limit
    left_over = _new_reports(facts.status, facts.pods, facts.annotations, facts.now) if at_limit else []
    if not (accepted or left_over):
        return
    own = {node.name for node in facts.nodes}
    for report in accepted:
        if report.node in own and report.pod:
            detail = f"pod {report.pod} ({report.reason})" if report.reason else f"pod {report.pod}"
            yield NodeIssue(report.node, Cause.REPORTED_BY_POD, report.at, detail)
        elif report.node in own:
            yield NodeIssue(report.node, Cause.REPLACE_REQUESTED, report.at)
    for report in left_over:
        if report.node in own:
            since = facts.first_seen(report.node, Cause.REPORT_IGNORED)
            yield NodeIssue(report.node, Cause.REPORT_IGNORED, since, f"{counted(limit, 'such node')} a day")


def named_in(annotations: Mapping[str, str]) -> list[str]:
    words = annotations.get(names.REPLACE_NODES_ANNOTATION, "").split(",", _MOST_NAMES)[:_MOST_NAMES]
    return [name for word in words if NODE_NAME.fullmatch(name := word.strip())]


def within_a_day(reports: Sequence[ReportedNode], now: datetime) -> list[ReportedNode]:
    return [report for report in reports if now - report.at < _DAY]


def _new_reports(
    status: ClaimStatus, pods: Sequence[Pod], annotations: Mapping[str, str], now: datetime
) -> list[ReportedNode]:
    """List the reports that the claim has not accepted: a person's first, and then the pods' in their order."""
    named = named_in(annotations)
    said = sorted(
        (pod.report.at, pod.name, pod.node, pod.report.reason, pod.pod_set)
        for pod in pods
        if pod.report and pod.node and now - pod.report.at < _REPORT_LIFE
    )
    if not (named or said):
        return []
    known = status.reported_nodes or ()
    # A person's word counts after a pod's, since a policy that only warns does not heed the pod.
    by_hand, seen = {report.node for report in known if not report.pod}, {report.node for report in known}
    reports = {node: ReportedNode(node=node, at=stamp(now)) for node in named if node not in by_hand}
    pod_sets = {name for request in status.requests() for name in request.pod_sets}
    for _, pod, node, reason, pod_set in said:
        if pod_set in pod_sets and node not in seen:
            reports.setdefault(node, ReportedNode(node=node, at=stamp(now), pod=pod, reason=reason or None))
    return list(reports.values())
