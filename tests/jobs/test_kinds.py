"""Each kind, with its Workload shaped as Kueue builds it."""

import pytest

from admission.controller.jobs import WATCHED
from admission.kube.resources import NODES, WORKLOADS, Resource
from tests.support import builders
from tests.support.builders import DURATION, NAMESPACE
from tests.support.running_jobs import DAY, HOUR, REQUEST_LABEL
from tests.support.simulation import Simulation

RENEW = "flexkeeper.dev/renew"
ONE_DAY = {DURATION: str(DAY)}
ROOM = {"cpu": "64", "pods": "110", "nvidia.com/gpu": "8"}
RAY_JOBS = Resource("ray.io/v1", "RayJob", "rayjobs")


@pytest.fixture
def sim():
    with Simulation(policy={"recycling": {"action": "Renew"}, "waitLimitSeconds": 2 * DAY}) as sim:
        sim.gke.wait = lambda: 60
        yield sim


def make(sim, kind, name="owner", annotations=None, *, template=None, parent=None, labelled=True):
    resource = next((each for each in WATCHED.values() if each.kind == kind), RAY_JOBS)
    labels = {"kueue.x-k8s.io/queue-name": "flex", "kueue.x-k8s.io/managed": "true"} if labelled else {}
    metadata = {"name": name, "namespace": NAMESPACE, "labels": labels, "annotations": annotations or {}}
    metadata["ownerReferences"] = [builders.owner(parent)] if parent else []
    spec = {"template": {"metadata": {"annotations": template or {}}}}
    body = {"apiVersion": resource.api_version, "kind": kind, "metadata": metadata, "spec": spec}
    return sim.store.create(resource, body)


PLACES = {
    "a Pod": lambda sim, said: [make(sim, "Pod", annotations=said)],
    "a Pod that is not in the cache": lambda sim, said: [make(sim, "Pod", annotations=said, labelled=False)],
    "one pod of a group": lambda sim, said: [make(sim, "Pod"), make(sim, "Pod", "second", said)],
    "a Deployment": lambda sim, said: [make(sim, "Pod", parent=make(sim, "ReplicaSet", annotations=said))],
    "a StatefulSet": lambda sim, said: [make(sim, "Pod"), make(sim, "StatefulSet", annotations=said)],
    "its template": lambda sim, said: [make(sim, "StatefulSet", template=said), make(sim, "Pod")],
    "a LeaderWorkerSet": lambda sim, said: [make(sim, "LeaderWorkerSet", annotations=said), make(sim, "Pod")],
}


@pytest.mark.parametrize("place", PLACES)
def test_both_sorts_of_annotation_count_where_users_put_them(sim, place):
    job = sim.submit_as(
        PLACES[place](sim, ONE_DAY | {"flexkeeper.dev/lead-time-seconds": "7200", RENEW: "false"})
    )
    sim.run(DAY - HOUR - 600)
    assert job.request["spec"]["parameters"]["maxRunDurationSeconds"] == str(DAY)
    assert job.status.reason == "NodesEnding"
    (update,) = job.check["podSetUpdates"]
    assert (list(update["nodeSelector"]), len(update["tolerations"])) == ([REQUEST_LABEL], 1)


@pytest.mark.parametrize("place", ["a Pod", "one pod of a group", "a Deployment"])
def test_what_only_pods_own_is_never_evicted_and_gets_no_successor_or_spare(sim, place):
    job = sim.submit_as(PLACES[place](sim, ONE_DAY | {RENEW: "true", "flexkeeper.dev/spare-nodes": "1"}))
    sim.run(HOUR)
    job.patch(
        {"metadata": {"annotations": {"flexkeeper.dev/renew-request": job.request["metadata"]["name"]}}}
    )
    sim.run(DAY - HOUR)
    assert (job.evictions, sim.gke.made, job.request["spec"]["podSets"][0]["count"]) == (0, 1, 1)
    assert (job.status.renews_at, "never moved" in job.status.message) == (None, True)


def test_a_pod_group_that_loses_a_host_of_its_slice_is_told_and_not_evicted(sim):
    job = sim.submit_as(
        PLACES["one pod of a group"](sim, {}), builders.tpu_pod_set(count=2, topology="2x2x2")
    )
    sim.run(HOUR)
    sim.store.delete(NODES, sim.store.all(NODES)[0]["metadata"]["name"])
    sim.run(HOUR)
    assert (job.evictions, job.status.reason, sim.gke.made) == (0, "NodeLost", 1)


@pytest.mark.parametrize("kind", ["StatefulSet", "LeaderWorkerSet", "RayJob"])
def test_a_kind_whose_workload_outlives_its_pods_is_moved_by_requeue(sim, kind):
    sim.store.observers[NODES].append(
        lambda old, new: (
            old or sim.store.patch(NODES, new["metadata"]["name"], {"status": {"allocatable": ROOM}})
        )
    )
    owners = [make(sim, kind)] if kind == "RayJob" else [make(sim, "Pod"), make(sim, kind)]
    job = sim.submit_as(owners, builders.pod_set(annotations=ONE_DAY))
    sim.run(0.75 * DAY)
    assert (job.admitted, job.evictions, job.status.renewals, sim.gke.made) == (True, 1, 1, 2)
    assert job.claim["spec"]["job"]["kind"] == kind


def test_a_variant_stays_pending_past_the_wait_limit_and_buys_nothing(sim):
    parent = sim.store.create(WORKLOADS, builders.workload("parent"))
    job = sim.submit_as([parent | {"apiVersion": WORKLOADS.api_version, "kind": "Workload"}])
    sim.run(3 * DAY)
    assert (job.check["state"], job.evictions, sim.gke.made) == ("Pending", 0, 0)
    assert "concurrentAdmissionPolicy" in job.check["message"]
