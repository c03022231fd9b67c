"""The hazard in going back to Kueue's built-in check, and the edits that avoid it. Pure.

The built-in asks for nodes for every job on its flavors that it has not answered, even one that runs.
"""

import json
import shlex
from collections.abc import Iterator, Mapping, Sequence, Set
from copy import deepcopy
from itertools import count

from admission.api.base import Json
from admission.api.names import SourceName
from admission.api.text import counted, listed
from admission.cli.doctor.checks import capacity_checks
from admission.cli.doctor.findings import Finding, Level, finding, unseen
from admission.cli.doctor.setup import Setup, name_of
from admission.demand.templates import ACCELERATOR_PREFIXES
from admission.preflight.queues import CapacityCheck, Queue

_MAX_FLAVORS = 64
"""Of one resource group, in Kueue."""

Coverage = Mapping[str, Set[str]]
"""The flavors of each check."""


def way_back(setup: Setup) -> Iterator[Finding]:
    known = sorted(filter(None, capacity_checks(setup).values()), key=lambda check: check.name)
    theirs = [check for check in known if not check.ours]
    ours = [c for c in known if c.ours and c.policy and c.policy.source is SourceName.QUEUED]
    if not theirs or setup.queues is None:
        return
    if setup.running is None:
        yield unseen("Migration", "list Workloads, to see whether the built-in check asks for running jobs")
        return
    in_use = {name for raw in setup.queues for name in Queue.of(raw).flavors_by_check}
    for raw in setup.queues:
        queue = Queue.of(raw)
        jobs = [job for job in setup.running if job.queue == queue.name]
        for check in theirs:
            asked_for = [job.name for job in jobs if check.name in job.pending_checks]
            if asked_for and check.name in queue.flavors_by_check:
                yield _swapped(raw, check, asked_for, ours)
        for check in ours:
            open_flavors = _open(raw) & _served(check, queue)
            exposed = [job.name for job in jobs if job.flavors & open_flavors]
            able = [other for other in theirs if _can_replace(other, check, queue)]
            if exposed and able:
                other = min(
                    able, key=lambda each: (each.name not in queue.flavors_by_check, each.name in in_use)
                )
                yield finding(
                    "Migration",
                    # A built-in check that no queue uses was kept for going back.
                    Level.OK if other.name in in_use else Level.WARNING,
                    f"Do not swap {check.name} for {other.name} in ClusterQueue {queue.name}: the built-in check "
                    f"would buy nodes again for {counted(len(exposed), 'running job')} ({listed(exposed, 3)}).",
                    f"None is needed. To go back, {_safe_edit(setup, raw, check, other, open_flavors)}",
                )


def _swapped(raw: Json, check: CapacityCheck, jobs: Sequence[str], ours: Sequence[CapacityCheck]) -> Finding:
    queue = Queue.of(raw)
    fix = "Put the earlier check back at once, and go back as docs/admin/migrate.md shows."
    if able := [each for each in ours if _can_replace(each, check, queue)]:
        coverage = dict(queue.flavors_by_check)
        name = min(able, key=lambda each: each.name not in coverage).name
        coverage[name] = coverage.get(name, frozenset()) | coverage.pop(check.name)
        fix = (
            f"Put {name} in its place at once, which cancels its requests, also those of waiting jobs. Then doctor "
            f"prints the safe way back. Run: {_patch(raw, coverage)}"
        )
    return finding(
        "Migration",
        Level.ERROR,
        f"In ClusterQueue {queue.name}, the built-in check {check.name} is asking for nodes for "
        f"{counted(len(jobs), 'job')} that already have theirs ({listed(jobs, 3)}). You will pay for both.",
        fix,
    )


def _manages(check: CapacityCheck, resource: str) -> bool:
    managed = check.policy.managed_resources if check.policy else []
    return not managed or resource in managed


def _served(check: CapacityCheck, queue: Queue) -> set[str]:
    """The flavors for whose resources a check gets nodes."""
    under = queue.flavors_by_check.get(check.name, frozenset()) & queue.flavors.keys()
    resources = {name: [amount.name for amount in queue.flavors[name].resources] for name in under}
    managed = check.policy.managed_resources if check.policy else []
    if managed and all(name.startswith(ACCELERATOR_PREFIXES) for name in managed):
        return {name for name in under if not set(managed).isdisjoint(resources[name])}
    return set(under)


def _can_replace(new: CapacityCheck, old: CapacityCheck, queue: Queue) -> bool:
    """Whether no job that the old one gets nodes for would be admitted without them."""
    if new.policy is None or new.broken or old.policy is None:
        return False
    flavors = (queue.flavors[name] for name in _served(old, queue))
    needed = {amount.name for flavor in flavors for amount in flavor.resources if _manages(old, amount.name)}
    needed = {name for name in needed if name.startswith(ACCELERATOR_PREFIXES)} or needed
    same_class = new.policy.provisioning_class_name == old.policy.provisioning_class_name
    return same_class and bool(needed) and all(_manages(new, name) for name in needed)


def _open(raw: Json) -> set[str]:
    """The flavors that can take a new job."""
    borrows = bool(raw["spec"].get("cohortName"))
    return {
        flavor["name"]
        for group in raw["spec"].get("resourceGroups", ())
        for flavor in group["flavors"]
        for quota in flavor.get("resources", ())
        if str(quota["nominalQuota"]) != "0" or (borrows and str(quota.get("borrowingLimit")) != "0")
    }


def _safe_edit(setup: Setup, raw: Json, ours: CapacityCheck, theirs: CapacityCheck, moved: Set[str]) -> str:
    """Moves the quota to copies of the flavors. No job runs on those, so the built-in can have them."""
    queue, flavors = Queue.of(raw), {name_of(each): each.get("spec") or {} for each in setup.flavors or ()}
    copies = {name: next(c for c in _names_for(name) if c not in flavors) for name in sorted(moved)}
    groups = deepcopy(raw["spec"]["resourceGroups"])
    in_cohort = bool(raw["spec"].get("cohortName"))
    for group in groups:
        group["flavors"] = [each for f in group["flavors"] for each in _split(f, copies, in_cohort=in_cohort)]
    others = {
        n for n, c in capacity_checks(setup).items() if c and n != ours.name
    } & queue.flavors_by_check.keys()
    if (
        any(name not in flavors or flavors[name].get("topologyName") for name in moved)
        or any(queue.flavors_by_check[name] & moved for name in others)
        or any(len(group["flavors"]) > _MAX_FLAVORS for group in groups)
        or (in_cohort and _shared(setup, queue, moved))
    ):
        return (
            f"set stopPolicy: Hold on {queue.name}, and swap the checks only once all of its jobs have ended. "
            "Its cohort, topology or other checks rule out moving its quota to another flavor."
        )
    coverage = {
        name: under | {copies[f] for f in under & moved} for name, under in queue.flavors_by_check.items()
    }
    # A job also has a flavor for its CPUs, and would get both checks if ours stayed on that.
    coverage[ours.name] = frozenset(_served(ours, queue))
    coverage[theirs.name] = coverage.get(theirs.name, frozenset()) | set(copies.values())
    steps = [_copy(name, copy) for name, copy in copies.items()]
    return (
        f"send new jobs to {theirs.name} on a copy of the flavor. Jobs that run or wait stay with {ours.name}, and "
        f"no longer count against the quota. Run: {' && '.join([*steps, _patch(raw, coverage, groups)])}"
    )


def _shared(setup: Setup, queue: Queue, moved: Set[str]) -> bool:
    """Whether the flavors' quota is the cohort's, or another queue could preempt jobs that are left without any."""
    others = (Queue.of(raw) for raw in setup.queues or () if raw["spec"].get("cohortName"))
    return any(other.name != queue.name and moved & other.flavors.keys() for other in others) or any(
        str(amount.nominal_quota) == "0" for name in moved for amount in queue.flavors[name].resources
    )


def _names_for(flavor: str) -> Iterator[str]:
    return (f"{flavor[:240]}-again{n if n > 1 else ''}" for n in count(1))


def _split(flavor: Json, copies: Mapping[str, str], *, in_cohort: bool) -> list[Json]:
    if flavor["name"] not in copies:
        return [flavor]
    nothing = {"nominalQuota": 0} | ({"borrowingLimit": 0} if in_cohort else {})
    closed = [{"name": quota["name"], **nothing} for quota in flavor["resources"]]
    return [flavor | {"name": copies[flavor["name"]]}, flavor | {"resources": closed}]


def _copy(flavor: str, name: str) -> str:
    rename = json.dumps([{"op": "replace", "path": "/metadata", "value": {"name": name}}])
    command = [
        "kubectl",
        "patch",
        "resourceflavor",
        flavor,
        "--dry-run=client",
        "-ojson",
        "--type=json",
        "-p",
        rename,
    ]
    return f"{shlex.join(command)} | kubectl create -f -"


def _patch(raw: Json, coverage: Coverage, groups: list[Json] | None = None) -> str:
    """One write, which fails if the queue has been edited since it was read."""
    every = {
        flavor["name"] for group in groups or raw["spec"]["resourceGroups"] for flavor in group["flavors"]
    }
    listed_in = Queue.of(raw).queue.flavors_under
    rules: list[Json] = [
        {"name": name} | ({"onFlavors": sorted(flavors)} if flavors != every or listed_in(name) else {})
        for name, flavors in coverage.items()
    ]
    steps = [
        {"op": "test", "path": "/metadata/generation", "value": raw["metadata"].get("generation", 0)},
        {"op": "replace", "path": "/spec/admissionChecksStrategy/admissionChecks", "value": rules},
        *([{"op": "replace", "path": "/spec/resourceGroups", "value": groups}] if groups else []),
    ]
    patch = json.dumps(steps, separators=(",", ":"))
    return shlex.join(["kubectl", "patch", "clusterqueue", name_of(raw), "--type=json", "-p", patch])
