"""Judges the controller from outside, by what the API server shows. It imports none of the controller's rules.

Watches arrive in no order across kinds, so the history is replayed by resource version, which etcd orders.
That shows every state that the cluster was in. It does not show who deleted an object, nor a write that
changed nothing: those are judged where a proxy reports the controller's own calls, as in chaos/.
"""

import asyncio
from collections import Counter, defaultdict
from contextlib import asynccontextmanager
from typing import NamedTuple

from admission.kube import resources as r
from admission.kube.client import ApiError

CLAIM_UID = "flexkeeper.dev/claim-uid"
_CAPACITY = "flexkeeper.dev/capacity"
_HELD_UNTIL = "flexkeeper.dev/held-until"
_REQUEST = "flexkeeper.dev/request"
_RESIZED = "flexkeeper.dev/resized-at"
_CONSUME = "autoscaling.x-k8s.io/consume-provisioning-request"
_QUEUE_NAME = "kueue.x-k8s.io/queue-name"
_NO_SCALE_DOWN = "cluster-autoscaler.kubernetes.io/scale-down-disabled"

_FREE_WAITS = {"ResizeQuotaExceeded", "CloudQuotaExceeded", "PoolFull", "Displaced"}
_HELD = (r.PROVISIONING_REQUESTS, r.POD_TEMPLATES, r.SLICES, r.LEASES, r.NODES)
_WATCHED = {
    r.CAPACITY_CLAIMS: "",
    r.WORKLOADS: "",
    r.PROVISIONING_REQUESTS: "",
    r.RESIZE_REQUEST_QUOTAS: "",
    r.SLICES: CLAIM_UID,
    r.LEASES: CLAIM_UID,
    r.NODES: CLAIM_UID,
}
_MAX_REPEATS = 4


class Change(NamedTuple):
    version: int
    resource: r.Resource
    obj: dict
    deleted: bool = False


def _true(obj):
    return {c["type"] for c in obj.get("status", {}).get("conditions", []) if c["status"] == "True"}


def _version(obj):
    return int(obj["metadata"]["resourceVersion"])


def _uid(obj):
    return obj["metadata"]["uid"]


def _key(obj):
    return obj["metadata"].get("namespace", ""), obj["metadata"]["name"]


def _name(obj):
    return obj["metadata"]["name"]


def _label(obj, key):
    return obj["metadata"].get("labels", {}).get(key)


def _request_of(obj):
    """The claim and the request that a ProvisioningRequest, Slice or lease stands for."""
    return _label(obj, CLAIM_UID), obj["metadata"].get("annotations", {}).get(_REQUEST, _name(obj))


def _entries(workload):
    return {entry["name"]: entry for entry in workload.get("status", {}).get("admissionChecks", [])}


def _run_seconds(status):
    return status.get("capacity", {}).get("terms", {}).get("runDurationSeconds", 0)


def _granted(status, sets=("capacity", "successor")):
    """The requests that a claim lists as granted, by name, each with its source."""
    return {
        request["name"]: request | {"source": status[each]["terms"]["source"]}
        for each in sets
        for request in status.get(each, {}).get("requests", [])
        if "name" in request
    }


def _is_queued(request):
    details = request.get("status", {}).get("provisioningClassDetails", {})
    return (
        request["spec"]["provisioningClassName"] == "queued-provisioning.gke.io"
        and details.get("ProvisioningMode") != "bulk_mig"
        and not _true(request) & {"Provisioned", "Failed"}
    )


def _slots_without_requests(status):
    return sum(each["slotsHeld"] for each in _granted(status).values() if each["source"] == "NodeByNode")


class Replay:
    """Goes through a history. Each breach begins with the number of its invariant."""

    def __init__(self, history, gaps=()):
        self.breaches = []
        self._now = defaultdict(dict)
        self._limits = [(0, 100)]
        self._grants = {}
        self._ever_granted = set()
        self._made = {}
        self._arrived = set()
        self._most_nodes = Counter()
        self._repeats = Counter()
        rules = {
            r.CAPACITY_CLAIMS: self._claim_changed,
            r.WORKLOADS: self._workload_changed,
            r.PROVISIONING_REQUESTS: self._request_changed,
            r.SLICES: self._slice_changed,
            r.LEASES: self._lease_changed,
            r.NODES: self._node_changed,
        }
        for self._at, resource, new, deleted in sorted(history, key=lambda change: change.version):
            self._blind = any(start < self._at <= end for start, end in gaps)
            old = self._now[resource].pop(_uid(new), None)
            if resource != r.CAPACITY_CLAIMS:
                self._repeats.clear()
            if not deleted:
                self._now[resource][_uid(new)] = new
            if resource == r.RESIZE_REQUEST_QUOTAS:
                self._quota_changed(old, None if deleted else new)
            elif not deleted:
                rules[resource](old, new)

    def _breach(self, invariant, what):
        if not self._blind:
            self.breaches.append(f"{invariant}: {what}")

    def _all(self, resource):
        return self._now[resource].values()

    def _quota_changed(self, old, new):
        if new is None or old is None or old.get("spec") != new.get("spec"):
            self._limits.append((self._at, (new or {}).get("spec", {}).get("limit", 100)))

    def _within_limit(self, name, granted):
        # A grant made before the limit was lowered may still be filed after. Closing the quota, as the
        # clean-up does, may even overtake an offer that is about to become a grant.
        before = [limit for since, limit in self._limits if since < granted]
        meanwhile = [limit for since, limit in self._limits if since > granted]
        limit = max(before[-2 if before[-1] == 0 else -1 :] + meanwhile)
        used = sum(map(_is_queued, self._all(r.PROVISIONING_REQUESTS)))
        used += sum(_slots_without_requests(claim["status"]) for claim in self._all(r.CAPACITY_CLAIMS))
        if used > limit:
            self._breach(1, f"{name} made {used} queued requests, against a limit of {limit}")

    def _made_once_and_after_its_grant(self, obj):
        grant = _request_of(obj)
        if grant not in self._grants:
            self._breach(1, f"{_name(obj)} was made before a claim recorded its grant")
        if self._made.setdefault(grant, _uid(obj)) != _uid(obj):
            self._breach(5, f"{_name(obj)} was made twice")
        return self._grants.get(grant, self._at)

    def _request_changed(self, old, new):
        if "Provisioned" in _true(new):
            self._arrived.add(_key(new))
        owners = [owner["kind"] for owner in new["metadata"].get("ownerReferences", [])]
        if old is None and owners == ["CapacityClaim"]:
            self._within_limit(_name(new), self._made_once_and_after_its_grant(new))

    def _slice_changed(self, old, new):
        if "Ready" in _true(new):
            self._arrived.add(_request_of(new))
        if old is None:
            self._made_once_and_after_its_grant(new)
            for other in self._all(r.SLICES):
                if other is not new and set(other["spec"]["partitionIds"]) & set(new["spec"]["partitionIds"]):
                    self._breach(1, f"{_name(new)} was given a partition of {_name(other)}")

    def _lease_changed(self, _, new):
        if _RESIZED in new["metadata"].get("annotations", {}):
            self._arrived.add(_request_of(new))

    def _node_changed(self, _, new):
        annotations = new["metadata"].get("annotations", {})
        if _NO_SCALE_DOWN in annotations and _HELD_UNTIL not in annotations:
            self._breach(4, f"{_name(new)} is held with no deadline")
        if label := _label(new, _CAPACITY):
            ready = sum(_label(n, _CAPACITY) == label and "Ready" in _true(n) for n in self._all(r.NODES))
            self._most_nodes[label] = max(self._most_nodes[label], ready)

    def _claim_changed(self, old, new):
        name, before, status = _name(new), old["status"] if old else {}, new["status"]
        workload = self._now[r.WORKLOADS].get(new["spec"]["workload"]["uid"], {})
        # By name, since a claim that is deleted under a running job is made again.
        first = _key(new) not in self._ever_granted
        for request in _granted(status):
            self._grants.setdefault((_uid(new), request), self._at)
            self._ever_granted.add(_key(new))
        # Nodes that a job had before our check was added are listed too, but were never granted.
        bought = any("grantedAt" in request for request in _granted(status).values())
        if first and bought and "Admitted" in _true(workload):
            self._breach(5, f"{name} got its first grant when its job was running already")
        if _slots_without_requests(status) > _slots_without_requests(before):
            self._within_limit(name, self._at)
        handover = status.get("handover", {})
        if "stoppingSince" in handover and "keepUntil" not in handover:
            self._breach(4, f"{name} keeps capacity across a stop with no deadline")
        if old:
            self._waiting_is_free(name, before, status)
            self._requests_are_kept(new, before, status)
        state = name, repr(status)
        self._repeats[state] += 1
        if self._repeats[state] == _MAX_REPEATS:
            self._breach(7, f"{name} is written over and over while nothing else changes")

    def _waiting_is_free(self, name, before, status):
        in_line = before["reason"] == status["reason"] == "WaitingForSlot"
        cause = "WaitingForSlot" if in_line else status.get("setback", {}).get("reason")
        if status["failures"] > before["failures"] and cause in _FREE_WAITS:
            self._breach(3, f"{cause} cost {name} a retry")
        if in_line and before.get("reservation") == status.get("reservation"):
            if status["failures"] > before["failures"] and status.get("setback") == before.get("setback"):
                self._breach(3, f"waiting cost {name} a retry")
            if before.get("waitingSince") not in (None, status.get("waitingSince")):
                self._breach(3, f"{name} began its wait afresh")

    def _requests_are_kept(self, claim, before, status):
        explained = (
            status["phase"] in ("Released", "Rejected")
            or "handover" in before | status
            or any(before.get(field) != status.get(field) for field in ("setback", "reservation"))
            or any("reusedFrom" in request for request in _granted(status).values())
            or _run_seconds(status) > _run_seconds(before)
            or len(status.get("nodeIssues", ())) < len(before.get("nodeIssues", ()))  # A node has come back.
        )
        dropped = _granted(before, ["capacity"]).keys() - _granted(status).keys()
        for request in () if explained else self._all(r.PROVISIONING_REQUESTS):
            if (
                _label(request, CLAIM_UID) == _uid(claim)
                and _name(request) in dropped
                and _is_queued(request)
            ):
                self._breach(5, f"{_name(request)} was taken out of Google's queue for no stated reason")

    def _workload_changed(self, old, new):
        for entry in _entries(new).values():
            for update in entry.get("podSetUpdates", []) if entry["state"] == "Ready" else ():
                request = update.get("annotations", {}).get(_CONSUME)
                if request and (new["metadata"]["namespace"], request) not in self._arrived:
                    self._breach(2, f"a check turned Ready before {request} was provisioned")
        for claim in self._all(r.CAPACITY_CLAIMS) if old else ():
            if claim["spec"]["workload"]["uid"] != _uid(new):
                continue
            check, status = claim["spec"]["admissionCheck"], claim["status"]
            was, state = (_entries(each).get(check, {}).get("state") for each in (old, new))
            if was == state:
                continue
            if state == "Ready" and "Admitted" not in _true(old):
                self._all_has_come(claim)
            # Kueue itself resets the checks of a job that it evicts.
            ours = state and "QuotaReserved" in _true(new) and "Evicted" not in _true(new)
            stated = "handover" in status or status["phase"] == "Rejected"
            if ours and not stated and state == "Retry" and status["reason"] == "WaitingForSlot":
                self._breach(3, f"{_name(new)} lost its reservation by waiting for a slot")
            if ours and not stated and "Admitted" in _true(old) - _true(new):
                self._breach(5, f"{_name(new)} was stopped with no handover on its claim")

    def _all_has_come(self, claim):
        """Capacity that came and has just gone again passes, as no controller can know of that at once."""
        namespace, name = _key(claim)
        granted = _granted(claim["status"], ["capacity"])
        if len(granted) < len(claim["status"].get("capacity", {}).get("requests", [])):
            self._breach(2, f"the check of {name} turned Ready before all of its slots were granted")
        nodes = Counter()
        for request, record in granted.items():
            scope = {"Queued": namespace, "DynamicSlice": _uid(claim), "InstanceGroup": _uid(claim)}
            if record["source"] in scope and (scope[record["source"]], request) not in self._arrived:
                self._breach(2, f"the check of {name} turned Ready before {request} had come")
            if record["source"] == "Queued" and "sharedLabel" in record:
                nodes[record["sharedLabel"]] += record["count"] if "shape" in record else 1
        for label, needed in nodes.items():
            if self._most_nodes[label] < needed:
                self._breach(2, f"the check of {name} turned Ready before {needed} nodes were labelled")


class Auditor:
    """Records the history of the namespaces that begin with `prefix`, and judges it at the end."""

    def __init__(self, client, prefix):
        self.breaches = []
        self.history = []
        self._client = client
        self._prefix = prefix
        self._current = {resource: {} for resource in _WATCHED}
        self._gaps = []
        self._made = set()
        self._changed_queue = set()
        self._resting = False
        self.claims = self._current[r.CAPACITY_CLAIMS]

    @asynccontextmanager
    async def watching(self):
        versions = await asyncio.gather(*map(self._list, _WATCHED))
        # Of what was there before, we do not know how it came about.
        self._gaps.append((0, max(versions)))
        tasks = [asyncio.create_task(self._follow(*each)) for each in zip(_WATCHED, versions, strict=True)]
        try:
            yield
            self.breaches += await self.leaks()
        except Exception as error:
            for breach in self.breaches:
                error.add_note(f"An invariant was broken, number {breach}")
            raise
        finally:
            for task in tasks:
                task.cancel()
            ends = await asyncio.gather(*tasks, return_exceptions=True)
        assert all(isinstance(end, asyncio.CancelledError) for end in ends), ends
        self.breaches += Replay(self.history, self._gaps).breaches
        assert not self.breaches, "Invariants were broken:\n" + "\n".join(self.breaches)

    async def leaks(self):
        """What is still held for a claim that has gone."""
        ever = {_uid(change.obj) for change in self.history if change.resource == r.CAPACITY_CLAIMS}
        gone = ever - self.claims.keys()
        return [
            f"4: {resource.kind} {_name(held)} has outlived its claim"
            for resource in _HELD
            for held in await self._client.list(resource, labels=CLAIM_UID)
            if _label(held, CLAIM_UID) in gone
        ]

    def witness(self, write):
        """Takes note of one of the controller's writes, once the server has answered it."""
        if self._resting:
            self.breaches.append(f"7: {write} came while nothing changed")
        if write.verb == "create" and write.succeeded:
            self._made.add(_uid(write.reply))
        if write.verb == "delete":
            uid = write.body.get("preconditions", {}).get("uid")
            if not uid:
                self.breaches.append(f"6: {write} names no UID")
            elif uid not in self._made and not self._is_made_again(write.kind, uid):
                self.breaches.append(f"6: {write} is of something that the controller did not make")
        if write.kind in (r.JOBS.plural, r.JOBSETS.plural) and write.verb == "patch":
            metadata = write.body.get("metadata", {})
            if _QUEUE_NAME in metadata.get("labels", {}):
                self._changed_queue.add(metadata["uid"])

    def _is_made_again(self, kind, uid):
        """The exceptions: a stopped JobSet's child Job, and the Workload of a job that has changed queue."""
        if kind == r.WORKLOADS.plural:
            seen = (change.obj["metadata"] for change in self.history if _uid(change.obj) == uid)
            owners = {owner["uid"] for metadata in seen for owner in metadata.get("ownerReferences", [])}
            return bool(owners & self._changed_queue)
        return kind == r.JOBS.plural

    @asynccontextmanager
    async def at_rest(self):
        """The test changes nothing meanwhile, so any write is a breach."""
        self._resting = True
        try:
            yield
        finally:
            self._resting = False

    def _note(self, version, resource, obj, deleted=False):
        if resource in (r.LEASES, r.NODES, r.SLICES, r.RESIZE_REQUEST_QUOTAS) or _key(obj)[0].startswith(
            self._prefix
        ):
            obj["metadata"].pop("managedFields", None)
            self.history.append(Change(version, resource, obj, deleted))
            self._current[resource][_uid(obj)] = obj
            if deleted:
                del self._current[resource][_uid(obj)]

    async def _list(self, resource):
        pages = [page async for page in self._client.pages(resource, labels=_WATCHED[resource])]
        listed = {_uid(obj): obj for page in pages for obj in page["items"] or ()}
        known, version = dict(self._current[resource]), _version(pages[-1])
        for uid in known.keys() - listed.keys():
            self._note(version, resource, known[uid], deleted=True)
        for uid, obj in listed.items():
            if uid not in known or _version(known[uid]) != _version(obj):
                self._note(_version(obj), resource, obj)
        return version

    async def _follow(self, resource, version):
        expired = False
        while True:
            try:
                if expired:
                    # As after a restart of the API server. Only a change that was missed leaves a gap.
                    seen, noted = version, len(self._of(resource))
                    version, expired = await self._list(resource), False
                    if len(self._of(resource)) > noted:
                        self._gaps.append((seen, version))
                async for kind, obj in self._client.watch(resource, str(version), labels=_WATCHED[resource]):
                    version = _version(obj)
                    if kind != "BOOKMARK":
                        self._note(version, resource, obj, deleted=kind == "DELETED")
            except ApiError as error:
                expired |= error.status == 410
                await asyncio.sleep(0.1)

    def _of(self, resource):
        return [change for change in self.history if change.resource == resource]
