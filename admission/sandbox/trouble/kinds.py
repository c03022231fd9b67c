"""Each kind of trouble, as the simulator's controls. `stage` returns what to tell the user."""

import time
from dataclasses import dataclass
from typing import Literal

from admission.kube.client import KubeClient
from admission.kube.resources import PODS
from admission.sandbox.errors import SandboxError
from admission.sandbox.gke import GkeSimulator, wire


@dataclass(frozen=True)
class Nodes:
    """One node, or the flex-start nodes that a job's pods run on."""

    kind: Literal["job", "jobset", "node"]
    name: str
    namespace: str

    async def find(self, gke: GkeSimulator, client: KubeClient) -> list[str]:
        if self.kind == "node":
            return [self.name]
        pods = await client.list(PODS, self.namespace, fields="status.phase=Running")
        used = {
            pod["spec"]["nodeName"]
            for pod in pods
            if pod["metadata"].get("labels", {}).get(wire.JOB_LABELS[self.kind]) == self.name
        }
        if nodes := sorted(used & gke.flex_start_nodes()):
            return nodes
        raise SandboxError(
            f"no pod of {self.kind}/{self.name} runs on a flex-start node in namespace {self.namespace}. "
            f"To see why: flexkeeper explain -n {self.namespace} {self.kind}/{self.name}"
        )


@dataclass(frozen=True)
class Stock:
    out: bool
    pool: str | None
    kind: Literal["stock"] = "stock"

    async def stage(self, gke: GkeSimulator, client: KubeClient) -> str:
        where = f"Pool {self.pool}" if self.pool else "Every pool"
        if self.out:
            gke.stock_out(self.pool)
            return f"{where} is out of stock. Requests stay queued until you restock."
        gke.restock(self.pool)
        return f"{where} has capacity again."


@dataclass(frozen=True)
class Loss:
    nodes: Nodes
    not_ready: bool
    kind: Literal["loss"] = "loss"

    async def stage(self, gke: GkeSimulator, client: KubeClient) -> str:
        node, *_ = await self.nodes.find(gke, client)
        if self.not_ready:
            await gke.set_node_ready(node, False)
            patience = gke.settings.real(gke.settings.unready_seconds)
            return f"Node {node} is NotReady. The autoscaler may remove it after {patience:.0f} s."
        await gke.lose_node(node)
        return f"Node {node} is gone."


@dataclass(frozen=True)
class Maintenance:
    nodes: Nodes
    in_seconds: int | None
    """None withdraws it."""
    kind: Literal["maintenance"] = "maintenance"

    async def stage(self, gke: GkeSimulator, client: KubeClient) -> str:
        nodes = await self.nodes.find(gke, client)
        if self.in_seconds is None:
            for node in nodes:
                await gke.schedule_maintenance(node, None)
            return f"No maintenance is scheduled for {_named(nodes)}."
        at = int(time.time()) + self.in_seconds
        stopped = await gke.schedule_maintenance(nodes[0], at)
        return f"Maintenance stops {_named(stopped)} at {wire.format_time(at)}."


@dataclass(frozen=True)
class EarlyEnd:
    nodes: Nodes
    in_seconds: int
    kind: Literal["end"] = "end"

    async def stage(self, gke: GkeSimulator, client: KubeClient) -> str:
        nodes, at = await self.nodes.find(gke, client), int(time.time()) + self.in_seconds
        await gke.move_end(nodes, at)
        return f"The end of {_named(nodes)} is now {wire.format_time(at)}."


@dataclass(frozen=True)
class SickNode:
    nodes: Nodes
    signal: Literal["xid", "fewer-gpus", "none"]
    kind: Literal["sick"] = "sick"

    async def stage(self, gke: GkeSimulator, client: KubeClient) -> str:
        node, *_ = await self.nodes.find(gke, client)
        if self.signal == "xid":
            await gke.set_node_condition(node, wire.XID_CONDITION, '{"79":true}')
            shown = f"It reports Xid 79 in its condition {wire.XID_CONDITION}."
        elif self.signal == "fewer-gpus":
            shown = f"Its allocatable accelerators have fallen to {await gke.lose_accelerators(node)}."
        else:
            shown = "Nothing on the Node says so."
        gke.set_sickness(node)
        return f"Node {node} stays Ready, but pods crash on it. {shown}"


@dataclass(frozen=True)
class Bug:
    job: Nodes
    present: bool
    kind: Literal["bug"] = "bug"

    async def stage(self, gke: GkeSimulator, client: KubeClient) -> str:
        job = self.job
        if job.kind == "node":
            raise SandboxError(
                "a bug is a job's, so give job/NAME or jobset/NAME. For a node, use sick-node."
            )
        if not self.present:
            gke.set_bug(job.namespace, job.kind, job.name, present=False)
            return f"{job.kind}/{job.name} has no bug now."
        await job.find(gke, client)
        gke.set_bug(job.namespace, job.kind, job.name)
        return (
            f"The first rank of {job.kind}/{job.name} now crashes {gke.settings.crash_seconds:g} s after each start, "
            "on any node."
        )


Trouble = Stock | Loss | Maintenance | EarlyEnd | SickNode | Bug


def _named(nodes: list[str]) -> str:
    return f"node {nodes[0]}" if len(nodes) == 1 else f"{len(nodes)} nodes"
