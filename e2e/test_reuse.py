"""With nodeReuse: SameNamespace, the nodes that a job leaves go to the next job of its namespace."""

from admission.api import names
from admission.kube import resources as r
from e2e.support.jobs import DURATION, job, jobset, pod, role
from e2e.support.world import name_of

REUSE = {"nodeReuse": "SameNamespace"}


def nodes_under(pods):
    return {each["spec"]["nodeName"] for each in pods}


def requests_made(world):
    made = (change.obj for change in world.auditor.history if change.resource == r.PROVISIONING_REQUESTS)
    return {name_of(request): request for request in made}


async def test_five_jobs_in_a_row_run_on_one_request(world):
    await world.queue(REUSE, quotas={"nvidia.com/gpu": 2})
    reuses = await world.metric("flexkeeper_node_reuses_total", accelerator="nvidia-l4") or 0
    jobs = [job(f"run-{n}", pod(seconds=0.1), pods=2, annotations={DURATION: "3600"}) for n in range(5)]
    await world.submit(*jobs)

    await world.completed(5)

    (request,) = requests_made(world).values()
    assert 5 * 3600 <= int(request["spec"]["parameters"]["maxRunDurationSeconds"]) < 6 * 3600
    pods = await world.list(r.PODS)
    assert (len(pods), len(nodes_under(pods))) == (10, 2)
    events = await world.list(r.EVENTS, fields="reason=NodesReused")
    assert [event["message"].partition(" that job/run-")[0] for event in events] == [
        "The job takes 2 nodes"
    ] * 4
    assert await world.metric("flexkeeper_node_reuses_total", accelerator="nvidia-l4") == reuses + 4
    await world.nothing_held()


async def test_a_job_that_preempts_another_of_its_shape_starts_on_its_nodes(world):
    # Another namespace has waited longer for the same nodes, and does not get them.
    await world.queue(REUSE, quotas={"nvidia.com/gpu": 4}, preemption={"withinClusterQueue": "LowerPriority"})
    other, urgent = await world.add_namespace(f"{world.name}-other"), await world.add_priority(100)
    renews = {names.RENEW_ANNOTATION: "true"}
    await world.submit(job("victim", pods=2))
    theirs = nodes_under(await world.running_pods(2))
    world.gke.stock_out()
    await world.submit(job("stranger", pods=2, annotations=renews, labels=urgent), namespace=other)
    await world.in_googles_queue(1)

    await world.submit(jobset("urgent", role("workers", pods=2), annotations=renews, labels=urgent))

    pods = await world.running_pods(2, lambda pod: name_of(pod).startswith("urgent"))
    assert nodes_under(pods) == theirs
    assert {pod["spec"]["nodeSelector"][names.NAMESPACE_LABEL] for pod in pods} == {world.name}
    assert "has nodes that job/victim left" in (await world.claim("urgent", "Ready"))["message"]
    assert (world.claims()["stranger"]["phase"], len(requests_made(world))) == ("Provisioning", 2)
