"""Nodes that are sick but stay Ready. Each test runs several jobs at once, one for each fault."""

import asyncio

from admission.kube import resources as r
from admission.sandbox.gke import Sickness
from e2e.support.commands import explanation, flexkeeper, tenant_of
from e2e.support.jobs import H100, jobset, pod, role
from e2e.support.renewals import NO_SCALE_DOWN
from e2e.support.repairs import RENEW, SPARE, is_whole, nodes_under, pods_asked
from e2e.support.world import name_of, uids

XID, CHECK = "XidCriticalError", "cloud.google.com/health-check-status"
REQUEST = "autoscaling.gke.io/provisioning-request"
FATAL = ("gke-xid", "gke-health-check", "nvsentinel-gpu", "ibm-autopilot")


def policy(**unhealthy):
    """No patience, so that a wrong replacement would come at once."""
    signals = [{"name": name, "tolerationSeconds": 0} for name in FATAL]
    repair = {"notReadySeconds": 2, "unhealthy": {"signals": signals} | unhealthy}
    return {"repair": repair, "recycling": {"graceSeconds": 0}}


async def start(world, name, pods=2, annotations=RENEW):
    """Starts a JobSet that restarts as a whole at every failure, and returns its nodes."""
    workers = role("workers", pod(gpus=8, selector=H100, terminationGracePeriodSeconds=2), pods=pods)
    await world.submit(jobset(name, workers, annotations=annotations, failurePolicy={"maxRestarts": 1000}))
    nodes = await nodes_under(world, name, pods)
    await world.claim(name, "Ready", where=lambda status: is_whole(status) and "trainingSince" in status)
    return sorted(nodes)


async def pods_of(world, name, count):
    return await world.running_pods(count, lambda pod: name_of(pod).startswith(f"{name}-"))


async def told(world, name, *words):
    async def found():
        return any(all(word in event["message"] for word in words) for event in await world.events(name))

    await world.until(found)


async def issues(world, name, expected):
    """Waits until these are the job's issues, as causes by node."""
    await world.claim(
        name,
        where=lambda status: {i.get("node"): i["cause"] for i in status.get("nodeIssues", ())} == expected,
    )


async def label(world, node, key, value):
    await world.client.patch(r.NODES, node, {"metadata": {"labels": {key: value}}})


async def cordon(world, node):
    await world.client.patch(r.NODES, node, {"spec": {"unschedulable": True}})


async def given_up(world, node):
    """Waits until no pod of a job can land on the node, and the autoscaler may remove it."""

    async def unmarked():
        metadata = (await world.client.get(r.NODES, node))["metadata"]
        return (
            "flexkeeper.dev/capacity" not in metadata["labels"]
            and NO_SCALE_DOWN not in metadata["annotations"]
        )

    await world.until(unmarked)


async def stage(world, *words):
    return await flexkeeper("sandbox", *words, "-n", world.name, kubeconfig=world.sandbox.kubeconfig)


async def test_each_sign_of_a_sick_node_has_that_node_alone_replaced(world, answering):
    await world.queue(policy())
    gke, author = world.gke, await tenant_of(world)
    await world.kubectl("create", "role", "author", "--verb=get,patch", "--resource=jobsets")
    await world.kubectl(
        "create", "rolebinding", "author", "--role=author", f"--serviceaccount={world.name}:tenant"
    )
    gke.settings.crash_seconds = 60

    async def replaced(name, harm, says):
        sick, well = await start(world, name)
        await harm(sick)
        assert well in await nodes_under(world, name, 2, [sick])
        await told(world, name, sick, says)
        await given_up(world, sick)
        assert pods_asked(world, name) == [2, 1]

    async def drain(node):
        await cordon(world, node)
        (victim,) = await world.list(r.PODS, fields=f"spec.nodeName={node}")
        await world.client.delete(r.PODS, name_of(victim), world.name)

    async def refuse(node):
        gke.set_sickness(node, Sickness.REFUSES_PODS)
        gke.crash_pods(node)

    async def report(node):
        gke.crash_pods(node, message="flexkeeper.dev/bad-node: dcgmi diag failed")

    async def spare():
        used = await start(world, "spare", annotations=RENEW | SPARE)
        request = (await world.client.get(r.NODES, used[0]))["metadata"]["labels"][REQUEST]
        (idle,) = set(map(name_of, await world.client.list(r.NODES, labels=f"{REQUEST}={request}"))) - set(
            used
        )
        before = uids(await pods_of(world, "spare", 2))
        await gke.lose_accelerators(idle, 7)
        await given_up(world, idle)
        await world.until(lambda: pods_asked(world, "spare") == [3, 1])
        assert uids(await pods_of(world, "spare", 2)) == before

    await asyncio.gather(
        replaced("xid", lambda node: stage(world, "sick-node", f"node/{node}"), "XidCriticalError"),
        replaced("label", lambda node: label(world, node, CHECK, "failure"), f"{CHECK}=failure"),
        replaced("gpus", gke.lose_accelerators, "7 of its 8 accelerators"),
        replaced("drained", drain, "cordoned"),
        replaced("refused", refuse, "UnexpectedAdmissionError"),
        replaced("reported", report, "dcgmi diag failed"),
        replaced("asked", lambda node: flexkeeper("replace", node, kubeconfig=author), "by hand"),
        spare(),
    )

    crashed = {name for name, status in world.claims().items() if status.get("crashes", {}).get("recent")}
    assert crashed <= {"xid", "refused", "reported"}


async def test_a_node_that_is_lost_twice_in_a_day_is_not_taken_back_again(world):
    await world.set_quota(100)  # With a short cool-down.
    await world.queue(policy())
    gke = world.gke
    flapping, well = await start(world, "train")
    gke.stock_out()
    await gke.set_node_ready(flapping, False)
    await world.claim("train", "Provisioning")
    await gke.set_node_ready(flapping, True)
    await world.claim("train", "Ready", where=lambda status: "trainingSince" in status)
    assert set(await nodes_under(world, "train", 2)) == {flapping, well}

    await gke.set_node_ready(flapping, False)
    await world.claim("train", "Provisioning")
    await gke.set_node_ready(flapping, True)
    await given_up(world, flapping)
    gke.restock()
    assert well in await nodes_under(world, "train", 2, [flapping])


async def test_warnings_a_broken_agent_and_jobs_that_may_not_move_replace_nothing(world):
    await world.queue(policy())
    gke = world.gke
    nodes, (theirs, _), (fixed, _) = await asyncio.gather(
        start(world, "train", 6), start(world, "other"), start(world, "once", annotations={})
    )
    before = uids(await world.running_pods(10))

    await gke.set_node_condition(nodes[0], "GpuDcgmConnectivityFailure")
    await label(world, nodes[1], "autopilot.ibm.com/gpuhealth", "WARN")
    await cordon(world, nodes[2])
    await gke.set_node_condition(nodes[3], XID, '{"63":true}')
    await gke.set_node_condition(nodes[4], XID, '{"31":true,"43":true}')
    await gke.set_node_condition(nodes[5], "GPUUnhealthy")
    await label(world, nodes[5], CHECK, "warning")
    await world.kubectl("annotate", "jobset/train", f"flexkeeper.dev/replace-nodes={theirs}")
    warnings = dict.fromkeys(nodes[3:], "SignalWarning")
    await issues(world, "train", warnings)
    await world.claim("train", where=lambda status: "reportedNodes" in status)

    # This signal has its usual 30 s, in which it shows on 4 of the 10 nodes.
    for node in (*nodes[:3], theirs):
        await gke.set_node_condition(node, "KernelDeadlock")
    await issues(world, "train", warnings | dict.fromkeys(nodes[:3], "SignalIgnored"))
    await told(world, "train", "KernelDeadlock", "too many others")
    await issues(world, "other", {theirs: "SignalIgnored"})

    await gke.set_node_condition(fixed, "GpuMemWatch")
    await told(world, "once", fixed, "GpuMemWatch")

    # The signal is new to the table, so it cannot be seen before the action is.
    await label(world, nodes[2], "example.com/bad", "yes")
    mine = {"name": "mine", "label": "example.com/bad", "tolerationSeconds": 0}
    await world.client.patch(r.CAPACITY_POLICIES, world.name, {"spec": policy(action="Warn", signals=[mine])})
    await told(world, "train", nodes[2], "example.com/bad=yes")

    assert uids(await world.running_pods(10)) == before
    assert len(gke.record.requests) == 3
    assert not any(status["repairs"] or "handover" in status for status in world.claims().values())


async def test_a_job_is_not_moved_onto_nodes_whose_drivers_are_installing(world):
    await world.queue(policy())
    old = await start(world, "train")
    before = uids(await world.running_pods(2))
    world.gke.settings.node_driver_seconds = 8

    await flexkeeper("renew", "jobset/train", "-n", world.name, kubeconfig=world.sandbox.kubeconfig)

    moving = await world.claim("train", where=lambda status: "handover" in status or status["repairs"])
    new = [node for node in await world.client.list(r.NODES, labels=REQUEST) if name_of(node) not in old]
    assert [node["status"]["allocatable"].get("nvidia.com/gpu") for node in new] == ["8", "8"], moving
    assert await nodes_under(world, "train", 2, old) == set(map(name_of, new))
    assert before.isdisjoint(uids(await world.running_pods(2)))
    assert pods_asked(world, "train") == [2, 2]


async def test_crashes_find_a_sick_node_and_a_jobs_own_bug_buys_one_node_and_one_set(world, answering):
    await world.queue(policy())
    world.gke.settings.crash_seconds = 1

    async def sick_node():
        sick, *well = await start(world, "train", 3)
        await stage(world, "sick-node", "jobset/train", "--signal", "none")
        await told(world, "train", sick, "first to fail")
        assert set(well) < await nodes_under(world, "train", 3, [sick])
        await given_up(world, sick)

    async def own_bug():
        await start(world, "buggy")
        await stage(world, "bug", "jobset/buggy")

        def crashes():
            return world.claims()["buggy"].get("crashes", {})

        await world.until(lambda: crashes().get("verdict") == "OwnBug", seconds=120)
        since = crashes()["since"]
        await world.until(lambda: sum(crash["at"] > since for crash in crashes()["recent"]) >= 4)

    await asyncio.gather(sick_node(), own_bug())

    assert pods_asked(world, "train") == [3, 1]
    # JobSet may move the first rank between the nodes, so that neither is blamed.
    assert pods_asked(world, "buggy") in ([2, 2], [2, 1, 2])
    (check,) = (await explanation(world, "jobset/buggy"))["checks"]
    assert {code for each in check["claim"]["crashes"] for code in each["exitCodes"]} == {1}
