"""A job that does not train is not shown as running, and `explain` names the pod and the cause."""

from contextlib import suppress

from admission.kube import resources as r
from admission.sandbox.gke.compute import Sickness
from e2e.support.commands import explanation, flexkeeper, overview, report, tenant_of
from e2e.support.jobs import DURATION, job, jobset, pod, role
from e2e.support.repairs import RENEW, nodes_under, resilient_job
from e2e.support.world import name_of


async def saying(world, target, words, state, **options):
    """Waits until `explain` gives this state, and these words as the cause."""
    said = {}

    async def matches():
        said.update(await explanation(world, target, **options))
        return said["state"] == state and words in said["why"]

    with suppress(TimeoutError):
        await world.until(matches)
    assert (said["state"], words in said["why"]) == (state, True), said["why"]
    return said


def listed(shown, section):
    return {entry["job"] for entry in shown[section]}


async def test_jobs_whose_pods_do_not_start_or_do_not_stop(world):
    await world.queue({"recycling": {"graceSeconds": 0}})
    await world.set_quota(10)
    owner = await tenant_of(world, "edit")
    no_image, quick = pod(), pod(terminationGracePeriodSeconds=1)
    no_image["spec"]["containers"][0]["image"] = "example.invalid/train"
    await world.submit(
        job("steady"),
        job("no-image", no_image, pods=2, annotations=RENEW),
        jobset("no-account", role("workers", pod(serviceAccountName="absent"), pods=2), annotations=RENEW),
        jobset(
            "restart", role("workers", quick, pods=3), annotations=RENEW, failurePolicy={"maxRestarts": 9}
        ),
        job("slow", quick, pods=2, annotations=RENEW),
    )
    for target in ("jobset/restart", "job/slow"):
        await explanation(world, target, state="Running")
    crashing, hanging, _ = await nodes_under(world, "restart", 3)
    slow, _ = await nodes_under(world, "slow", 2)
    on = {each["spec"].get("nodeName"): name_of(each) for each in await world.list(r.PODS)}
    for node in (hanging, slow):
        world.gke.set_sickness(node, Sickness.HANGS_PODS)
    world.gke.crash_pods(crashing)
    await flexkeeper("renew", "job/slow", kubeconfig=owner)

    causes = {
        "job/no-image": ("ImagePullBackOff", "NotTraining", "describe pod no-image-"),
        "jobset/no-account": ('serviceaccount "absent" not found', "NotTraining", "ServiceAccount"),
        "jobset/restart": (hanging, "NotTraining", f"delete pod {on[hanging]} "),
        "job/slow": (slow, "HandingOver", f"delete pod {on[slow]} "),
    }
    for target, (words, state, advice) in causes.items():
        said = await saying(world, target, words, state, kubeconfig=owner)
        assert advice in said["advice"]
    shown = await overview(world, lambda shown: listed(shown, "heldUp") == causes.keys())
    assert listed(shown, "running") == {"job/steady"}
    assert "Not training (4)" in await flexkeeper("status", kubeconfig=owner)

    # The advice works.
    for node in (hanging, slow):
        await world.kubectl("delete", "pod", on[node], "--force", "--grace-period=0", "--wait=false")
    await overview(world, lambda shown: listed(shown, "running") >= {"jobset/restart", "job/slow"})


async def test_a_late_edit_a_preemption_and_a_renewal_beyond_the_cap(world):
    world.require_real_kueue("preemption message")
    preemption = {"withinClusterQueue": "LowerPriority"}
    await world.queue({"recycling": {"maxRenewals": 0}}, quotas={"nvidia.com/gpu": 1}, preemption=preemption)
    await world.set_quota(10)
    owner, rival = await tenant_of(world, "edit"), await world.add_namespace(f"{world.name}-rival")
    world.gke.stock_out()
    await world.submit(job("victim", annotations=RENEW | {DURATION: "3600"}))
    await world.in_googles_queue(1)
    await world.kubectl("annotate", "--overwrite", "job/victim", f"{DURATION}=86400")

    await saying(world, "job/victim", "nvidia-l4 for 1d", "Provisioning")
    world.gke.restock()
    await explanation(world, "job/victim", state="Running")
    assert "maxRenewals" in await flexkeeper("renew", "job/victim", kubeconfig=owner, exits=1)

    await world.submit(job("secret", labels=await world.add_priority(100)), namespace=rival)

    (to_admin,) = (await overview(world, lambda shown: any("eviction" in e for e in shown["heldUp"])))[
        "heldUp"
    ]
    to_owner = await report("status", kubeconfig=owner)
    assert (to_admin["job"], to_admin["preemptedBy"]) == ("job/victim", f"job/secret in namespace {rival}")
    assert to_owner["heldUp"][0]["eviction"]["reason"] == "Preempted"
    assert not any(word in str(to_owner) for word in ("secret", "rival"))


async def test_retry_lifts_the_purchase_limit(world):
    await world.queue({"purchaseLimit": {"attempts": 1}})
    owner = await tenant_of(world, "edit")
    await world.submit(resilient_job("train", 2, annotations=RENEW))
    lost = []
    for _ in range(2):
        node, _ = await nodes_under(world, "train", 2, avoiding=lost)
        await explanation(world, "job/train", state="Running")
        await world.gke.lose_node(node)
        lost.append(node)

    said = await saying(world, "job/train", "without progress", "Degraded", kubeconfig=owner)
    await flexkeeper(*said["advice"].partition("flexkeeper ")[2].split(), kubeconfig=owner)

    await nodes_under(world, "train", 2, avoiding=lost)
