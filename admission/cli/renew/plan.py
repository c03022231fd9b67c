"""How one job is moved to fresh nodes, or why it cannot be. Pure."""

from datetime import datetime

from admission.api import names
from admission.api.capacity import Capacity
from admission.api.claim import CapacityClaim
from admission.api.phases import WITH_NODES
from admission.api.text import counted, moment
from admission.cli.common.changes import Plan, annotation
from admission.cli.common.forecast import classes_of, forecast_for
from admission.cli.common.job.details import JobDetails
from admission.cli.common.job.verdicts import verdict_of
from admission.errors import UserError
from admission.jobs.registry import kind_of
from admission.sources.registry import SOURCES


def plan_renew(details: JobDetails, now: datetime) -> Plan:
    workload = details.workload
    if workload and workload.holds_quota:
        for claim in details.claims:
            if claim.status.successor or claim.status.handover:
                return Plan(
                    [], [f"{details.target} is being moved to fresh nodes already.", claim.status.message]
                )
    if not (workload and workload.admitted):
        raise UserError(
            f"{details.target} is not running, so it has no nodes to renew. Its state is "
            f"{verdict_of(details, now).state}. See flexkeeper explain {details.target} -n {details.namespace}"
        )
    if why := kind_of(workload.owner).why_not_restartable:
        raise UserError(f"{details.target} cannot be renewed. {why}")
    claim, capacity, end = _soonest_to_end(details)
    most = claim.status.max_renewals
    if most is not None and claim.status.renewals >= most:
        raise UserError(
            f"{details.target} has had {counted(claim.status.renewals, 'renewal')}, and the policy allows {most} "
            "(recycling.maxRenewals). Ask an admin to raise that, or submit the job again."
        )
    # The request that the job was given first outlasts any that makes up for a node.
    request = min(capacity.requests, key=lambda each: (bool(each.lost), bool(each.cause)))
    write = annotation(details, workload, names.RENEW_REQUEST_ANNOTATION, request.name or "")

    effects = [
        f"flexkeeper asks for {claim.status.asked or 'fresh nodes'}, ahead of new jobs. The job runs on meanwhile."
    ]
    classes = classes_of(capacity, details.namespace, details.visible, awaited=False)
    if estimate := forecast_for(classes, details.visible.history.estimates(now)):
        effects.append(f"Recent waits in Google's queue: {estimate.brief} ({estimate.basis}).")
    effects.append(
        "When they come, its pods get notice and are stopped, and it starts again on them. If none have come "
        f"by the end of its nodes at {moment(end)}, it is stopped just before, and waits."
    )
    if not capacity.renewing:
        effects.append(
            "This job is not set to renew. Unless it resumes from a checkpoint, its work so far is lost."
        )
    if most is not None:
        effects.append(f"This is renewal {claim.status.renewals + 1} of the {most} that the policy allows.")
    annotated = f"{write.resource.kind.lower()}/{write.name} -n {details.namespace}"
    return Plan([write], effects, f"kubectl annotate {annotated} {names.RENEW_REQUEST_ANNOTATION}-")


def _soonest_to_end(details: JobDetails) -> tuple[CapacityClaim, Capacity, datetime]:
    held = [
        (claim, capacity)
        for claim in details.claims
        if claim.status.phase in WITH_NODES and (capacity := claim.status.capacity) and capacity.requests
    ]
    if not held:
        raise UserError(f"{details.target} has no nodes from flexkeeper, so flexkeeper cannot renew them.")
    renewable = [
        (claim, capacity, end)
        for claim, capacity in held
        if (source := SOURCES[capacity.terms.source]).replacer.may_renew
        and (end := source.replacer.end_of(capacity))
    ]
    if not renewable:
        raise UserError(
            f"the capacity of {details.target} (source {held[0][1].terms.source}) has no end at which flexkeeper "
            "would renew it. To get other nodes, delete the job and submit it again."
        )
    return min(renewable, key=lambda each: each[2])
