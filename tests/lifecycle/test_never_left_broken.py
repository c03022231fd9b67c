"""Invariant 8: under random faults a job is never broken in silence, and one that renews becomes whole again.

For a longer search: FLEXKEEPER_RUNS=2000 pytest --timeout=0 tests/lifecycle/test_never_left_broken.py
"""

import os
import random

import pytest

from admission.kube.resources import NODES
from tests.support import builders
from tests.support.memory_api import Fault
from tests.support.running_jobs import DAY, HOUR, MAINTENANCE, TrainingSimulation
from tests.support.simulation import holds

# Pods to a node, and podSets.
SHAPES = [
    (1, [builders.pod_set(count=1)]),
    (1, [builders.pod_set(count=4)]),
    (1, [builders.tpu_pod_set(count=4, topology="2x2x2")]),
    (2, [builders.pod_set(count=5, gpus=4)]),
    (1, [builders.pod_set("train", 3), builders.pod_set("serve", 2, accelerator=builders.A100)]),
]
REFUSALS = ["NoQueuedNodepoolAvailable", "ResourcePoolExhausted", "QuotaExceeded", "InternalError"]


def lose(scene, rng, node):
    scene.lose(node)


def fail(scene, rng, node):
    """It comes back, or the autoscaler removes it."""
    scene.set_ready(node, False)
    mend = rng.choice([scene.lose, lambda node: scene.set_ready(node, True)])
    scene.later(rng.choice([60, 400, 2 * HOUR]), lambda: node in scene.gke.nodes and mend(node))


def maintain(scene, rng, node):
    at = int(scene.elapsed) + rng.choice([120, HOUR, DAY])
    scene.schedule_maintenance(node, at)
    label = scene.store.get(NODES, node)["metadata"]["labels"][MAINTENANCE]

    def stop():
        found = scene.store.get(NODES, node)
        if found and found["metadata"]["labels"].get(MAINTENANCE) == label:
            scene.lose(node)

    scene.later(at - scene.elapsed, stop)
    if rng.random() < 0.3:
        scene.later(
            rng.uniform(0, HOUR), lambda: node in scene.gke.nodes and scene.schedule_maintenance(node, None)
        )


def run_out_or_restock(scene, rng, node):
    if scene.gke.in_stock:
        scene.gke.in_stock = False
    else:
        scene.gke.restock()


def refuse(scene, rng, node):
    for request in scene.gke.queued:
        scene.gke.fail(request, rng.choice(REFUSALS))


def crash(scene, rng, node):
    scene.network.faults += [None] * rng.randrange(8) + [rng.choice(list(Fault))]


FAULTS = [lose, lose, fail, maintain, run_out_or_restock, refuse, crash]


def is_silent(scene, job):
    """Broken with no node that may yet come back, under a claim that says all is well."""
    waited_for = any(not holds(node, "Ready") for node in scene.store.all(NODES))
    return not (job.whole or waited_for) and (job.status.phase, job.status.reason) == ("Ready", "Provisioned")


@pytest.mark.parametrize("seed", range(int(os.environ.get("FLEXKEEPER_RUNS", "25"))))
def test_a_job_becomes_whole_again_or_says_why_not(seed):
    rng = random.Random(seed)
    renews = rng.random() < 0.85
    annotations = {"flexkeeper.dev/renew": str(renews), "flexkeeper.dev/spare-nodes": rng.choice("001")}
    policy = {"repair": {"scope": rng.choice(["MissingNodes"] * 3 + ["AllNodes"])}}
    recycling = {"leadTimeSeconds": rng.choice([None, HOUR])}
    with TrainingSimulation(rng.choice(["Pause", "Requeue"]), policy=policy, recycling=recycling) as scene:
        # A node can fail in the moment between Ready and admission.
        scene.kueue.expects_its_nodes = False
        scene.gke.pods_per_node, pod_sets = rng.choice(SHAPES)
        job = scene.launch("job", *pod_sets, annotations=annotations)
        scene.run(HOUR)
        for _ in range(25):
            if nodes := sorted(scene.gke.nodes):
                rng.choice(FAULTS)(scene, rng, rng.choice(nodes))
            else:
                scene.gke.restock()
            pause = rng.choice([0.05, 20, 200, 700, HOUR, 5 * HOUR, 2 * DAY if renews else HOUR])
            scene.run(pause)
            if is_silent(scene, job):
                scene.run(60)
                assert not is_silent(scene, job)
            assert job.active or not renews, job

        scene.gke.restock()
        scene.run(DAY + 3 * HOUR)
        if renews:
            scene.run_until(lambda: job.whole, step=60, limit=600)
            assert len(scene.gke.nodes) <= 2 * (len(job.nodes) + len(pod_sets))
        scene.kueue.finish(job)
        scene.run(HOUR)
        scene.assert_nothing_held()
