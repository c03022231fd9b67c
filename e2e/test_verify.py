"""`flexkeeper verify` against a GKE that is as assumed, and against several that are not.

A run lasts as long as its nodes do, so all of them share one cluster, each in a namespace of its own.
"""

import asyncio
import json
import signal
from dataclasses import replace

from admission.api import names
from admission.cli.cluster import open_cluster
from admission.cli.verify.assumptions import CHECKS
from admission.cli.verify.gather import read_queue
from admission.cli.verify.plan import RUN_LABEL, Options, Trial, plan_for
from admission.cli.verify.run import Run
from admission.kube import resources as r
from admission.sandbox.gke import Deviation
from admission.sandbox.gke.webhook import DeniedError, registered
from e2e.support.commands import flexkeeper, start
from e2e.support.jobs import job
from e2e.support.world import is_true, uids

VERIFY = ("verify", "--queue=flex")
RENEWAL, REPAIR, HOLD, LEAVE, REUSE = Trial
# For each namespace: how its nodes deviate, the jobs that it runs, and the checks that must fail. No other may.
BROKEN = {
    "holds": (Deviation.IGNORES_HOLDS, {HOLD, REPAIR}, {"held-nodes"}),
    "refusals": (Deviation.ENDS_NODES_EARLY, {RENEWAL, REPAIR, HOLD}, {"node-end", "renewal", "lost-node"}),
    "selectors": (Deviation.KEEPS_IDLE_NODES, {REPAIR}, {"clean-up", "label-binding"}),
    "labels": (Deviation.OMITS_REQUEST_LABEL, {RENEWAL}, {"node-labels", "start", "consume"}),
}
_LEFT = (r.JOBS, r.WORKLOADS, r.CAPACITY_CLAIMS, r.PROVISIONING_REQUESTS, r.POD_TEMPLATES, r.PODS)


def review(asked):
    """Plays a GKE that refuses custom node selectors in one namespace, and adds no toleration in another."""
    spec = asked["object"]["spec"]
    if asked["namespace"].endswith("selectors") and names.CAPACITY_LABEL in spec["nodeSelector"]:
        raise DeniedError("This node selector is not allowed.")
    if asked["namespace"].endswith("labels"):
        kept = [each for each in spec["tolerations"] if each.get("key") != names.QUEUED_LABEL]
        return [{"op": "replace", "path": "/spec/tolerations", "value": kept}]
    return []


async def verify_in(world, namespace, trials, queue="flex"):
    """In this process, as each interpreter would take seconds from the others."""
    async with open_cluster(world.sandbox.kubeconfig, None, namespace) as connection:
        plan = plan_for(await read_queue(connection, queue), Options(None, 1, "busybox", 120), namespace)
        plan = replace(plan, skipped=dict.fromkeys(set(Trial) - trials, "Not needed here."))
        report = await Run(connection.client, plan, lambda line: print(namespace, line)).to_the_end()
    return report.to_json()


async def begin_reuse_checks(world, *namespaces):
    """In a queue that passes nodes on. Returns once each has a node, whose life the other runs must not shorten."""
    name = f"{world.name}-reuse"
    policy = {"nodeReuse": "SameNamespace", "runDuration": {"maxSeconds": 3600}}
    await world.add(r.CAPACITY_POLICIES, name, spec=policy)
    await world.add_check(name)
    await world.add_cluster_queue({world.name: {}}, [{"name": name}], name)

    async def is_active():
        return is_true(await world.client.get(r.ADMISSION_CHECKS, name), "Active")

    await world.until(is_active)
    for namespace in namespaces:
        queue = {"metadata": {"name": "reuse", "namespace": namespace}, "spec": {"clusterQueue": name}}
        await world.client.create(r.LOCAL_QUEUES, queue)
    runs = asyncio.gather(*(verify_in(world, each, {LEAVE, REUSE}, "reuse") for each in namespaces))
    await world.until(lambda: runs.done() or len(world.gke.flex_start_nodes()) == len(namespaces))
    return runs


async def nothing_left(world, namespace):
    for resource in _LEFT:
        assert await world.list(resource, namespace) == []
    nodes = await world.client.list(r.NODES, labels=names.REQUEST_NODE_LABEL)
    assert not [n for n in nodes if namespace in n["metadata"]["labels"][names.REQUEST_NODE_LABEL]]


def results(report):
    return {each["id"]: each["result"] for each in report["findings"] if each["result"] != "untested"}


async def test_every_check_passes_where_gke_is_as_assumed_and_fails_where_it_is_not(world):
    others = {check.id for check in CHECKS} - {"reuse"}
    assert {check for *_, failing in BROKEN.values() for check in failing} == others
    await world.queue()
    sound = await world.add_namespace(f"{world.name}-sound")
    spaces = {name: await world.add_namespace(f"{world.name}-{name}") for name in BROKEN}
    settings = world.gke.settings
    settings.booking_seconds, settings.unneeded_seconds = 14, 6
    settings.deviations = {spaces[name]: frozenset({deviation}) for name, (deviation, *_) in BROKEN.items()}
    kept, removed = [await world.add_namespace(f"{world.name}-{name}") for name in ("kept", "removed")]
    settings.deviations |= {removed: frozenset({Deviation.REMOVES_NODES_WITH_REQUEST})}
    reusing = await begin_reuse_checks(world, kept, removed)
    settings.node_life_seconds = 50
    pods = {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["pods"]}
    matching = {
        "rules": [pods],
        "objectSelector": {"matchExpressions": [{"key": RUN_LABEL, "operator": "Exists"}]},
    }

    async def refuse_later_requests(namespace):
        async def all_have_come():
            return len(await world.list(r.PODS, namespace)) == 4

        await world.until(all_have_come)
        world.gke.fail_next("UnsupportedOperation", f"Not in {namespace}.", count=99, namespace=namespace)

    # Webhooks are called in the order of their names, so this one follows GKE's.
    async with registered(world.client, "verify.sandbox.flexkeeper.dev", matching, review):
        command = await start(
            *VERIFY, "-n", sound, "--yes", "-o", "json", kubeconfig=world.sandbox.kubeconfig
        )
        progress = [await command.stderr.readline()]
        (out, err), _, *reports = await asyncio.gather(
            command.communicate(),
            refuse_later_requests(spaces["refusals"]),
            *(verify_in(world, spaces[name], trials) for name, (_, trials, _) in BROKEN.items()),
        )

    progress = b"".join([*progress, err]).decode()
    print(progress)
    passed = json.loads(out)
    assert (results(passed), command.returncode) == (dict.fromkeys(others, "passed"), 0)
    reused, not_reused = await reusing
    assert (results(reused), reused["nodes"]) == ({"reuse": "passed", "clean-up": "passed"}, 1)
    assert results(not_reused)["reuse"] == "failed"
    assert (passed["nodes"], passed["nodesLeft"]) == (7, 0)
    assert (
        progress.index("at most 12 node-hours") < progress.index("Created") < progress.index("Giving up node")
    )
    assert "(UnsupportedOperation)" in str(reports[1])
    failed = [{check for check, result in results(each).items() if result == "failed"} for each in reports]
    assert failed == [failing for *_, failing in BROKEN.values()]
    for report in (passed, *reports):
        assert not [
            word for word in (world.name, "gke-sandbox", "l4-queued", "us-central") if word in str(report)
        ]
    for namespace in (sound, kept, removed, *spaces.values()):
        await nothing_left(world, namespace)
    assert world.gke.flex_start_nodes() == set()
    assert await world.client.list(r.WORKLOAD_PRIORITY_CLASSES, labels=RUN_LABEL) == []


async def test_it_asks_first_preempts_nobody_and_leaves_nothing_when_interrupted(world):
    # Room for the other job and for two GPUs more, so one of verify's jobs at least has to wait.
    await world.queue(quotas={"nvidia.com/gpu": 3}, preemption={"withinClusterQueue": "LowerPriority"})
    humble = job("humble", labels=await world.add_priority(-1000))
    await world.submit(humble)
    theirs = await world.running_pods(1)
    their_nodes, before = world.gke.flex_start_nodes(), uids(await world.list(r.JOBS))
    world.gke.settings.unneeded_seconds = 2
    here = (*VERIFY, "-n", world.name)

    refusal = await flexkeeper(*here, kubeconfig=world.sandbox.kubeconfig, exits=2)
    assert "node-hours" in refusal
    assert "give --yes" in refusal
    assert uids(await world.list(r.JOBS)) == before

    command = await start(*here, "--yes", kubeconfig=world.sandbox.kubeconfig)
    try:
        await world.running_pods(2, lambda pod: RUN_LABEL in pod["metadata"]["labels"])
    finally:
        command.send_signal(signal.SIGINT)
        out, err = await command.communicate()

    assert command.returncode == 3, (out + err).decode()
    assert "The run was interrupted." in out.decode()
    assert world.gke.flex_start_nodes() == their_nodes
    assert (uids(await world.list(r.PODS)), uids(await world.list(r.JOBS))) == (uids(theirs), before)
    assert len(await world.requests()) == len(await world.list(r.WORKLOADS)) == 1
    assert await world.client.list(r.WORKLOAD_PRIORITY_CLASSES, labels=RUN_LABEL) == []
