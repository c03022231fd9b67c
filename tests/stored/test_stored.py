"""What earlier releases left in clusters: today's code must read all of it and carry on from it.

Each file is a whole cluster, captured by e2e/chaos/capture.py. When a test here fails, mend the code: an
upgrade would meet the same objects.
"""

import asyncio
from contextlib import closing
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path

import pytest
import yaml

from admission.api.claim import CapacityClaim
from admission.api.groups import GroupLease, lease_name
from admission.api.names import SourceName
from admission.api.phases import Phase
from admission.api.policy import CapacityPolicy
from admission.api.quota import ResizeRequestQuota
from admission.api.workload import Workload
from admission.controller.caches import Caches
from admission.controller.claims import ClaimReconciler
from admission.controller.nodes import NodeReconciler
from admission.controller.ownership import HardwareOwnership
from admission.controller.slices import SliceSweeper
from admission.kube import resources as r
from admission.lifecycle.naming import claim_name, request_name
from tests.support.builders import condition
from tests.support.memory_api import key_of
from tests.support.running_jobs import NO_SCALE_DOWN
from tests.support.simulation import Simulation, is_queued

HERE = Path(__file__).parent
CRDS = HERE.parents[1] / "manifests" / "crds"
FILES = sorted(HERE.glob("*/*.yaml"))
RESOURCES = {each.kind: each for each in vars(r).values() if isinstance(each, r.Resource)}
MODELS = {model.__name__: model for model in (CapacityClaim, CapacityPolicy, ResizeRequestQuota)}
CLAIM_UID = "flexkeeper.dev/claim-uid"

MID_WAY = HERE / "390325f"

every_file = pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")


@cache
def load(path):
    return yaml.load(path.read_text(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def stored(kind, paths=FILES):
    return [obj for path in paths for obj in load(path)["objects"] if obj["kind"] == kind]


def leaves(value, path=()):
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else None
    )
    if children is None:
        return {(path, value)}
    return {leaf for key, child in children for leaf in leaves(child, (*path, key))}


def our_fields(obj):
    return leaves({part: obj[part] for part in ("spec", "status") if part in obj})


def is_in_schema(path, schema):
    for step in path:
        if isinstance(step, int):
            schema = schema.get("items")
        else:
            schema = schema.get("properties", {}).get(step, schema.get("additionalProperties"))
        if schema is None:
            return False
    return True


def claim_of(claims, job):
    (claim,) = (each for each in claims if each["spec"].get("job", {}).get("name") == job)
    return CapacityClaim.read(claim)


class Upgrade(Simulation):
    """Today's controller, started on a stored cluster at the moment of its capture."""

    def __init__(self, path):
        self._captured_at = datetime.fromisoformat(load(path)["at"])
        super().__init__()
        self.store.objects.clear()
        for obj in load(path)["objects"]:
            # Informers edit metadata in place.
            self.store.objects[RESOURCES[obj["kind"]]][key_of(obj)] = obj | {
                "metadata": dict(obj["metadata"])
            }
            self.store.version = max(self.store.version, int(obj["metadata"]["resourceVersion"]))

    @property
    def now(self):
        return self._captured_at + timedelta(seconds=self._loop.time())

    def deliver(self):
        """Provision every queued request, with nodes like the stored ones."""
        like = self.store.all(r.NODES)
        for request in self.gke.queued:
            self.gke.provision(request)
        for node in self.store.all(r.NODES)[len(like) :]:
            room = {"status": {"allocatable": like[0]["status"]["allocatable"]}}
            self.store.patch(r.NODES, node["metadata"]["name"], room)

    def status(self, job):
        return claim_of(self.store.all(r.CAPACITY_CLAIMS), job).status

    def check(self, job):
        claim = claim_of(self.store.all(r.CAPACITY_CLAIMS), job)
        (only,) = bindings(self.store.all(r.WORKLOADS))[claim.metadata.namespace, claim.spec.workload.name]
        return only

    async def _lead(self, client):
        caches = self.caches = Caches(client)
        async with asyncio.TaskGroup() as group:
            group.create_task(caches.run())
            await caches.wait_until_synced()
            for reconciler in (ClaimReconciler, NodeReconciler, SliceSweeper):
                group.create_task(reconciler(client, caches).run())


def test_the_fixtures_cover_every_phase_source_and_kind_of_mark():
    statuses = [claim["status"] for claim in stored("CapacityClaim")]
    assert {status["phase"] for status in statuses} == set(Phase)
    assert {each["capacity"]["terms"]["source"] for each in statuses if "capacity" in each} == set(SourceName)
    assert any("refusal" in quota["status"] for quota in stored("ResizeRequestQuota"))
    for kind in ("ProvisioningRequest", "PodTemplate", "Node", "Slice", "Lease"):
        assert any(CLAIM_UID in obj["metadata"].get("labels", {}) for obj in stored(kind)), kind


@pytest.mark.parametrize("kind", MODELS)
def test_no_field_is_dropped_by_the_model_or_by_the_crd(kind):
    crds = [yaml.safe_load(path.read_text()) for path in CRDS.glob("*.yaml")]
    (crd,) = (each for each in crds if each.get("spec", {}).get("names", {}).get("kind") == kind)
    schemas = {version["name"]: version["schema"]["openAPIV3Schema"] for version in crd["spec"]["versions"]}

    for obj in stored(kind):
        schema = schemas[obj["apiVersion"].partition("/")[2]]
        assert our_fields(obj) - our_fields(MODELS[kind].read(obj).to_json()) == set()
        assert [path for path, _ in our_fields(obj) if not is_in_schema(path, schema)] == []


@every_file
def test_names_are_derived_as_they_were(path):
    workloads = {raw["metadata"]["uid"]: Workload.read(raw) for raw in stored("Workload", [path])}
    for claim in map(CapacityClaim.read, stored("CapacityClaim", [path])):
        workload, check = workloads[claim.spec.workload.uid], claim.spec.admission_check
        assert claim_name(workload, check) == claim.metadata.name
        for request in (each for each in claim.status.requests() if each.name):
            numbers = range(1, claim.status.grants + 1)
            assert request.name in [request_name(workload, check, n, request.granted_at) for n in numbers]
    for lease in map(GroupLease.read, stored("Lease", [path])):
        assert lease_name(lease.path) == lease.metadata.name
        assert lease.begun
        assert lease.resized_at


def bindings(workloads):
    return {
        key_of(workload): [(entry["state"], entry.get("podSetUpdates") or []) for entry in checks]
        for workload in workloads
        if (checks := workload["status"].get("admissionChecks"))
    }


def holdings(claims):
    return {
        claim.metadata.uid: (claim.status.phase, [(each.name, each.uid) for each in claim.status.requests()])
        for claim in map(CapacityClaim.read, claims)
    }


def node_marks(nodes, path):
    """A node with a running pod needs no hold."""
    busy = {pod["spec"]["nodeName"] for pod in stored("Pod", [path]) if pod["status"]["phase"] == "Running"}
    return {
        (node["metadata"]["name"], key, value)
        for node in nodes
        for key, value in (node["metadata"]["labels"] | node["metadata"].get("annotations", {})).items()
        if key != "flexkeeper.dev/held-until"
        and not (key == NO_SCALE_DOWN and node["metadata"]["name"] in busy)
    }


@every_file
def test_an_upgrade_replaces_no_request_and_disturbs_no_job(path):
    with closing(Upgrade(path)) as sim:
        sim.run(30)

        # A release may reword a message, add a field to a status, or hold more nodes.
        rewritable = (r.CAPACITY_CLAIMS, r.WORKLOADS, r.RESIZE_REQUEST_QUOTAS, r.EVENTS, r.NODES)
        assert node_marks(sim.store.all(r.NODES), path) >= node_marks(stored("Node", [path]), path)
        assert [write for write in sim.network.writes if write[1] not in rewritable] == []
        assert holdings(sim.store.all(r.CAPACITY_CLAIMS)) == holdings(stored("CapacityClaim", [path]))
        assert bindings(sim.store.all(r.WORKLOADS)) == bindings(stored("Workload", [path]))
        assert all(map(HardwareOwnership(sim.caches).in_use, sim.caches.group_leases.values()))
        assert not any(informer.unreadable for informer in sim.caches.informers)
        (before,) = stored("ResizeRequestQuota", [path])
        for field in ("used", "waiting", "refusal"):
            assert sim.quota_status.get(field) == before["status"].get(field)


@pytest.mark.parametrize(
    "path", [path for path in FILES if path.stem == "queued"], ids=lambda path: path.parent.name
)
def test_a_stored_request_admits_its_job_when_it_comes_and_the_line_moves_up(path):
    with closing(Upgrade(path)) as sim:
        (request,) = filter(is_queued, sim.store.all(r.PROVISIONING_REQUESTS))
        sim.set_conditions(r.PROVISIONING_REQUESTS, request, condition("Provisioned"))
        sim.run(30)

        before = {claim["status"]["phase"]: claim for claim in stored("CapacityClaim", [path])}
        now = {key_of(claim): claim["status"]["phase"] for claim in sim.store.all(r.CAPACITY_CLAIMS)}
        assert [now[key_of(before[was])] for was in ("Provisioning", "Waiting")] == ["Ready", "Provisioning"]
        workload = key_of(request)[0], before["Provisioning"]["spec"]["workload"]["name"]
        ((state, updates),) = bindings(sim.store.all(r.WORKLOADS))[workload]
        assert state == "Ready"
        assert request["metadata"]["name"] in updates[0]["annotations"].values()


@every_file
def test_what_was_stored_is_released_when_its_job_ends(path):
    with closing(Upgrade(path)) as sim:
        for workload in sim.store.all(r.WORKLOADS):
            sim.set_conditions(r.WORKLOADS, workload, condition("Finished"))
        for namespace, name in list(sim.store.objects[r.PODS]):
            sim.store.delete(r.PODS, name, namespace)
        sim.run(60)

        for kind in (r.PROVISIONING_REQUESTS, r.POD_TEMPLATES, r.SLICES, r.NODES):
            assert [
                key_of(each) for each in sim.store.all(kind) if CLAIM_UID in each["metadata"]["labels"]
            ] == []
        assert not any(map(HardwareOwnership(sim.caches).in_use, sim.caches.group_leases.values()))
        assert sim.quota_status["used"]["ours"] == 0


@pytest.mark.parametrize(
    ("name", "job", "reason", "condition_type"),
    [
        ("mid_renewal", "in-line", "WaitingForSlot", "InLine"),
        ("waiting_for_hardware", "waiting", "WaitingForHardware", "InLine"),
        ("warned", "lost", "NodeLost", "Degraded"),
        ("warned", "ending", "NodesEnding", "Expiring"),
        ("warned", "maintained", "Maintenance", "Expiring"),
        ("warned", "revoked", "CapacityRevoked", "Revoked"),
        ("check_inactive", "train", "CheckInactive", "Blocked"),
        ("create_failed", "train", "CreateFailed", "Blocked"),
        ("unsupported", None, "Unsupported", "Blocked"),
    ],
)
def test_a_stored_reason_is_read_as_its_condition_which_the_rules_then_keep(
    name, job, reason, condition_type
):
    path = MID_WAY / f"{name}.yaml"
    (raw,) = (each for each in stored("CapacityClaim", [path]) if each["status"]["reason"] == reason)
    assert job in (None, raw["spec"]["job"]["name"])
    assert CapacityClaim.read(raw).status.condition(condition_type)
    with closing(Upgrade(path)) as sim:
        sim.run(5)
        now = sim.store.objects[r.CAPACITY_CLAIMS][key_of(raw)]
        assert CapacityClaim.read(now).status.condition(condition_type)
        if now["status"] != raw["status"]:
            assert now["status"] == CapacityClaim.read(now).to_json()["status"]
            assert condition_type in [each["type"] for each in now["status"]["conditions"]]


def test_a_stored_renewal_goes_on_and_its_stop_comes_at_the_time_announced():
    with closing(Upgrade(MID_WAY / "mid_renewal.yaml")) as sim:
        stop_at = sim.status("noticed").handover.stop_at
        sim.deliver()
        sim.run((stop_at - sim.now).total_seconds() - 1)
        assert (sim.status("asking").phase, sim.status("in-line").successor.started) == (
            Phase.HANDING_OVER,
            True,
        )
        assert [sim.check(job)[0] for job in ("noticed", "asking")] == ["Ready", "Ready"]
        sim.run(2)
        assert [sim.check(job)[0] for job in ("noticed", "asking")] == ["Pending", "Ready"]


def test_a_stored_stop_resumes_on_its_successor_once_the_old_pods_have_gone():
    with closing(Upgrade(MID_WAY / "mid_stop.yaml")) as sim:
        (successor,) = sim.status("train").successor.requests
        sim.run(5)
        assert sim.check("train")[0] == "Pending"
        for namespace, name in list(sim.store.objects[r.PODS]):
            sim.store.delete(r.PODS, name, namespace)
        sim.run(5)
        state, (update,) = sim.check("train")
        assert (state, sim.status("train").renewals, sim.gke.made) == ("Ready", 1, 0)
        assert successor.name in update["annotations"].values()


def test_a_stored_repair_resumes_on_its_survivor_and_the_node_that_was_asked_for():
    with closing(Upgrade(MID_WAY / "mid_repair.yaml")) as sim:
        sim.deliver()
        sim.run(30)
        for job in ("solo", "gang"):
            state, (update,) = sim.check(job)
            label = "flexkeeper.dev/capacity"
            nodes = sim.caches.nodes_labelled(label, update["nodeSelector"][label])
            assert (state, len(nodes)) == ("Ready", 2)
        assert sim.gke.made == 0
