"""Jobs that will wait only so long for flex-start capacity."""

from admission.kube import resources as r
from e2e.support.deadlines import FALLBACK, ON_DEMAND, add_on_demand_queue, impatient
from e2e.support.jobs import CONSUME, job, jobset, role

QUEUE_NAME = "kueue.x-k8s.io/queue-name"


async def test_at_its_deadline_a_job_moves_to_its_fallback_queue_or_is_rejected(world):
    await world.queue()
    await world.set_quota(5)
    await add_on_demand_queue(world)
    await world.gke.add_pool(ON_DEMAND)
    world.gke.stock_out()
    await world.submit(
        job("solo", annotations=impatient(2, FALLBACK)),
        jobset("gang", role("workers", pods=2), annotations=impatient(2, FALLBACK)),
        job("stubborn", annotations=impatient(2)),
        job("astray", annotations=impatient(3600, "no-such-queue")),
    )

    pods = await world.running_pods(3)

    assert all("on-demand" in pod["spec"]["nodeName"] for pod in pods)
    assert not any(CONSUME in pod["metadata"]["annotations"] for pod in pods)
    for kind, name in ((r.JOBS, "solo"), (r.JOBSETS, "gang")):
        moved = await world.client.get(kind, name, world.name)
        assert moved["metadata"]["labels"][QUEUE_NAME] == FALLBACK
        assert (await world.workload(name))["spec"]["queueName"] == FALLBACK
        (event,) = await world.told(name, "ChangedQueue")
        assert FALLBACK in event["message"]
    assert "max-wait-seconds" in await world.rejected("stubborn", "WaitLimitExceeded")
    assert "no such LocalQueue" in await world.rejected("astray", "InvalidAnnotation")
    assert len(world.gke.record.requests) == 3
    await world.nothing_held()
    await world.in_googles_queue(0)
    await world.gke.finish_pods(world.name)
    assert len(await world.completed(2)) == 4
