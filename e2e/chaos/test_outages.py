"""A view of the cluster that is stale or cut off, and servers that refuse, hang or restart."""

import asyncio
import json
import random
from collections import Counter

import pytest
from aiohttp import web

from admission.kube import resources as r
from admission.sandbox.controller import NAMESPACE, SERVICE_ACCOUNT
from e2e.chaos.crowd import LIMIT, Crowd
from e2e.chaos.proxy import Cut, Hold, refusal
from e2e.support.jobs import job

pytestmark = pytest.mark.exhaustive

WATCHED = (r.CAPACITY_CLAIMS, r.PROVISIONING_REQUESTS, r.POD_TEMPLATES, r.WORKLOADS, r.NODES)


@pytest.fixture
async def crowd(world):
    return await Crowd.gather(world)


def service(world, name):
    return world.sandbox.services.get(name) or pytest.skip(f"the sandbox does not run a real {name}")


@pytest.mark.parametrize("resource", [*WATCHED, r.RESIZE_REQUEST_QUOTAS], ids=lambda each: each.plural)
async def test_one_cache_goes_stale_while_the_line_moves(world, proxy, crowd, resource):
    proxy.stall_watches(resource)
    world.gke.restock()
    await world.until(lambda: world.gke.record.active_resize_requests < LIMIT)
    await proxy.quiet(1.5)
    proxy.heal()

    await crowd.all_run()


async def test_watches_are_dropped_again_and_again(world, proxy, crowd):
    world.gke.restock()
    for ready in (2, 3, 4):
        await world.until(proxy.drop_watches)
        await world.until(lambda n=ready: len(world.claims("Ready")) >= n)

    await crowd.all_run()


@pytest.mark.parametrize("where", ["status", "stream"])
async def test_after_410_a_fresh_list_shows_what_was_missed(world, proxy, crowd, where):
    expired = set()

    async def expire_once(call):
        if call.verb == "watch" and call.kind not in expired:
            expired.add(call.kind)
            event = {"type": "ERROR", "object": {"code": 410, "reason": "Expired", "message": "too old"}}
            return refusal(410) if where == "status" else web.Response(text=json.dumps(event) + "\n")
        return None

    proxy.stall_watches(*WATCHED)
    cancelled = crowd.queued[0]
    await world.client.delete(r.JOBS, cancelled, world.name)
    await world.in_googles_queue(LIMIT - 1)
    await world.submit(job("newcomer"))
    world.gke.restock()
    await world.in_googles_queue(0)
    proxy.drop_watches()
    proxy.heal()
    proxy.before = expire_once

    await crowd.all_run(lost_requests=1)
    assert expired >= {resource.plural for resource in WATCHED}


@pytest.mark.parametrize("code", [429, 500, 503, 504])
async def test_one_call_in_three_is_refused(world, proxy, crowd, code):
    chance, refused = random.Random(code), []

    async def refuse(call):
        if chance.random() < 1 / 3:
            refused.append(call)
            return refusal(code, **{"Retry-After": "1"})
        return None

    proxy.before = refuse
    proxy.drop_watches()

    await crowd.all_run()
    assert any(call.is_write for call in refused)


async def test_one_write_in_three_lands_but_is_answered_with_500(world, proxy, crowd):
    chance, belied = random.Random(0), []

    async def belie(call):
        if call.is_write and call.succeeded and chance.random() < 1 / 3:
            belied.append(call)
            return refusal(500)
        return None

    proxy.after = belie

    await crowd.all_run()
    assert belied


async def test_a_write_hangs_and_arrives_after_it_was_tried_again(world, proxy, crowd):
    hold = proxy.before = Hold(lambda call: call.kind == r.PROVISIONING_REQUESTS.plural)

    await crowd.all_run()

    hold.release()
    assert await world.until(lambda: hold.call.status) == 409


async def test_every_watch_falls_silent_and_stays_open(proxy, crowd):
    proxy.silence_watches()

    await crowd.all_run()


async def test_the_token_expires_before_its_successor_is_issued(world, replica, proxy, crowd):
    old, refused = replica.token, Counter()

    async def refuse_the_old(call):
        if call.token == old:
            refused[call.is_write] += 1
            return refusal(401, "Unauthorized")
        return None

    proxy.before = refuse_the_old
    world.gke.restock()
    await world.until(lambda: refused[True] > 2)
    proxy.drop_watches()
    await world.until(lambda: refused[False] > 2)
    path = f"/api/v1/namespaces/{NAMESPACE}/serviceaccounts/{SERVICE_ACCOUNT}/token"
    issued = await world.client.request("POST", path, body={"spec": {"expirationSeconds": 24 * 3600}})
    replica.give_token(issued["status"]["token"])

    await crowd.all_run()


async def test_kueues_webhook_is_down_when_capacity_comes(world, proxy, crowd):
    async with service(world, "kueue").down():
        proxy.start_recording()
        world.gke.restock()
        await world.until(lambda: any(w.kind == "workloads/status" and w.status == 500 for w in proxy.writes))

    await crowd.all_run()


async def test_the_api_server_is_killed_while_a_request_is_on_its_way(world, replica, proxy, crowd):
    api_server, made = service(world, "kube-apiserver"), asyncio.Event()

    async def lose_the_reply(call):
        if call.kind == r.PROVISIONING_REQUESTS.plural and call.is_write and not made.is_set():
            made.set()
            raise Cut

    proxy.after = lose_the_reply
    world.gke.restock()
    await world.until(made.is_set)
    async with api_server.down():
        await world.until(lambda: "watch failed" in world.log())

    await crowd.all_run()
    assert world.log().count('"started"') == 0
