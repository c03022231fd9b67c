"""Passing nodes on under the real reconciler, with its caches, crashes and lost writes."""

from collections import Counter
from random import Random
from unittest.mock import patch

import pytest

from admission.api.names import CAPACITY_LABEL, RENEW_ANNOTATION, REPLACE_NODES_ANNOTATION
from admission.kube.resources import CAPACITY_CLAIMS, NODES, WORKLOADS
from admission.lifecycle.reuse import allocator
from tests.support.builders import A100, CHECK, DURATION, condition, pod_set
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


def test_a_preemptor_is_awaited_for_as_long_as_its_victim_keeps_the_quota():
    with Simulation(policy=REUSE) as sim:
        victim, waiting = running(sim), sim.submit("waiting", annotations=BRIEF)
        sim.run(7)
        sim.kueue.delay = 45  # Kueue frees the quota of Pods only once they are gone.
        sim.kueue.evict(victim, requeue=False)
        sim.kueue.delay = 0.1
        sim.run(46)
        urgent = sim.submit("urgent", annotations=BRIEF, priority=1)
        sim.run(7)
        assert (urgent.admitted, waiting.admitted) == (True, False)


def test_a_victim_that_gets_quota_again_at_once_does_not_keep_its_nodes_from_the_preemptor():
    with Simulation(policy=REUSE) as sim:
        victim = sim.submit("victim", annotations={RENEW_ANNOTATION: "true"})
        sim.run(2)
        sim.gke.provision(victim.request)
        sim.run(1)
        sim.kueue.evict(victim)
        sim.set_conditions(WORKLOADS, victim.raw, condition("Requeued", reason="Preempted"))
        sim.run(1)
        urgent = sim.submit("urgent", annotations=BRIEF, priority=1)
        sim.run(20)
        assert (urgent.admitted, victim.admitted, len(victim.requests)) == (True, False, 1)


def test_a_job_that_awaits_another_check_leaves_the_nodes_to_one_that_can_start():
    with Simulation(policy=REUSE) as sim:
        first = running(sim)
        sim.kueue.checks = [CHECK, "approval"]
        sim.submit("unapproved", annotations=BRIEF, priority=1)
        sim.kueue.checks = [CHECK]
        following = sim.submit("next", annotations=BRIEF)
        sim.run(7)
        sim.kueue.finish(first)
        sim.run(2)
        assert following.admitted


@pytest.mark.parametrize("limit", [0, 1])
def test_a_node_that_was_named_as_bad_is_not_passed_on_even_beyond_the_limit_of_reports(limit):
    with Simulation(policy=REUSE | {"repair": {"unhealthy": {"maxReportsPerDay": limit}}}) as sim:
        first = running(sim)
        (node,) = sim.store.all(NODES)
        first.patch({"metadata": {"annotations": {REPLACE_NODES_ANNOTATION: node["metadata"]["name"]}}})
        sim.run(2)
        first.delete()
        following = sim.submit("next", annotations=BRIEF)
        sim.run(7)
        assert (following.admitted, len(following.requests)) == (False, 1)


def test_a_job_that_never_starts_on_the_nodes_that_it_takes_stops_taking_them():
    with Simulation(policy=REUSE | {"holdSeconds": 600, "purchaseLimit": {"attempts": 1}}) as sim:
        first, second = running(sim), sim.submit("second")
        sim.run(2)
        sim.gke.provision(second.request)
        sim.run(1)
        sim.kueue.admits = lambda: False
        stuck = sim.submit("stuck", annotations=BRIEF)
        sim.kueue.finish(first)
        sim.run(605)
        sim.kueue.finish(second)
        sim.run(90)
        assert (len(stuck.events("NodesReused")), stuck.status.reason) == (1, "NoProgress")


def test_nodes_that_suit_no_job_are_not_tried_for_each_run_duration():
    with Simulation(limit=1, policy=REUSE) as sim:
        first = sim.submit("first", annotations=BRIEF)
        sim.run(7)
        sim.gke.provision(first.request)
        sim.run(1)
        sim.kueue.finish(first)
        for n in range(64):
            sim.submit(f"longer-{n}", annotations={DURATION: str(7200 + n)})
        sim.run(60)
        with patch.object(allocator, "choose", wraps=allocator.choose) as choose:
            sim.store.patch(
                NODES, sim.store.all(NODES)[0]["metadata"]["name"], {"spec": {"unschedulable": True}}
            )
            sim.run(1)
        assert 0 < choose.call_count < 16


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
