"""The simulated cluster with hardware: cubes on which Slices form, and instance groups in Compute Engine."""

import asyncio
from collections import Counter
from datetime import timedelta

from admission.api import names
from admission.api.compute import InstanceGroup
from admission.controller.caches import Caches
from admission.controller.claims import ClaimReconciler
from admission.controller.groups import GroupReconciler
from admission.controller.nodes import NodeReconciler
from admission.controller.slices import SliceSweeper
from admission.kube.resources import CAPACITY_CLAIMS, LEASES, NODES, PODS, SLICES, WORKLOADS
from tests.support import builders, cubes
from tests.support.builders import CHECK, condition
from tests.support.simulation import Simulation

GROUPS = "projects/p/zones/z/instanceGroupManagers/"
POLL = 10


def slice_pods(topology, count, name="main", selector=None, **spec):
    return builders.pod_set(
        name,
        count,
        containers=[builders.container(limits={names.TPU_RESOURCE: 4})],
        nodeSelector={names.TPU_LABEL: "tpu7x"} | (selector or {}),
        annotations={names.SLICE_TOPOLOGY_ANNOTATION: topology},
        **spec,
    )


class Compute:
    """Stands in for ComputeClient. Each group is a 4x4 slice of four hosts, and goes by its last name here."""

    def __init__(self):
        self.sizes = Counter()
        self.states = {}
        self.resizes = []
        self.describe_errors = {}
        self.resize_errors = {}

    async def describe(self, path):
        await asyncio.sleep(0.01)
        name = path.removeprefix(GROUPS)
        if name in self.describe_errors:
            raise self.describe_errors[name]
        size = self.sizes[name]
        return InstanceGroup(
            path=path,
            name=name,
            zone="z",
            regional=False,
            target_size=size,
            instances=size,
            running=size,
            stable=True,
            state=self.states.get(name, "ACTIVE") if size else None,
            error="",
            bulk=True,
            topology="4x4",
            machine_type="ct6e-standard-4t",
            distribution_shape=None,
            owned_by_gke=False,
        )

    async def resize(self, path, size, _request_id):
        await asyncio.sleep(0.01)
        name = path.removeprefix(GROUPS)
        self.resizes.append((name, size))
        if name in self.resize_errors:
            raise self.resize_errors[name]
        self.sizes[name] = size


class HardwareScene(Simulation):
    def __init__(self, **policy):
        self.compute = Compute()
        self.caches = None
        super().__init__(policy=policy)
        self.store.observers[SLICES].append(self._slice_changed)

    @classmethod
    def with_cubes(cls, blocks, **policy):
        """`blocks` gives the number of cubes in each."""
        scene = cls(source="DynamicSlice", **policy)
        for node in (node for name, count in blocks.items() for node in cubes.block(name, count)):
            raw = builders.node(node.name)
            raw["metadata"]["labels"] = node.labels | {names.TPU_LABEL: "tpu7x"}
            scene.store.create(NODES, raw)
        return scene

    @classmethod
    def with_groups(cls, groups="ab", **policy):
        return cls(source="InstanceGroup", instanceGroup={"groups": [GROUPS + g for g in groups]}, **policy)

    @property
    def slices(self):
        return self.store.all(SLICES)

    @property
    def partitions(self):
        return sorted(each for found in self.slices for each in found["spec"]["partitionIds"])

    @property
    def leases(self):
        return self.store.all(LEASES)

    def launcher(self, name="job", annotations=None):
        annotations = {names.GROUP_TOPOLOGY_ANNOTATION: "4x4"} | (annotations or {})
        return self.submit(name, builders.pod_set(gpus=0), annotations=annotations)

    def place(self, job, hosts):
        """Reserve quota as Kueue does with topology-aware scheduling."""
        admission = builders.admission(job.raw)
        domains = {"valuesPerLevel": [{"individual": {"roots": hosts}}]}
        placement = {"levels": [cubes.HOSTNAME], "slices": [domains]}
        admission["podSetAssignments"][0]["topologyAssignment"] = placement
        self.set_conditions(
            WORKLOADS,
            job.raw,
            condition("QuotaReserved"),
            condition("Evicted", "False"),
            admission=admission,
            admissionChecks=[{"name": CHECK, "state": "Pending"}],
        )

    def start_pod(self, job, node=None, name="pod"):
        (update,) = job.check["podSetUpdates"]
        metadata = {"name": name, "namespace": job.namespace, "labels": update["labels"]}
        metadata["annotations"] = update.get("annotations", {})
        return self.store.create(PODS, {"metadata": metadata, "spec": {"nodeName": node}})

    def terminate(self, pod, grace):
        """The pod stays until the test removes it."""
        ends = builders.iso(self.now + timedelta(seconds=grace))
        self.edit(PODS, pod, {"metadata": {"deletionTimestamp": ends}})

    def edit(self, resource, raw, change):
        self.store.patch(resource, raw["metadata"]["name"], change, raw["metadata"].get("namespace"))

    def remove(self, resource, raw):
        self.store.delete(resource, raw["metadata"]["name"], raw["metadata"].get("namespace"))

    def delete_claim(self, job):
        self.remove(CAPACITY_CLAIMS, job.claim)

    def fail_slice(self, found):
        self.set_conditions(SLICES, found, condition("Ready", "False", "FAILED"))

    def set_health(self, cube, state):
        for host in range(16):
            label = {"cloud.google.com/gke-tpu-partition-4x4x4-state": state}
            self.store.patch(NODES, f"{cube}-{host:02}", {"metadata": {"labels": label}})

    async def _lead(self, client):
        client.write_guard = lambda: None
        caches = self.caches = Caches(client)
        async with asyncio.TaskGroup() as group:
            group.create_task(caches.run())
            await caches.wait_until_synced()
            await caches.catch_up()
            self.controller = ClaimReconciler(client, caches)
            group.create_task(NodeReconciler(client, caches).run())
            group.create_task(SliceSweeper(client, caches).run())
            group.create_task(GroupReconciler(client, caches, self.compute, POLL).run())
            await self.controller.run()

    def _slice_changed(self, old, new):
        if old is None:
            self.later(1, self.set_conditions, SLICES, new, condition("Ready", reason="ACTIVE"))
            self.later(2, self._label, new, new["metadata"]["name"])
        elif new is None:
            self._label(old, None)

    def _label(self, found, value):
        partitions = set(found["spec"]["partitionIds"])
        for node in self.store.all(NODES):
            if not partitions.isdisjoint(node["metadata"]["labels"].values()):
                self.edit(NODES, node, {"metadata": {"labels": {names.SLICE_LABEL: value}}})
