"""`kubectl wait --for=condition=Ready` on each of our kinds."""

from admission.kube import resources as r
from e2e.support.jobs import job


async def wait_for(world, condition, *what):
    await world.kubectl("wait", f"--for=condition={condition}", "--timeout=30s", *what)


async def test_a_claim_is_ready_once_its_capacity_has_come(world):
    await world.queue()
    world.gke.stock_out()
    await world.submit(job("train"))
    await world.claim("train", "Provisioning")
    await wait_for(world, "Ready=False", "capacityclaims", "--all")

    world.gke.restock()
    await wait_for(world, "Ready", "capacityclaims", "--all")
    assert (await world.claim("train", "Ready"))["conditions"][0]["reason"] == "Provisioned"


async def test_a_policy_says_whether_checks_can_use_it(world):
    await world.add(r.CAPACITY_POLICIES, world.name, spec={"preflight": {"disabledRules": ["no-such-rule"]}})
    await wait_for(world, "Ready=False", "capacitypolicy", world.name)
    policy = await world.client.get(r.CAPACITY_POLICIES, world.name)
    assert "no-such-rule" in policy["status"]["conditions"][0]["message"]

    await world.client.patch(r.CAPACITY_POLICIES, world.name, {"spec": {"preflight": None}})
    await wait_for(world, "Ready", "capacitypolicy", world.name)


async def test_the_quota_is_ready_unless_its_limit_is_zero(world):
    for limit, condition in ((0, "Ready=False"), (5, "Ready")):
        await world.set_quota(limit)
        await wait_for(world, condition, "resizerequestquota", "default")
    assert (await world.quota_shows(effectiveLimit=5))["conditions"][0]["reason"] == "Granting"
