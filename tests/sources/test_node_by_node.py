"""Flex-start without queued provisioning: slots are promised, and freed as pods get nodes."""

import pytest

from tests.support.builders import A100, H100, pod_set, tpu_pod_set

POLICY = {"source": "NodeByNode", "nodeByNode": {"gpusPerNode": {H100: 8}}}
COSTS = {
    "a slot for each VM": (pod_set(count=3), 3),
    "pods that share a VM": (pod_set(count=5, gpus=2), 2),
    "VM size unknown": (pod_set(count=5, gpus=2, accelerator=A100), 5),
    "no accelerator": (pod_set(count=2, gpus=0), 2),
    "bulk": (pod_set(count=18, gpus=4, accelerator="nvidia-gb200"), 0),
    "single-host TPU": (tpu_pod_set(count=3, topology="2x2x1"), 0),
    "a slot for each multi-host slice": (tpu_pod_set(count=8, topology="2x2x4"), 2),
}


@pytest.mark.parametrize(("pods", "slots"), COSTS.values(), ids=COSTS)
def test_cost(simulate, pods, slots):
    sim = simulate(policy=POLICY)
    job = sim.submit("job", pods)
    sim.run()
    assert (job.admitted, sim.gke.made, sim.quota_status["used"]["ours"]) == (True, 0, slots)


def test_slots_are_freed_as_pods_get_nodes(simulate):
    sim = simulate(3, policy=POLICY)
    first, second = sim.submit("a", pod_set(count=3)), sim.submit("b", pod_set(count=2))
    sim.run()
    sim.kueue.start_pod(first, "pending")
    sim.kueue.start_pod(first, "one", node="node-1")
    sim.restart()
    sim.run(60)
    assert (second.admitted, sim.quota_status["used"]["ours"]) == (False, 2)
    sim.kueue.start_pod(first, "two", node="node-2")
    sim.run()
    assert second.admitted
