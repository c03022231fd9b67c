"""Google's quotas in the region, against our limit and the pools. Pure."""

import json
import shlex
from collections.abc import Iterator, Sequence

from admission.api import names
from admission.api.quota import QuotaSpec
from admission.api.text import counted, listed
from admission.cli.doctor.findings import Finding, Level, finding, unread, unseen
from admission.cli.doctor.pool import Pool
from admission.cli.doctor.project import Project
from admission.cli.doctor.setup import Setup, name_of
from admission.gcp.errors import ComputeError


def resize_requests(setup: Setup, project: Project, pools: Sequence[Pool]) -> Iterator[Finding]:
    region, counts = project.address.region, project.active_requests
    outside = 0
    if isinstance(counts, ComputeError):
        needs = "compute.instanceGroupManagers.list and .get"
        yield unread("Quota", f"How many resize requests are active in {region}", counts, needs)
    else:
        complete = not isinstance(project.groups, ComputeError) and project.groups.complete
        total = sum(counts.values())
        message = f"{region} has {'' if complete else 'at least '}{counted(total, 'active resize request')}"
        if not isinstance(project.cluster, ComputeError):
            outside = total - sum(counts.get(group, 0) for pool in pools for group in pool.groups)
            message += f", {outside} of them outside this cluster"
        yield finding("Quota", Level.OK, f"{message}.{'' if complete else ' A zone did not answer.'}")
    yield _limit(setup, project, outside)


def _limit(setup: Setup, project: Project, outside: int) -> Finding:
    theirs, what = (
        project.request_limit,
        f"Google's limit on {names.RESIZE_QUOTA} in {project.address.region}",
    )
    regional = None if isinstance(project.quotas, ComputeError) else project.quotas.get(names.RESIZE_QUOTA)
    if regional and not isinstance(theirs, int):
        theirs = int(regional.limit)
    if isinstance(theirs, ComputeError):
        return unread("Quota", what, theirs, "serviceusage.quotas.get")
    if theirs is None:
        fix = (
            "Look for it under Quotas in Google's console, and keep the ResizeRequestQuota's limit within it."
        )
        return finding("Quota", Level.UNKNOWN, f"{what} is unknown, as Google does not list it.", fix)
    if theirs < 0:
        return finding("Quota", Level.OK, f"{what} is lifted.")
    if setup.quotas is None:
        return unseen("Quota", f"read our limit, to compare it with Google's {theirs}")
    stored = next((raw for raw in setup.quotas if name_of(raw) == names.QUOTA_NAME), None)
    try:
        spec = QuotaSpec.read((stored or {}).get("spec") or {})
    except ValueError as error:
        return finding(
            "Quota", Level.ERROR, f"The ResizeRequestQuota cannot be read: {error}.", "Correct it."
        )
    ours = f"ours{', less headroom,' if spec.headroom else ''} is {spec.usable}"
    if spec.usable + outside <= theirs or not spec.usable:
        return finding("Quota", Level.OK, f"{what} is {theirs}, and {ours}.")
    left = max(0, theirs - outside)
    # What others hold changes by the hour, so it is left to headroom, and never shuts this cluster out.
    change = {"limit": theirs, "headroom": min(max(spec.headroom, outside), max(0, theirs - 1))}
    if stored:
        patch = json.dumps({"spec": change})
        fix = shlex.join(
            ["kubectl", "patch", "resizerequestquota", names.QUOTA_NAME, "--type=merge", "-p", patch]
        )
    else:
        fix = f"create a ResizeRequestQuota named {names.QUOTA_NAME} with the spec {json.dumps(change)}"
    return finding(
        "Quota",
        Level.WARNING,
        f"{what} is {theirs}{f', of which others leave {left} now' if outside else ''}, but {ours}. Google "
        "refuses the requests beyond that, and each refusal rests a node pool for up to 30 minutes.",
        f"Ask Google for more, or lower ours: {fix}",
    )


def accelerators(project: Project, pools: Sequence[Pool]) -> Iterator[Finding]:
    """Flex-start draws on the preemptible quota. Compute Engine lists it only for some types."""
    by_metric: dict[str, list[Pool]] = {}
    for pool in pools:
        if pool.source in (names.SourceName.QUEUED, names.SourceName.NODE_BY_NODE) and pool.resource:
            by_metric.setdefault(_metric(pool), []).append(pool)
    if isinstance(project.quotas, ComputeError):
        if by_metric:
            yield unread("Quota", "The quota for accelerators", project.quotas, "compute.regions.get")
        return
    unlisted = []
    for metric, users in by_metric.items():
        if (quota := project.quotas.get(metric)) is None:
            unlisted += [pool.name for pool in users]
            continue
        message = f"{metric} has {quota.usage:g} of {quota.limit:g} in use."
        short = [p.name for p in users if p.gpu and 0 <= quota.limit < quota.usage + p.gpu.accelerator_count]
        if short:
            message += f" That leaves no node for {listed(short)}, and a request without quota stays queued."
            yield finding("Quota", Level.WARNING, message, "Ask for more under Quotas in Google's console.")
        else:
            yield finding("Quota", Level.OK, message)
    if unlisted:
        message = f"Compute Engine lists no preemptible quota for the accelerators of {listed(unlisted)}."
        yield finding("Quota", Level.UNKNOWN, message, "Look for it under Quotas in Google's console.")


def _metric(pool: Pool) -> str:
    if not pool.gpu:
        return ""
    model = pool.gpu.accelerator_type.replace("tesla-", "").replace("h100-80gb", "h100")
    return f"PREEMPTIBLE_{model.upper().replace('-', '_')}_GPUS"
