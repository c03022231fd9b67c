"""Work out whose node it is, and how it is replaced or why it cannot be. Pure."""

from collections.abc import Sequence
from datetime import datetime

from admission.api import names
from admission.api.claim import CapacityClaim
from admission.api.core import Pod
from admission.api.health import Unhealthy
from admission.api.text import counted, listed, quoted
from admission.api.unlabelled import UnlabelledPod
from admission.api.workload import Workload
from admission.cli.common.changes import Plan, annotation, job_of
from admission.cli.common.job.details import READABLE, JobDetails, Target
from admission.errors import InputError, UserError
from admission.health.requested import NODE_NAME, named_in, within_a_day
from admission.jobs.registry import kind_of
from admission.sources.registry import SOURCES

_MOST_WAITING = 16


def node_name(typed: str) -> str:
    name = typed.removeprefix("node/").removeprefix("nodes/")
    if not NODE_NAME.fullmatch(name):
        raise InputError(f"{quoted(typed)} is no node's name. To see a job's nodes: kubectl get pods -o wide")
    return name


def job_on(node: str, namespace: str, pods: Sequence[Pod], claims: Sequence[CapacityClaim]) -> Target:
    """Name the job whose present nodes include this one. `pods` are those on the node."""
    found = sorted({_target_of(claim) for claim in claims if _has(claim, node, pods)}, key=str)
    if not found:
        raise UserError(
            f"no job with nodes from flexkeeper has a pod on node {node} in namespace {namespace}. "
            "Check the name, or give -n. For a node without pods, such as a spare, give --job."
        )
    if len(found) > 1:
        raise UserError(f"node {node} has pods of {listed(list(map(str, found)))}. Choose one with --job.")
    return found[0]


def plan_replace(node: str, details: JobDetails, now: datetime) -> Plan:
    target, workload = details.target, details.workload
    held = [
        claim.status for claim in details.claims if claim.status.capacity and claim.status.capacity.began_at
    ]
    if not (workload and held):
        raise UserError(
            f"{target} has no nodes from flexkeeper. See flexkeeper explain {target} -n {details.namespace}"
        )
    if why := kind_of(workload.owner).why_not_restartable:
        raise UserError(f"{target} cannot be moved to another node. {why}")
    sources = [capacity.terms.source for status in held for capacity in status.capacities()]
    if not any(SOURCES[source].replacer.replaces_nodes for source in sources):
        raise UserError(
            f"under source {sources[0]}, flexkeeper does not choose the nodes of {target}. "
            f"Ask an admin to run: kubectl drain {node} --ignore-daemonsets"
        )
    reports = [report for status in held for report in status.reported_nodes or ()]
    by_hand = {report.node for report in reports if not report.pod}
    if any(node in (request.abandoned or ()) for status in held for request in status.requests()):
        return Plan([], [f"{target} has given up node {node} already."])

    annotations = _annotations(details, workload)
    waiting = [name for name in named_in(annotations) if name not in by_hand and name != node]
    value = ",".join([*waiting[-_MOST_WAITING:], node])
    write = annotation(details, workload, names.REPLACE_NODES_ANNOTATION, value)
    annotate = f"kubectl annotate {write.resource.kind.lower()}/{write.name} -n {details.namespace}"
    renews = annotations.get(names.RENEW_ANNOTATION, "").strip().lower() == "true"
    if not (renews or any(capacity.renewing for status in held for capacity in status.capacities())):
        raise UserError(
            f"{target} is not set to renew, so flexkeeper does not restart it. If it resumes from a checkpoint, "
            f"first run: {annotate} --overwrite {names.RENEW_ANNOTATION}=true"
        )
    if node in by_hand:
        return Plan([], [f"The replacement of node {node} has been asked for already."])

    effects = [
        f"{target} gives up node {node} for good, if it is one of its own. If a pod is on it, the job is stopped "
        "without notice, keeps its other nodes, and starts again on a spare or when a new node has come."
    ]
    used, usual = len(within_a_day(reports, now)) + len(waiting), Unhealthy().max_reports_per_day
    if not used:
        return Plan([write], effects)
    effects.append(
        f"{counted(used, 'other node')} of the job {'was' if used == 1 else 'were'} named as bad within a day. "
        f"Past the policy's limit, which is {usual} by default, this one waits its turn."
    )
    return Plan([write], effects, f"{annotate} {names.REPLACE_NODES_ANNOTATION}-" if used >= usual else None)


def _belongs_to(claim: CapacityClaim, pod: Pod) -> bool:
    workload, job = claim.spec.workload, claim.spec.job
    if isinstance(pod, UnlabelledPod):
        return pod.workload_name == workload.name
    return pod.workload_uid in (workload.uid, job and job.uid)  # An elastic job's pods have the job's UID.


def _has(claim: CapacityClaim, node: str, pods: Sequence[Pod]) -> bool:
    status = claim.status
    if not (status.capacity and (began := status.capacity.began_at)):
        return False
    # Failed pods stay, also on nodes that the job has left.
    pod_sets = {name for request in status.capacity.requests for name in request.pod_sets}
    own = (pod for pod in pods if _belongs_to(claim, pod) and pod.pod_set in pod_sets)
    return (
        any(not pod.ended or (pod.created_at or began) >= began for pod in own)
        or any(issue.node == node for issue in status.node_issues or ())
        or any(
            crash.node == node and crash.at >= began
            for crash in (status.crashes.recent if status.crashes else ())
        )
    )


def _target_of(claim: CapacityClaim) -> Target:
    job = claim.spec.job
    if job and job.kind.lower() in READABLE:
        return Target(job.kind.lower(), job.name)
    return Target("workload", claim.spec.workload.name)


def _annotations(details: JobDetails, workload: Workload) -> dict[str, str]:
    found = job_of(details, workload)
    return workload.metadata.annotations | (found[1]["metadata"].get("annotations", {}) if found else {})
