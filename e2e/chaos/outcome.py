"""The state that a run ends in, with all that may differ between two clean runs taken out."""

import asyncio
import json
import re
from collections import Counter
from itertools import groupby

from admission.kube import resources as r
from e2e.support.invariants import CLAIM_UID
from e2e.support.jobs import CONSUME
from e2e.support.world import check_of, evictions_of, is_true, name_of

_VOLATILE = [
    (re.compile(pattern), mask)
    for pattern, mask in {
        r"\d{4}-\d\d-\d\dT[\d:.]+(Z|\+00:00)": "<time>",
        r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}": "<uid>",
        # A request's name keeps its last part, which counts the attempts.
        r"(job|jobset|statefulset)-train-[0-9a-f]{5}(-[0-9a-f]{10})?": "<name>",
        r"\b[0-9a-f]{8,}\b": "<digest>",
    }.items()
]
# Digests of times and UIDs, and which of several equal pools, zones, nodes or partitions was chosen.
_ARBITRARY = {"reservation", "placement", "nodeLabel", "pool", "zone", "assets", "within", "abandoned"}
_ARBITRARY |= {"autoscaling.gke.io/provisioning-request"}  # The same as nodeLabel.
_ARBITRARY |= {"usage"}  # Sums of times.


def is_leaving(pod):
    return "deletionTimestamp" in pod["metadata"]


def _masked(value):
    if isinstance(value, dict):
        return {key: "<any>" if key in _ARBITRARY else _masked(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_masked(each) for each in value]
    for pattern, mask in _VOLATILE if isinstance(value, str) else ():
        value = pattern.sub(mask, value)
    return value


def _marks(obj):
    marks = obj["metadata"].get("labels", {}) | obj["metadata"].get("annotations", {})
    return {key: value for key, value in marks.items() if re.search(f"flexkeeper|scale-down|{CONSUME}", key)}


def _workload(workload):
    return {
        "is": [kind for kind in ("QuotaReserved", "Admitted", "Finished") if is_true(workload, kind)],
        "active": workload["spec"].get("active", True),
        "evictions": evictions_of(workload),
        "check": check_of(workload).get("state"),
        "updates": check_of(workload).get("podSetUpdates", []),
    }


def _admissions(world, workload):
    uid = workload["metadata"]["uid"]
    seen = [change.obj for change in world.auditor.history if change.obj["metadata"]["uid"] == uid]
    return sum(admitted for admitted, _ in groupby(is_true(each, "Admitted") for each in seen))


async def outcome_of(world, promised, lost=()):
    """`promised` are the reasons of the Events that must come exactly once. Others are best effort."""
    workloads, requests, templates, pods, jobs, slots, slices, leases, nodes = await asyncio.gather(
        *map(world.list, (r.WORKLOADS, r.PROVISIONING_REQUESTS, r.POD_TEMPLATES, r.PODS, r.JOBS)),
        world.metric("flexkeeper_resize_requests_active"),
        *(world.client.list(kind, labels=CLAIM_UID) for kind in (r.SLICES, r.LEASES, r.NODES)),
    )
    about = {job["metadata"]["uid"] for job in jobs}
    events = await world.list(r.EVENTS, fields="source=flexkeeper") if promised else []
    told = Counter(event["reason"] for event in events if event["involvedObject"]["uid"] in about)
    record = world.gke.record
    killed = [pod for pod in record.killed_pods if pod.node not in lost]
    state = {
        "claims": [claim["status"] for claim in await world.list(r.CAPACITY_CLAIMS)],
        "workloads": [_workload(each) | {"admissions": _admissions(world, each)} for each in workloads],
        "requests": [[name_of(each), each["spec"]] for each in requests],
        "templates": [name_of(each) for each in templates],
        "slices": [[name_of(each), each["spec"]["topology"]] for each in slices],
        "leases": [_marks(each) for each in leases],
        "marked nodes": [_marks(each) for each in nodes],
        "pods": [[each["status"]["phase"], _marks(each)] for each in pods if not is_leaving(each)],
        "failed pods": [job["status"].get("failed", 0) for job in jobs],
        "slots": [slots],
        "events": [[reason, told[reason]] for reason in promised],
        "requests ever made": [each.name for each in record.requests],
        "slices ever made": [each.name for each in record.slices],
        "harm": [repr(each) for each in record.overflows + killed + record.slice_overlaps],
    }
    return {part: sorted(_masked(items), key=_text) for part, items in state.items()}


def _text(value):
    return json.dumps(value, sort_keys=True)
