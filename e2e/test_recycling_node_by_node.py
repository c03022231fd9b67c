"""Flex-start nodes that GKE recycles itself. Tests make one due by editing the end that it states."""

from datetime import datetime, timedelta

from admission.kube import resources as r
from admission.sandbox.gke import NodePool
from e2e.support.jobs import job
from e2e.support.world import name_of

ENDING = "status-taint.cluster-autoscaler.kubernetes.io/flexkeeper-ending"
FLEX_START = "cloud.google.com/gke-flex-start"
LEAD_TIME = "cloud.google.com/gke-node-recycle-lead-time-seconds"
COMPUTE_CLASS = "cloud.google.com/compute-class"
LIFE = 10_000


def is_tainted(node):
    return ENDING in [taint["key"] for taint in node["spec"].get("taints", [])]


async def state_life(world, name, seconds, labels=None):
    born = (await world.client.get(r.NODES, name))["metadata"]["creationTimestamp"]
    end = datetime.fromisoformat(born) + timedelta(seconds=seconds)
    annotations = {"node.gke.io/machine-termination-datetime": end.strftime("%Y-%m-%dT%H:%M:%SZ")}
    await world.client.patch(
        r.NODES, name, {"metadata": {"labels": labels or {}, "annotations": annotations}}
    )


async def test_nodes_inside_their_lead_time_are_tainted_if_a_policy_covers_them(world):
    covered = {FLEX_START: "true", "team": world.name}
    soon = {"flexStart": {"enabled": True, "nodeRecycling": {"leadTimeSeconds": LIFE}}}
    await world.add(r.COMPUTE_CLASSES, world.name, spec={"priorities": [{"machineFamily": "g2"} | soon]})
    await world.queue({"source": "NodeByNode", "recycling": {"leadTimeSeconds": 60}}, flavor_labels=covered)

    async def add_node(name, labels, life):
        await world.add(r.NODES, f"{world.name}-{name}")
        await state_life(world, f"{world.name}-{name}", life, labels | {"test": world.name})

    async def tainted_are(*expected):
        async def matching():
            nodes = await world.client.list(r.NODES, labels=f"test={world.name}")
            assert not any(node["spec"].get("unschedulable") for node in nodes)
            return {name_of(n).partition("-")[2] for n in nodes if is_tainted(n)} == set(expected)

        await world.until(matching)

    await add_node("young", covered, LIFE)
    await add_node("uncovered", {FLEX_START: "true"}, 1)
    await add_node("queued", covered | {"cloud.google.com/gke-queued": "true"}, 1)
    await add_node("label-wins", covered | {LEAD_TIME: "60", COMPUTE_CLASS: world.name}, LIFE + 1)
    await add_node("by-label", covered | {LEAD_TIME: str(LIFE)}, LIFE + 1)
    await add_node("by-class", covered | {COMPUTE_CLASS: world.name}, LIFE + 1)
    await add_node("by-policy", covered, 2)
    await tainted_are("by-label", "by-class", "by-policy")

    off = {"spec": {"nodeByNode": {"taintEndingNodes": False}}}
    await world.client.patch(r.CAPACITY_POLICIES, world.name, off)
    await tainted_are()


async def test_a_node_that_gke_recycles_is_reported_and_its_replacement_counts_against_the_quota(world):
    await world.gke.remove_pool("l4-flex")
    await world.gke.add_pool(
        NodePool("recycled", "flex-start", accelerator="nvidia-l4", recycle_lead_seconds=LIFE)
    )
    await world.queue({"source": "NodeByNode"}, flavor_labels={FLEX_START: "true"})
    await world.set_quota(100)
    # GKE would pick the node at once, so it is kept from picking any until the pod is there.
    world.gke.settings.node_life_seconds = LIFE / 2
    world.gke.settings.recycling_candidates = 0
    await world.submit(job("plain", backoffLimit=1))
    (pod,) = await world.running_pods(1)
    node = pod["spec"]["nodeName"]
    assert "completionMode: Indexed" in (await world.told("plain", "NotIndexed"))[0]["message"]
    await world.quota_shows(ours=0, others=0)

    world.gke.stock_out()
    world.gke.settings.node_life_seconds = None
    world.gke.settings.recycling_candidates = 1
    await world.in_googles_queue(1)
    await world.quota_shows(ours=0, others=1)
    await state_life(world, node, 1)
    assert "GKE has found no room" in (await world.told("plain", "NodesEnding"))[0]["message"]

    world.gke.restock()
    await world.until(lambda: world.gke.record.recycled_nodes == [node])
    await world.quota_shows(ours=0, others=0)


async def test_a_node_that_is_due_and_that_nothing_recycles_is_reported(world):
    await world.queue({"source": "NodeByNode"}, flavor_labels={FLEX_START: "true"})
    await world.submit(job("job"))
    (pod,) = await world.running_pods(1)

    await state_life(world, pod["spec"]["nodeName"], 1)

    (event,) = await world.told("job", "NodesEnding")
    assert "has no replacement. Set nodeRecycling in a ComputeClass" in event["message"]
    assert await world.events("job", "NotIndexed") == []
