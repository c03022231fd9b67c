"""Passing nodes on under the real reconciler, with its caches, crashes and lost writes."""

from collections import Counter
from random import Random

import pytest

from admission.api.names import CAPACITY_LABEL
from admission.kube.resources import CAPACITY_CLAIMS, NODES, WORKLOADS
from tests.support.builders import A100, DURATION, pod_set
from tests.support.memory_api import Fault
from tests.support.simulation import Simulation

REUSE = {"nodeReuse": "SameNamespace"}
BRIEF = {DURATION: "3600"}


def running(sim, *pod_sets):
    job = sim.submit("first", *pod_sets)
    sim.run(2)
    sim.gke.provision(job.request)
    sim.run(1)
    assert job.admitted
    return job


@pytest.mark.parametrize(
    ("pods", "takes"),
    [
        (pod_set("renamed", requests={"cpu": "500m"}), True),
        (pod_set(volumes=[{"name": "scratch", "emptyDir": {}}]), True),
        (pod_set(requests={"cpu": "2"}), False),
        (pod_set(gpus=4), False),
        (pod_set(accelerator=A100), False),
        (pod_set(volumes=[{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]), False),
    ],
    ids=["smaller", "scratch", "more CPU", "fewer GPUs", "other GPUs", "zonal volume"],
)
def test_only_pods_that_are_sure_to_fit_take_the_nodes(pods, takes):
    with Simulation(policy=REUSE) as sim:
        first = running(sim)
        sim.kueue.finish(first)
        following = sim.submit("next", pods, annotations=BRIEF)
        sim.run(7)
        assert (following.admitted, sim.gke.made) == (takes, 1 if takes else 2)


def test_the_nodes_are_labelled_before_a_job_that_finds_them_free_is_ready():
    with Simulation(policy=REUSE) as sim:
        sim.kueue.finish(running(sim))
        sim.run(60)
        following, labelled = sim.submit("next", annotations=BRIEF), []

        def note(*_):
            if following.check["state"] == "Ready":
                labelled.append(CAPACITY_LABEL in sim.store.all(NODES)[0]["metadata"]["labels"])

        sim.store.observers[WORKLOADS].append(note)
        sim.run(1)
        assert set(labelled) == {True}


@pytest.mark.parametrize("seed", range(20))
def test_no_two_claims_ever_list_one_node(seed):
    random, taken = Random(seed), set()
    with Simulation(policy=REUSE) as sim:

        def check(*_):
            claims = sim.store.all(CAPACITY_CLAIMS)
            requests = [r for c in claims for r in c["status"].get("capacity", {}).get("requests", ())]
            assert set(Counter(r["nodeLabel"] for r in requests if "nodeLabel" in r).values()) <= {1}
            taken.update(r["reusedFrom"] for r in requests if "reusedFrom" in r)

        first = running(sim)
        waiting = [sim.submit(f"next-{n}", annotations=BRIEF) for n in range(3)]
        sim.run(7)
        sim.store.observers[CAPACITY_CLAIMS].append(check)
        sim.network.lag = {kind: random.choice((0, 0.5, 3)) for kind in (CAPACITY_CLAIMS, NODES, WORKLOADS)}
        faults = [random.choice([None, *Fault]) for _ in range(5)]
        sim.network.faults.extend(faults)
        first.delete() if seed % 2 else sim.kueue.finish(first)
        sim.run(60)

        assert [job.admitted for job in waiting] == [bool(taken), False, False]
        assert len(sim.gke.queued) == 3 - len(taken)
        assert taken or Fault.CRASH in faults
