"""Pods, pod groups, Deployments and StatefulSets, and variants under concurrent admission. Only on real Kueue."""

import pytest

from admission.kube import resources as r
from e2e.support.jobs import CONSUME, DURATION, bare, job, replicated
from e2e.support.renewals import LEAD_TIME, LIFE, NOTICE, make_due, on_generation, renewing
from e2e.support.world import check_of, evictions_of, name_of, uids

DUE_AT_ONCE = {DURATION: str(LIFE), LEAD_TIME: str(LIFE - 1)}


@pytest.fixture(autouse=True)
def _real_kueue(world):
    world.require_real_kueue("Pod kinds")


def group(annotations):
    labels, size = {"kueue.x-k8s.io/pod-group-name": "group"}, {"kueue.x-k8s.io/pod-group-total-count": "2"}
    ours = {LEAD_TIME: annotations[LEAD_TIME]}
    first = size | {DURATION: annotations[DURATION]}
    return [bare("first", first | ours, **labels), bare("second", first, **labels)]


@pytest.mark.parametrize(
    ("objects", "pods"),
    [
        pytest.param([bare("alone", DUE_AT_ONCE)], 1, id="Pod"),
        pytest.param(group(DUE_AT_ONCE), 2, id="pod group"),
        pytest.param([replicated("Deployment", 1, on_object=DUE_AT_ONCE)], 1, id="on a Deployment"),
        pytest.param([replicated("Deployment", 1, on_template=DUE_AT_ONCE)], 1, id="on its template"),
    ],
)
async def test_what_nothing_would_resume_is_warned_and_never_evicted(world, objects, pods):
    await world.queue(renewing())
    await world.submit(*objects)
    running = await world.running_pods(pods)

    (status,) = await world.until(
        lambda: [s for s in world.claims().values() if s["reason"] == "NodesEnding"]
    )
    assert "never moved" in status["message"]
    (request,) = await world.requests()
    assert request["spec"]["parameters"]["maxRunDurationSeconds"] == str(LIFE)
    assert {each["metadata"]["annotations"][CONSUME] for each in running} == {name_of(request)}
    assert uids(await world.running_pods(pods)) == uids(running)
    assert len(world.gke.record.requests) == 1


async def test_a_statefulset_takes_its_templates_settings_and_moves_to_its_successor(world):
    await world.queue(renewing(graceSeconds=2))
    await world.submit(replicated("StatefulSet", 2, on_template={DURATION: str(LIFE)}))
    first, _ = await on_generation(world, "serve", 1, 2)
    assert (await world.request_of("serve"))["spec"]["parameters"]["maxRunDurationSeconds"] == str(LIFE)

    longer = {"metadata": {"annotations": {DURATION: str(10 * LIFE)}}}
    await world.client.patch(r.STATEFUL_SETS, "serve", longer, world.name)
    await make_due(world, r.STATEFUL_SETS, "serve")
    await world.running_pods(2, lambda each: NOTICE in each["metadata"]["annotations"])
    second, _ = await on_generation(world, "serve", 2, 2)
    assert (first != second, len(world.gke.record.requests)) == (True, 2)


async def test_a_variant_buys_nothing_and_never_restarts_its_parent(world):
    await world.set_quota(100)  # With a short cool-down.
    await world.require_kueue_field("concurrentAdmissionPolicy")
    await world.add(r.CAPACITY_POLICIES, world.name, spec={"waitLimitSeconds": 1})
    await world.add_check(world.name)
    flex, other = f"{world.name}-flex", f"{world.name}-other"
    for flavor in (flex, other):
        await world.add_flavor(flavor)
    await world.add_cluster_queue(
        {flex: {}, other: {}},
        [{"name": world.name, "onFlavors": [flex]}],
        concurrentAdmissionPolicy={"migration": {"mode": "TryPreferredFlavors"}},
    )
    await world.submit(job("train"))
    await world.admitted("train")
    (status,) = await world.until(lambda: list(world.claims("Waiting").values()))
    assert status["reason"] == "Unsupported"

    # A job without variants, submitted later, shows that the wait limit has passed.
    await world.add_cluster_queue({flex: {}}, [{"name": world.name}], name=f"{world.name}-plain")
    queue = {
        "metadata": {"name": "plain", "namespace": world.name},
        "spec": {"clusterQueue": f"{world.name}-plain"},
    }
    await world.client.create(r.LOCAL_QUEUES, queue)
    world.gke.stock_out()
    await world.submit(job("later", labels={"kueue.x-k8s.io/queue-name": "plain"}))
    await world.rejected("later", "WaitLimitExceeded")

    workloads = [each for each in await world.list(r.WORKLOADS) if "train" in name_of(each)]
    assert {check_of(each).get("state") for each in workloads} == {None, "Pending"}
    assert sum(map(evictions_of, workloads)) == 0
    assert not [request for request in world.gke.record.requests if "train" in request.name]
