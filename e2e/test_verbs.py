"""retry and renew, run as people run them, against the live controller."""

import asyncio
import re

from admission.kube import resources as r
from e2e.support.commands import batch_user_of, explanation, flexkeeper, report, tenant_of
from e2e.support.jobs import DURATION, bare, job, jobset, replicated, role
from e2e.support.renewals import assert_no_failure, on_generation
from e2e.support.world import name_of, uids


def as_admin(world, *args, **options):
    return flexkeeper(*args, "-n", world.name, kubeconfig=world.sandbox.kubeconfig, **options)


async def test_retry_gives_a_rejected_job_a_fresh_try_in_place(world):
    await world.queue()
    tenant, typo = await tenant_of(world), {DURATION: "soon"}
    await world.submit(
        job("train", annotations=typo),
        jobset("set", role("workers"), annotations=typo),
    )
    targets = ("job/train", "jobset/set")
    for target in targets:
        assert "flexkeeper retry" in await world.rejected(target.partition("/")[2], "InvalidAnnotation")
        await world.kubectl("annotate", "--overwrite", target, f"{DURATION}=3600")
    stuck = await world.workload_where("train", lambda found: "admission" not in found["status"])
    await world.client.patch(r.WORKLOADS, stuck["metadata"]["name"], {"spec": {"active": True}}, world.name)
    jobs, workloads = uids(await world.list(r.JOBS)), uids(await world.list(r.WORKLOADS))

    said = await explanation(world, "job/train", state="Rejected")
    forbidden, rehearsed = await asyncio.gather(
        flexkeeper("retry", "job/train", "--dry-run", kubeconfig=tenant, exits=1),
        as_admin(world, "retry", "job/train", "--dry-run"),
    )

    assert "set active again" in said["why"]
    assert forbidden.startswith("flexkeeper: you may not patch job/train")
    assert forbidden.endswith(f"Ask an admin to run: flexkeeper retry job/train -n {world.name}\n")
    assert rehearsed.startswith("Dry run. This would delete workload/")
    assert (
        uids(w for w in await world.list(r.WORKLOADS) if "deletionTimestamp" not in w["metadata"])
        == workloads
    )

    await asyncio.gather(*(as_admin(world, "retry", target) for target in targets))

    await world.running_pods(2)
    assert jobs <= uids(await world.list(r.JOBS))
    assert "nothing to retry" in await as_admin(world, "retry", "job/train", exits=1)


async def test_an_author_follows_explain_and_retries_many_rejected_jobs_at_once(world, tmp_path):
    await world.queue()
    author, typo = await batch_user_of(world), {DURATION: "soon"}
    rejected = ("job/one", "job/two", "jobset/three", "job/four")
    await world.submit(
        *(job(name, annotations=typo) for name in ("one", "two", "four")),
        jobset("three", role("workers"), annotations=typo),
        job("fine"),
    )
    for target in rejected:
        await world.rejected(target.partition("/")[2], "InvalidAnnotation")
    await world.kubectl("annotate", "--overwrite", *rejected, f"{DURATION}=3600")
    await world.kubectl("label", "job/two", "jobset/three", "job/fine", "sweep=a")
    advice = (await explanation(world, "job/one", kubeconfig=author, state="Rejected"))["advice"]

    policy = tmp_path / "policy.yaml"
    policy.write_text(
        f"kind: CapacityPolicy\nmetadata: {{name: {world.name}}}\nspec: {{recycling: {{action: Renew}}}}"
    )
    await world.running_pods(1)

    linted = await report("lint", policy, "--live", kubeconfig=world.sandbox.kubeconfig)
    assert [(each["job"], each["effect"]) for each in linted["previews"][0]["jobs"]] == [
        ("job/fine", "changed")
    ]

    told, selected, named, misspelt = await asyncio.gather(
        flexkeeper(*re.search(r"then run flexkeeper (.*?),", advice)[1].split(), kubeconfig=author),
        report("retry", "-l", "sweep=a", kubeconfig=author),
        report("retry", "job", "fine", "four", "--dry-run", kubeconfig=author, exits=1),
        flexkeeper("retry", "-l", "a b", kubeconfig=author, exits=2),
    )

    assert told.startswith("Patched job/one.")
    assert ({each["job"] for each in selected["retried"]}, selected["leftAlone"]) == (set(rejected[1:3]), 1)
    assert [each["job"] for each in named["refused"] + named["retried"]] == ["job/fine", "job/four"]
    assert "no label selector" in misspelt
    await world.running_pods(4)
    queue = (await world.workload_where("four", bool))["spec"]["queueName"]
    rest = await flexkeeper("retry", "--queue", queue, kubeconfig=author)
    assert rest.splitlines() == [
        f"{world.name} job/four: Patched job/four.",
        "Retried 1 job. 4 needed no retry.",
    ]
    await world.running_pods(5)


async def test_a_jobs_owner_can_end_its_backoff_and_renew_it(world):
    slow = {"backoffBaseSeconds": 600, "backoffMaxSeconds": 600}
    await world.queue({"retryStrategy": slow, "recycling": {"graceSeconds": 0}})
    await world.set_quota(10)  # For its short cool-down, as a request is cancelled.
    owner = await tenant_of(world, "edit")
    world.gke.fail_next("SomethingNew", "Try later.")
    await world.submit(job("train"))
    await world.claim("train", "BackingOff")

    retried = await report("retry", "job/train", kubeconfig=owner)

    assert retried["changes"] == ["patch job/train"]
    _, (old,) = await on_generation(world, "train", 1, 1)
    rehearsed = await flexkeeper("renew", "job/train", "--dry-run", kubeconfig=owner)
    assert "not set to renew" in rehearsed
    annotations = (await world.client.get(r.JOBS, "train", world.name))["metadata"]["annotations"]
    assert "flexkeeper.dev/renew-request" not in annotations

    world.gke.stock_out()
    undo = (await flexkeeper("renew", "job/train", kubeconfig=owner)).splitlines()[-1]
    await explanation(world, "job/train", state="Renewing")
    await world.sandbox.run_kubectl(*undo.split()[1:])
    await explanation(world, "job/train", state="Running")
    await flexkeeper("renew", "job/train", kubeconfig=owner)
    await explanation(world, "job/train", state="Renewing")
    assert (await report("renew", "job/train", kubeconfig=owner))["changes"] == []
    world.gke.restock()

    _, (new,) = await on_generation(world, "train", 2, 1)
    assert new["spec"]["nodeName"] != old["spec"]["nodeName"]
    assert "successor" not in await world.claim("train", "Ready")
    await assert_no_failure(world)


async def test_pods_are_explained_and_never_deleted(world):
    world.require_real_kueue("Pod kinds")
    await world.queue()
    tenant = await tenant_of(world)
    labels, size = {"kueue.x-k8s.io/pod-group-name": "group"}, {"kueue.x-k8s.io/pod-group-total-count": "2"}
    await world.submit(bare("alone", {}), bare("first", size, **labels), replicated("Deployment", 2))
    assert "all of its 2 pods" in (await explanation(world, "pod/first", state="NoWorkload"))["why"]
    await world.submit(bare("second", size, **labels))
    running = await world.running_pods(5)
    served = next(name for name in map(name_of, running) if name.startswith("serve"))

    targets = ("pod/alone", "pod/first", "pod/second", f"pod/{served}", "deployment/serve")
    said = [await explanation(world, target, kubeconfig=tenant, state="Running") for target in targets]
    refusals = await asyncio.gather(
        *(as_admin(world, "renew", t, exits=1) for t in ("pod/second", "deploy/serve"))
    )

    assert all(each["checks"][0]["claim"]["expiresAt"] for each in said)
    assert [each["workload"] for each in said[1:3]] == ["group", "group"]
    assert "It has 2 pods, 0 pending" in said[-1]["notes"][0]
    assert all("nothing would resume it" in refusal for refusal in refusals)
    assert uids(await world.running_pods(5)) == uids(running)


async def test_a_statefulset_is_retried_under_the_same_workload_and_renewed(world):
    world.require_real_kueue("Pod kinds")
    await world.queue({"recycling": {"graceSeconds": 0}})
    await world.submit(replicated("StatefulSet", 2, on_object={"flexkeeper.dev/renew": "perhaps"}))
    await world.rejected("serve", "InvalidAnnotation")
    before = await world.workload_where("serve", lambda found: "admission" not in found["status"])
    await world.kubectl("annotate", "--overwrite", "statefulset/serve", "flexkeeper.dev/renew=true")

    await as_admin(world, "retry", "statefulset/serve")

    await on_generation(world, "serve", 1, 2)
    assert uids(await world.list(r.WORKLOADS)) == uids([before])
    assert (await explanation(world, "pod/serve-1", state="Running"))["workload"] == name_of(before)

    await as_admin(world, "renew", "sts/serve")

    await on_generation(world, "serve", 2, 2)
