"""The trial, the two ways in and the way back, by the edits that docs/admin/migrate.md prints."""

import re

import pytest
import yaml

from admission import clock
from admission.cli.doctor.gather import examine
from admission.cli.doctor.rules import diagnose
from admission.kube import resources as r
from e2e.support.commands import explanation, flexkeeper
from e2e.support.jobs import H100, L4, job, pod
from e2e.support.manual import blocks, shell
from e2e.support.renewals import NOTICE, on_generation
from e2e.support.repairs import RENEW, is_whole, nodes_under, resilient_jobset
from e2e.support.world import evictions_of, name_of, uids

CONFIGS = r.PROVISIONING_REQUEST_CONFIGS
EXAMPLE_NAMES = re.compile(r"(?<![\w-])(dws|dws-prov|dws-config|dws-again|reserved|flex|flex-start)(?![\w-])")


class Page:
    """The page, with names that are the test's own."""

    def __init__(self, world):
        self.world = world

    def own(self, text):
        return EXAMPLE_NAMES.sub(rf"{self.world.name}-\1", text).replace("gpus", self.world.name)

    def manifest(self, heading):
        return yaml.safe_load(self.own(blocks("admin/migrate.md", heading, "yaml")[0]))

    async def run(self, heading):
        await shell(self.world.sandbox, self.own(blocks("admin/migrate.md", heading)[0]))

    async def edit_queue(self, heading):
        await self.world.client.patch(r.CLUSTER_QUEUES, self.world.name, self.manifest(heading))

    async def add_our_check(self):
        await self.world.add(r.ADMISSION_CHECKS, self.own("flex"), spec=self.manifest("Add a check")["spec"])
        await self.world.kubectl("wait", f"admissioncheck/{self.own('flex')}", "--for=condition=Active")


def gpu_job(name):
    template = pod()
    del template["spec"]["containers"][0]["resources"]["requests"]  # The page's queue covers only GPUs.
    return job(name, template)


@pytest.fixture
async def page(world):
    """Under the built-in, one job runs and one is in Google's queue."""
    world.require_real_kueue("built-in provisioning check")
    page = Page(world)
    await world.set_quota(10)
    config = page.own("dws-config")
    await world.add(CONFIGS, config, spec={"provisioningClassName": "queued-provisioning.gke.io"})
    parameters = {"apiGroup": CONFIGS.group, "kind": CONFIGS.kind, "name": config}
    spec = {"controllerName": "kueue.x-k8s.io/provisioning-request", "parameters": parameters}
    await world.add(r.ADMISSION_CHECKS, page.own("dws-prov"), spec=spec)
    await world.add_flavor(page.own("reserved"), H100)
    await world.add_flavor(page.own("dws"), L4)  # Kueue 0.17 needs a label that another flavor has.
    queue = page.manifest("Migrate from Kueue's built-in check, and back")["spec"]
    await world.add(r.CLUSTER_QUEUES, world.name, spec=queue | {"namespaceSelector": {}})
    await world.submit(gpu_job("running"))
    await world.running_pods(1)
    world.gke.stock_out()
    await world.submit(gpu_job("queued"))
    await world.in_googles_queue(1)
    yield page
    await world.client.delete(r.RESOURCE_FLAVORS, page.own("dws-again"))


async def asked_by_the_built_in(world):
    """The names of the jobs that it has a request for."""
    jobs = {name_of(w): w["metadata"]["ownerReferences"][0]["name"] for w in await world.list(r.WORKLOADS)}
    owners = (request["metadata"]["ownerReferences"][0]["name"] for request in await world.requests())
    return {jobs[owner] for owner in owners if owner in jobs}


async def all_run(world, count, *, undisturbed):
    world.gke.restock()
    pods = await world.running_pods(count)
    assert uids(undisturbed) <= uids(pods)
    assert list(map(evictions_of, await world.list(r.WORKLOADS))) == [0] * count
    return pods


async def follow_the_doctor(world, level):
    """Runs the commands that it prints about going back."""
    found = diagnose(await examine(world.client, "flexkeeper-system", "flexkeeper"), clock.now()).findings
    (hazard,) = (one for one in found if one.topic == "Migration" and world.name in one.message)
    assert hazard.level == level
    await shell(world.sandbox, hazard.fix.partition("Run: ")[2])


@pytest.mark.parametrize("release", [True, False], ids=["waiting jobs move", "waiting jobs stay"])
async def test_swapping_the_check_and_going_back_ask_for_no_nodes_for_jobs_that_run(world, page, release):
    first = await world.running_pods(1)
    await page.add_our_check()

    await page.run("Swap the check")

    queue = await world.client.get(r.CLUSTER_QUEUES, world.name)
    kept = [{"name": page.own("flex"), "onFlavors": [page.own("dws")]}]
    assert queue["spec"]["admissionChecksStrategy"]["admissionChecks"] == kept
    await world.claim("queued", "Provisioning")
    await world.until(lambda: world.gke.record.cancels)
    running = await all_run(world, 2, undisturbed=first)
    assert (world.claims("Ready").keys(), await asked_by_the_built_in(world)) == (
        {"queued", "running"},
        set(),
    )
    world.gke.stock_out()
    await world.submit(gpu_job("waiting"))
    await world.in_googles_queue(1)

    if release:
        await page.run("1. Release the waiting jobs, or let them stay")
        await world.claim("waiting", "Waiting", "QueueHeld")
        await page.run("2. Send jobs to the built-in")
        await page.edit_queue("2. Send jobs to the built-in")
        await world.claim("waiting", "Released")
    else:
        await follow_the_doctor(world, "warning")
    await world.submit(gpu_job("new"))
    if not release:
        await all_run(world, 4, undisturbed=running)
    await page.edit_queue("3. Remove flexkeeper's check")

    await world.workload_where("queued", lambda workload: not workload["status"].get("admissionChecks"))
    await all_run(world, 4, undisturbed=running)
    assert await asked_by_the_built_in(world) == ({"new", "waiting"} if release else {"new"})
    # One for each job, and one more for each job that changed checks while it waited.
    assert len(world.gke.record.requests) == (6 if release else 5)


async def test_jobs_that_run_at_the_swap_are_adopted_and_then_renewed_and_repaired(world, page):
    world.gke.restock()
    body = resilient_jobset("set", 2, annotations=RENEW)
    body["spec"]["replicatedJobs"][0]["template"]["spec"]["template"] = gpu_job("")["spec"]["template"]
    await world.submit(body)
    before, nodes = await world.running_pods(4), await nodes_under(world, "set", 2)
    await world.add(r.CAPACITY_POLICIES, page.own("flex"), spec={"recycling": {"graceSeconds": 2}})
    await world.add_check(page.own("flex"))
    await world.kubectl("wait", f"admissioncheck/{page.own('flex')}", "--for=condition=Active")

    await page.run("Swap the check")

    for name in ("running", "queued", "set"):
        await world.claim(name, "Ready", where=lambda status: is_whole(status) and "trainingSince" in status)
    assert uids(await world.running_pods(4)) == uids(before)
    assert (len(world.gke.record.requests), await asked_by_the_built_in(world)) == (3, set())
    said = await explanation(world, "job/running", state="Running")
    assert "GKE has provided" in said["why"]

    await world.client.patch(r.JOBS, "running", {"metadata": {"annotations": RENEW}}, world.name)
    await world.claim("running", where=lambda status: "renewsAt" in status)
    await flexkeeper("renew", "job/running", "-n", world.name, kubeconfig=world.sandbox.kubeconfig)
    await world.running_pods(1, lambda each: NOTICE in each["metadata"]["annotations"])
    await on_generation(world, "running", 2, 1)

    lost, survivor = nodes
    await world.gke.lose_node(lost)
    await world.claim("set", "Ready", where=lambda status: status["repairs"] == 1)
    assert survivor in await nodes_under(world, "set", 2, avoiding={lost})
    assert [request.pods for request in world.gke.record.requests[3:]] == [1, 1]


async def fields_of_ours(world):
    """Whether flexkeeper has written any field of the jobs, their requests or their nodes."""
    kinds = "jobs,workloads,pods,podtemplates,provisioningrequests,nodes"
    managers = await world.kubectl("get", kinds, "-ojsonpath={..managedFields[*].manager}")
    return any(manager.partition("/")[0] == "flexkeeper" for manager in managers.split())


async def test_the_trial_changes_nothing_and_a_second_flavor_keeps_the_places_in_the_queue(world, page):
    first = await world.running_pods(1)
    await world.quota_shows(others=1)
    assert (world.claims(), await fields_of_ours(world)) == ({}, False)
    await page.add_our_check()
    await world.add_flavor(page.own("flex-start"), L4)

    await page.edit_queue("Or add a flavor")

    await world.submit(gpu_job("new"))
    await world.claim("new", "Provisioning")
    await all_run(world, 3, undisturbed=first)
    assert list(world.claims()) == ["new"]
    assert await fields_of_ours(world)
    assert (len(world.gke.record.requests), world.gke.record.cancels) == (3, [])

    # What the page warns against. If Kueue stops doing this, the way back can be a plain swap.
    back = {"spec": {"admissionChecksStrategy": {"admissionChecks": [{"name": page.own("dws-prov")}]}}}

    async def asked_for_a_running_job():
        return "new" in await asked_by_the_built_in(world)

    world.gke.stock_out()
    await world.client.patch(r.CLUSTER_QUEUES, world.name, back)
    await world.until(asked_for_a_running_job)
    await world.in_googles_queue(1)
    running = await world.running_pods(3)

    await follow_the_doctor(world, "error")

    await world.in_googles_queue(0)
    await all_run(world, 3, undisturbed=running)
    assert await asked_by_the_built_in(world) == set()
