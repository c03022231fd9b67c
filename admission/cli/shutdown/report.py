"""Says what a shutdown released, and what is still billed. The models are also its JSON. Pure."""

import shlex
from collections.abc import Iterator, Mapping
from itertools import groupby

from admission.api.base import Model
from admission.api.groups import GroupLease
from admission.api.text import counted, listed, moment, sentence
from admission.api.tracked import Tracked
from admission.cli.shutdown.plan import BusyNodes, Plan


class Item(Model):
    kind: str
    name: str
    job: str | None = None
    detail: str | None = None


class Report(Model):
    dry_run: bool
    released: list[Item]
    failed: list[Item]
    kept: list[Item]
    waiting: list[str]
    """Jobs that nothing will admit now."""
    unreadable: list[str]


def report_of(plan: Plan, failures: Mapping[str, str] | None) -> Report:
    """`failures` is None for a dry run."""

    def job_of(tracked: Tracked) -> str | None:
        return plan.jobs.get(tracked.workload_uid)

    released, failed = [], []

    def record(uid: str, item: Item, remedy: str = "", *, billed: bool = True) -> None:
        if failures and uid in failures:
            failed.append(item.model_copy(update={"detail": f"{sentence(failures[uid])} {remedy}".strip()}))
        elif billed:
            released.append(item)

    for request in plan.requests:
        metadata = request.metadata
        job = plan.jobs.get(metadata.controller.uid) if metadata.controller else None
        name = f"{metadata.namespace}/{metadata.name}"
        record(metadata.uid, Item(kind="ProvisioningRequest", name=name, job=job))
    for one in plan.nodes:
        job = plan.jobs.get(one.node.marks.claim_uid) if one.node.marks else None
        record(one.node.uid, Item(kind="Node", name=one.node.name, job=job), billed=one.hold and one.idle)
    for found in plan.idle_slices:
        record(found.metadata.uid, Item(kind="Slice", name=found.metadata.name, job=job_of(found)))
    for lease in plan.idle_groups:
        item = Item(kind="InstanceGroup", name=lease.path, job=job_of(lease))
        lease_name = shlex.join(["-n", lease.metadata.namespace, "delete", "lease", lease.metadata.name])
        remedy = f"If the group exists, run: {_resize(lease)} Then run: kubectl {lease_name}"
        record(lease.metadata.uid, item, remedy, billed=lease.begun)

    afterwards = "It is billed after its job ends, until you run:"
    kept = [item for busy in plan.busy_nodes for item in _nodes(busy)]
    kept += [
        Item(
            kind="Slice",
            name=found.metadata.name,
            job=job_of(found),
            detail=f"After its job ends, run: kubectl delete slices.accelerator.gke.io {found.metadata.name}",
        )
        for found in plan.busy_slices
    ]
    kept += [
        Item(
            kind="InstanceGroup", name=lease.path, job=job_of(lease), detail=f"{afterwards} {_resize(lease)}"
        )
        for lease in plan.busy_groups
    ]
    return Report(
        dry_run=failures is None,
        released=released,
        failed=failed,
        kept=kept,
        waiting=list(plan.waiting),
        unreadable=list(plan.unreadable),
    )


def _nodes(busy: BusyNodes) -> Iterator[Item]:
    detail = f"The first ends at {moment(busy.ends_at)}, and nothing will renew it." if busy.ends_at else None
    return (Item(kind="Node", name=name, job=busy.job, detail=detail) for name in busy.names)


def _resize(lease: GroupLease) -> str:
    match lease.path.split("/"):
        case [_, project, scope, location, _, name]:
            where = "--region" if scope == "regions" else "--zone"
            words = [name, "--size", "0", where, location, "--project", project]
        case _:
            words = [lease.path, "--size", "0"]
    return f"gcloud compute instance-groups managed resize {shlex.join(words)}"


def lines_of(report: Report) -> Iterator[str]:
    if report.dry_run:
        yield "Dry run: nothing was changed."
    else:
        yield "The controller is stopped. Scale its Deployment up, or install it again, to start it."
    if not (report.released or report.failed):
        yield "Nothing was idle."
    for heading, items in (
        ("Would release:" if report.dry_run else "Released:", report.released),
        ("Could not release:", report.failed),
        ("Kept, as jobs run on them:", report.kept),
    ):
        if items:
            yield from ("", heading)
        rows = sorted(items, key=lambda item: (item.job or "", item.kind))
        for (job, kind, detail), alike in groupby(rows, lambda item: (item.job, item.kind, item.detail)):
            found = [item.name for item in alike]
            what = (
                f"{kind} {found[0]}" if len(found) == 1 else f"{counted(len(found), kind)}: {listed(found)}"
            )
            yield f"  {job or 'no job'}  {what}"
            if detail:
                yield f"    {detail}"
    if report.waiting:
        yield ""
        yield f"Still waiting for flexkeeper's check: {listed(report.waiting, 20)}."
        yield "Delete such jobs, or move them to another queue."
    for problem in report.unreadable:
        yield f"{sentence(problem)} Check by hand what it holds."
