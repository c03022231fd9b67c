"""The auditor can fail: it catches a real controller that was broken on purpose, and each bad history."""

import pytest

from admission.kube import resources as r
from e2e.chaos.proxy import Call
from e2e.support.invariants import CLAIM_UID, Auditor, Change, Replay
from e2e.support.jobs import job
from e2e.support.world import World

FORGETFUL_LEDGER = """
from admission.quota.ledger import Ledger
Ledger.used = property(lambda ledger: 0)
"""


async def test_a_ledger_that_counts_nothing_is_caught(sandbox, replica):
    await replica.kill()
    replica.sabotage = FORGETFUL_LEDGER
    await replica.start()

    async def overfill():
        async with World.open(sandbox, replica) as world:
            await world.queue()
            await world.set_quota(1)
            world.gke.stock_out()
            await world.submit(job("one"), job("two"))
            await world.in_googles_queue(2)

    with pytest.raises(AssertionError, match=r"1: job-\S+ made 2 queued requests, against a limit of 1"):
        await overfill()


def made(resource, name, *true, labels=None, annotations=None, status=None, **fields):
    metadata = {"name": name, "uid": name, "annotations": annotations or {}}
    metadata |= {
        "labels": {CLAIM_UID: "claim"} | (labels or {}),
        "ownerReferences": [{"kind": "CapacityClaim"}],
    }
    if resource.namespaced:
        metadata["namespace"] = "team"
    conditions = [{"type": kind, "status": "True"} for kind in true]
    return resource, {"metadata": metadata, "status": {"conditions": conditions} | (status or {}), **fields}


def claim(*names, source="Queued", need=None, **status):
    granted = {"grantedAt": "2030-01-01T00:00:00Z", "slotsHeld": 1, "count": 2}
    requests = [granted | {"name": name} | (need or {}) for name in names]
    capacity = {"terms": {"source": source}, "requests": requests}
    status = {"phase": "Waiting", "reason": "WaitingForSlot", "failures": 0, "capacity": capacity} | status
    spec = {"workload": {"uid": "workload"}, "admissionCheck": "flex"}
    return made(r.CAPACITY_CLAIMS, "claim", status=status, spec=spec)


def workload(state, *true):
    checks = {"admissionChecks": [{"name": "flex", "state": state}]}
    return made(r.WORKLOADS, "workload", "QuotaReserved", *true, status=checks)


def request(name, *true, uid=None):
    spec = {"provisioningClassName": "queued-provisioning.gke.io"}
    resource, obj = made(r.PROVISIONING_REQUESTS, name, *true, spec=spec)
    obj["metadata"]["uid"] = uid or name
    return resource, obj


def a_slice(name, *true):
    return made(r.SLICES, name, *true, spec={"partitionIds": ["cube"]})


def node(name, **annotations):
    return made(r.NODES, name, "Ready", labels={"flexkeeper.dev/capacity": "set"}, annotations=annotations)


def lease(**annotations):
    return made(r.LEASES, "group", annotations={"flexkeeper.dev/request": "a"} | annotations)


LIMIT_1 = made(r.RESIZE_REQUEST_QUOTAS, "default", spec={"limit": 1})
PENDING, READY, RUNNING = workload("Pending"), workload("Ready"), workload("Ready", "Admitted")
TWO_HOSTS = claim("a", need={"sharedLabel": "set", "shape": "v6e 2x4"})
NO_SCALE_DOWN = {"cluster-autoscaler.kubernetes.io/scale-down-disabled": "true"}
STOPPING = {"stoppingSince": "noon"}

# The invariant; a history; and two endings for it, of which the first keeps the invariant and the second breaks it.
CASES = {
    "overflow": (
        1,
        [LIMIT_1, claim("a", "b"), request("a")],
        [request("a", "Provisioned"), request("b")],
        [request("b")],
    ),
    "overflow node by node": (
        1,
        [LIMIT_1],
        [claim("a", source="NodeByNode")],
        [claim("a", "b", source="NodeByNode")],
    ),
    "no grant": (1, [], [claim("a"), request("a")], [request("a"), claim("a")]),
    "shared partition": (1, [claim("a", "b", source="DynamicSlice"), a_slice("a")], [], [a_slice("b")]),
    "ready before the request": (
        2,
        [PENDING, claim("a"), request("a")],
        [request("a", "Provisioned"), READY],
        [READY],
    ),
    "ready before a host": (
        2,
        [PENDING, TWO_HOSTS, request("a", "Provisioned"), node("x")],
        [node("y"), READY],
        [READY],
    ),
    "ready before the slice": (
        2,
        [PENDING, claim("a", source="DynamicSlice"), a_slice("a")],
        [a_slice("a", "Ready"), READY],
        [READY],
    ),
    "ready before the group": (
        2,
        [PENDING, claim("a", source="InstanceGroup"), lease()],
        [lease(**{"flexkeeper.dev/resized-at": "noon"}), READY],
        [READY],
    ),
    "a wait costs a retry": (
        3,
        [claim(reason="")],
        [claim(failures=1, setback={"reason": "RequestFailed"})],
        [claim(failures=1, setback={"reason": "PoolFull"})],
    ),
    "a wait begins afresh": (3, [claim(waitingSince="noon")], [], [claim(waitingSince="dusk")]),
    "a wait costs the reservation": (3, [PENDING, claim()], [], [workload("Retry")]),
    "a node held for good": (
        4,
        [],
        [node("x", **NO_SCALE_DOWN, **{"flexkeeper.dev/held-until": "dusk"})],
        [node("x", **NO_SCALE_DOWN)],
    ),
    "a stop with no deadline": (
        4,
        [],
        [claim(handover=STOPPING | {"keepUntil": "dusk"})],
        [claim(handover=STOPPING)],
    ),
    "made twice": (5, [claim("a"), request("a")], [request("a")], [request("a", uid="again")]),
    "replaced": (5, [claim("a"), request("a")], [claim("b", setback={"reason": "Displaced"})], [claim("b")]),
    "granted while running": (5, [RUNNING], [claim()], [claim("a")]),
    "stopped unannounced": (5, [claim(), RUNNING], [claim(handover={}), PENDING], [PENDING]),
    "flapping": (7, [], [claim(message="a"), PENDING] * 5, [claim(message="a"), claim(message="b")] * 5),
}


@pytest.mark.parametrize(("invariant", "history", "good", "bad"), CASES.values(), ids=CASES)
def test_a_history_is_judged(invariant, history, good, bad):
    def broken(ending):
        changes = [Change(version, *each) for version, each in enumerate(history + ending, 1)]
        return {int(breach[0]) for breach in Replay(changes).breaches}

    assert (broken(good), broken(bad)) == (set(), {invariant})


async def test_the_controllers_own_calls_are_judged():
    auditor = Auditor(None, "team")

    def delete(uid):
        auditor.witness(Call("delete", "podtemplates", "a", {"preconditions": {"uid": uid}}))

    auditor.witness(Call("create", "podtemplates", "a", status=201, reply={"metadata": {"uid": "ours"}}))
    delete("ours")
    assert auditor.breaches == []
    delete("theirs")
    delete(None)
    async with auditor.at_rest():
        delete("ours")
    assert [breach[0] for breach in auditor.breaches] == ["6", "6", "7"]


def test_only_the_workload_of_a_job_that_changed_queue_may_be_deleted():
    auditor = Auditor(None, "team")
    for name in ("moved", "stayed"):
        metadata = {"uid": f"workload-{name}", "ownerReferences": [{"uid": name}]}
        auditor.history.append(Change(1, r.WORKLOADS, {"metadata": metadata}))
    label = {"metadata": {"uid": "moved", "labels": {"kueue.x-k8s.io/queue-name": "on-demand"}}}
    auditor.witness(Call("patch", "jobs", "moved", label))

    for name in ("moved", "stayed"):
        auditor.witness(Call("delete", "workloads", name, {"preconditions": {"uid": f"workload-{name}"}}))

    (breach,) = auditor.breaches
    assert "stayed" in breach


async def test_what_outlives_its_claim_is_found(world, replica):
    await world.queue()
    await world.submit(job("train"))
    await world.claim("train")
    (uid,) = world.auditor.claims
    await world.add(r.NODES, world.name)
    await replica.kill()
    await world.client.patch(r.NODES, world.name, {"metadata": {"labels": {CLAIM_UID: uid}}})
    assert await world.auditor.leaks() == []

    await world.client.delete(r.JOBS, "train", world.name)
    await world.until(lambda: not world.claims())

    assert f"4: Node {world.name} has outlived its claim" in await world.auditor.leaks()
    await world.client.delete(r.NODES, world.name)
