"""The two simulators of GKE are given the same requests and troubles, and must show the same conditions and nodes.

Both are read through the controller's own parsers. The fast one jumps ahead in time. The sandbox has the
delays that a story waits out shortened, and is then watched until it agrees.
"""

import time
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import pytest

from admission.api import names
from admission.api.core import Marks, Node, devices_in
from admission.api.provisioning import ProvisioningRequest
from admission.kube import resources as r
from admission.sandbox.gke import NodePool
from admission.simulation.agenda import DAY, HOUR, Agenda
from admission.simulation.cluster import SimulatedCluster
from admission.simulation.gke import Gke
from admission.simulation.machines import Machines, Removal
from admission.simulation.pools import Pool
from admission.simulation.scenario import Scenario, Sickness
from e2e.support.world import ACCELERATOR_TOLERATIONS

GPUS, SLICE = Pool("gpus", max_nodes=6), Pool("slice", slice_hosts=4)
SANDBOX_POOLS = (
    NodePool("gpus", max_nodes=6, accelerator=GPUS.accelerator, accelerators_per_node=8),
    NodePool.tpu_slice("slice"),
)
HOLD = "cluster-autoscaler.kubernetes.io/scale-down-disabled"


def outcome(requests, nodes):
    """What the rules can tell of each request, and of the nodes that each has brought."""

    def of_request(request):
        true = {each.type: each.reason for each in request.status.conditions if each.status == "True"}
        # Of a request that has failed, the rules read only the reason.
        states = {"Failed", true["Failed"]} if "Failed" in true else set(true)
        return states, request.pool, request.detail("AcceleratorType"), request.detail("SelectedZone")

    def of_node(node):
        return (
            node.ready,
            devices_in(node.allocatable),
            node.unhealthy_devices,
            node.conditions,
            node.maintenance_at is not None,
            names.QUEUED_LABEL in node.taints,
            round((node.ends_at - node.created_at) / timedelta(minutes=10)) if node.ends_at else 0,
            [node.labels.get(key) for key in (*GPUS.labels, *SLICE.labels)],
        )

    return {
        name: (request and of_request(request), sorted(map(of_node, nodes[name])))
        for name, request in requests.items()
    }


class Both:
    """Does each thing to both simulators. A node is named by its request and its place among that request's."""

    def __init__(self, world):
        self.world, self.slow = world, world.gke
        self.agenda, self.cluster = Agenda(), SimulatedCluster()
        scenario = Scenario(waits=lambda _: lambda at, nodes: 1, fault_rate=0, pools=(GPUS, SLICE))
        self.machines = Machines(self.agenda, self.cluster, scenario, {}, "seed")
        self.fast = Gke(self.agenda, self.cluster, scenario, self.machines, {}, "seed")
        self.labels, self.last = {}, None

    async def request(self, name, nodes, pool=GPUS, selector=None, **parameters):
        metadata = {"name": name, "namespace": self.world.name}
        container = {"name": "main", "image": "example.com/train:1", "resources": {"limits": pool.resources}}
        pod = {
            "nodeSelector": selector or pool.selector,
            "tolerations": ACCELERATOR_TOLERATIONS,
            "containers": [container],
        }
        spec = {
            "provisioningClassName": names.QUEUED_CLASS,
            "podSets": [{"count": nodes, "podTemplateRef": {"name": name}}],
            "parameters": {names.RUN_DURATION_PARAMETER: str(DAY)} | parameters,
        }
        for resource, fields in (
            (r.POD_TEMPLATES, {"template": {"spec": pod}}),
            (r.PROVISIONING_REQUESTS, {"spec": spec}),
        ):
            self.fast.create(name, {"kind": resource.kind, "metadata": metadata} | fields)
            await self.world.client.create(resource, {"metadata": metadata} | fields)
        self.labels[name] = [None, None]

    async def delete(self, name):
        self.fast.delete(name, name)
        await self.world.client.delete(r.PROVISIONING_REQUESTS, name, self.world.name)

    def stock_out(self):
        self.fast.begin_stock_out()
        self.slow.stock_out()

    def restock(self):
        self.fast.end_stock_out()
        self.slow.restock()

    async def nodes_of(self, request):
        """Pairs of names, the fast simulator's first."""
        views = [(await self._look(side))[1][request] for side in (0, 1)]
        return list(zip(*(sorted(node.name for node in view) for view in views), strict=True))

    async def hold(self, node, *, held=True):
        until = self.agenda.now + timedelta(days=1)
        self.machines.edit(node[0], marks=Marks("claim", None, None, until) if held else None)
        patch = {"metadata": {"annotations": {HOLD: "true" if held else None}}}
        await self.world.client.patch(r.NODES, node[1], patch)

    async def agree(self, after=15, **sandbox_settings):
        """Let so many seconds pass, and return the conditions and the number of nodes of each request."""
        self.agenda.run(self.agenda.seconds + after)
        for name, value in sandbox_settings.items():
            setattr(self.slow.settings, name, value)
        expected = outcome(*await self._look(0))
        assert expected != self.last, "the step shows nothing, so the sandbox would agree before it has acted"
        self.last = expected

        async def alike():
            return outcome(*await self._look(1)) == expected

        with suppress(TimeoutError):
            await self.world.until(alike, seconds=20)
        assert outcome(*await self._look(1)) == expected
        return {name: (request and request[0], len(nodes)) for name, (request, nodes) in expected.items()}

    async def _look(self, side):
        if side:
            found = map(ProvisioningRequest.read, await self.world.requests())
            nodes = list(map(Node.read, await self.world.client.list(r.NODES)))
        else:
            found, nodes = self.cluster.all_requests(), list(map(self.cluster.node, self.machines.vms))
        requests = dict.fromkeys(self.labels) | {each.metadata.name: each for each in found}
        for name, request in requests.items():
            self.labels[name][side] = (request and request.node_label) or self.labels[name][side]
        return requests, {
            name: [n for n in nodes if n.labels.get(names.REQUEST_NODE_LABEL, "") == labels[side]]
            for name, labels in self.labels.items()
        }


@pytest.fixture
async def both(world):
    await world.set_quota(100)  # With a short cool-down.
    await world.gke.reset(replace(world.gke.settings, pools=SANDBOX_POOLS, backoff_initial_seconds=300))
    yield (played := Both(world))
    for name in played.labels:
        await world.client.delete(r.POD_TEMPLATES, name, world.name)


QUEUED, COME = {"Accepted"}, {"Accepted", "Provisioned"}


async def test_idle_nodes_go_after_the_booking_unless_they_or_their_slice_are_held(both):
    await both.request("gpus", 3)
    await both.request("slice", 4, SLICE)
    assert await both.agree() == {"gpus": (COME, 3), "slice": (COME, 4)}
    held = [(await both.nodes_of(name))[0] for name in ("gpus", "slice")]
    for node in held:
        await both.hold(node)

    expired = COME | {"BookingExpired"}
    shown = await both.agree(HOUR, booking_seconds=0, unneeded_seconds=0.5)
    assert shown == {"gpus": (expired, 1), "slice": (expired, 4)}

    await both.delete("gpus")
    await both.hold(held[1], held=False)
    assert await both.agree(HOUR) == {"gpus": (None, 1), "slice": (expired, 0)}


async def test_requests_wait_out_a_stock_out_or_fail_for_the_same_reasons(both):
    both.stock_out()
    await both.request("patient", 4)
    await both.agree()
    await both.request("hasty", 1, ValidUntilSeconds="3")
    await both.agree()
    await both.request("too-large", 3)
    await both.request("no-pool", 1, selector={names.GPU_LABEL: "nvidia-l4"})
    await both.agree(130)

    both.fast.resize_quota = 1
    both.slow.set_quota(1)
    await both.request("over-quota", 1)
    await both.agree()
    await both.request("backed-off", 1)
    await both.agree(130)
    both.restock()
    assert await both.agree() == {
        "patient": (COME, 4),
        "hasty": ({"Failed", "WaitTimeExceeded"}, 0),
        "too-large": ({"Failed", "NodepoolSizeReached"}, 0),
        "no-pool": ({"Failed", "ProvisioningRequestNotSchedulableInNodepool"}, 0),
        "over-quota": ({"Failed", "QuotaExceeded"}, 0),
        "backed-off": ({"Failed", "NodepoolInBackoff"}, 0),
    }


async def test_a_cancelled_request_frees_its_slot_and_its_room(both):
    both.stock_out()
    both.fast.resize_quota = 1
    both.slow.set_quota(1)
    await both.request("first", 6)
    assert await both.agree() == {"first": (QUEUED, 0)}
    await both.delete("first")
    await both.slow.wait_until(lambda: both.slow.record.cancels)
    await both.agree()
    await both.request("second", 6)
    both.restock()
    assert await both.agree() == {"first": (None, 0), "second": (COME, 6)}


async def test_troubles_show_on_the_nodes_and_never_on_their_request(both):
    await both.request("job", 5)
    await both.agree()
    lost, silent, xid, short, due = await both.nodes_of("job")
    machines, slow = both.machines, both.slow

    machines.remove(lost[0], Removal.FAILED)
    await slow.lose_node(lost[1])
    machines.drop_out(silent[0], 60)
    await slow.set_node_ready(silent[1], False)
    machines.sicken(xid[0], Sickness.XID)
    await slow.set_node_condition(xid[1], "XidCriticalError", '{"79":true}')
    machines.sicken(short[0], Sickness.FEWER_ACCELERATORS)
    await slow.lose_accelerators(short[1])
    machines.announce_maintenance(due[0], both.agenda.now + timedelta(hours=5))
    await slow.schedule_maintenance(due[1], time.time() + 5 * HOUR)
    assert await both.agree() == {"job": (COME, 4)}

    await slow.set_node_ready(silent[1], True)
    assert await both.agree(60) == {"job": (COME, 4)}


async def test_nodes_end_with_their_run_duration(both):
    # Neither simulator may remove them as idle first.
    both.slow.settings.speed, both.slow.settings.unneeded_seconds = 300, DAY
    both.slow.settings.placement_grace_seconds = HOUR
    await both.request("job", 2, **{names.RUN_DURATION_PARAMETER: "600"})
    both.agenda.run(15)
    for name in both.machines.vms:
        both.machines.edit(name, marks=Marks("claim", None, None, both.agenda.now + timedelta(days=1)))
    assert await both.agree(600) == {"job": (COME | {"BookingExpired", "CapacityRevoked"}, 0)}
