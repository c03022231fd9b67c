"""The cache, through relists, races with our own writes, and a watch that talks nonsense."""

import random

import pytest

from admission.kube.client import ApiError
from admission.kube.informer import Index, Informer
from admission.kube.resources import PODS
from tests.support.fake_server import event, item, status, until

GONE = event("ERROR", {"code": 410, "reason": "Expired", "message": "too old"})


def parse(raw):
    if raw.get("broken"):
        raise ValueError("broken: no good")
    return raw["metadata"]["name"], raw.get("value")


@pytest.fixture
def informer(client):
    return Informer(client, PODS, parse)


@pytest.fixture
def changes(informer):
    seen = []
    informer.on_change(lambda old, new: seen.append((old, new)))
    return seen


async def test_a_410_relists_and_infers_what_was_missed(server, informer, changes, background):
    def move_on():
        server.items, server.version = [item("same", 1), item("edited", 8, value=1), item("new", 9)], 10

    server.items, server.version = [item("same", 1), item("edited", 2), item("deleted", 3)], 3
    server.streams.append([move_on, GONE])
    by_value = informer.index(lambda view: [view[1]])
    background(informer.run())
    await until(lambda: server.watched_from == [3, 10])
    assert changes[3:] == [
        (("edited", None), ("edited", 1)),
        (None, ("new", None)),
        (("deleted", None), None),
    ]
    assert (by_value[None], by_value[1]) == ([("same", None), ("new", None)], [("edited", 1)])


async def test_a_watch_resumes_from_its_last_event_or_bookmark(server, informer, changes, background):
    bookmark = event("BOOKMARK", {"metadata": {"resourceVersion": "9"}})
    server.streams.extend([[event("ADDED", item("a", 2)), event("MODIFIED", item("a", 3))], [bookmark]])
    background(informer.run())
    await until(lambda: server.watched_from == [1, 3, 9])
    assert changes == [(None, ("a", None))]


async def test_a_dead_watch_is_replaced(server, client, background):
    informer = Informer(client, PODS, parse, watch_seconds=0.05)
    background(informer.run())
    await until(lambda: server.watched_from)
    server.streams.append([event("ADDED", item("a", 2))])
    await until(lambda: informer.get("a", "team"))


async def test_a_late_event_does_not_undo_our_write(server, informer, changes, background):
    await informer.relist()
    informer.absorb(item("a", 5, value="ours"))
    server.streams.append([event("ADDED", item("a", 2)), event("DELETED", item("a", 3))])
    background(informer.run())
    await until(lambda: server.watched_from == [1, 3])
    assert changes == [(None, ("a", "ours"))]


async def test_a_late_reply_does_not_bring_back_a_deleted_object(server, informer, background):
    server.streams.append([event("ADDED", item("a", 2)), event("DELETED", item("a", 3))])
    background(informer.run())
    await until(lambda: server.watched_from == [1, 3])
    informer.absorb(item("a", 2))
    assert informer.get("a", "team") is None


async def test_a_list_removes_only_what_is_older_than_itself(server, informer):
    informer.absorb(item("before", 4))
    informer.absorb(item("after", 6))
    server.version = 5
    await informer.relist()
    assert list(informer.values()) == [("after", None)]


async def test_a_failed_list_removes_nothing(server, informer):
    informer.absorb(item("a", 1))
    server.replies.append(status(404))
    with pytest.raises(ApiError):
        await informer.relist()
    assert (list(informer.values()), informer.synced.is_set()) == ([("a", None)], False)


async def test_an_optional_kind_need_not_be_installed(server, client):
    informer = Informer(client, PODS, parse, optional=True)
    server.replies.append(status(404))
    await informer.relist()
    assert informer.synced.is_set()


async def test_an_unreadable_object_is_reported_once_and_hides_no_other(server, informer):
    reported = []
    informer.on_unreadable(reported.append)
    server.items = [item("bad", 1, broken=True), item("good", 1)]
    await informer.relist()
    informer.absorb(item("bad", 2, broken=True))
    assert [(each.name, each.problem) for each in reported] == [("bad", "broken: no good")]
    assert list(informer.values()) == [("good", None)]
    informer.absorb(item("bad", 3))
    assert (informer.unreadable, informer.get("bad", "team")) == ({}, ("bad", None))


GARBAGE = {
    "HTML": b"<html>\n",
    "not UTF-8": b"\xff\xfe\n",
    "not an object": b"[1]\n",
    "no object": event("ADDED", None),
    "no name": event("ADDED", {"metadata": {"resourceVersion": "2"}}),
    "a version that is no number": event("ADDED", item("a", "two")),
    "an error that is no status": event("ERROR", {"code": [], "message": 1}),
    "deep nesting": b"[" * 100_000 + b"\n",
    "cut short": event("ADDED", item("a", 2))[:-9],
}


@pytest.mark.parametrize("garbage", GARBAGE.values(), ids=GARBAGE)
async def test_garbage_in_the_watch_is_survived(server, informer, background, garbage):
    server.streams.extend([[garbage], [event("ADDED", item("next", 3))]])
    running = background(informer.run())
    await until(lambda: running.done() or informer.get("next", "team"))
    assert list(informer.values()) == [("next", None)]


async def test_a_corrupted_event_is_an_api_error_or_fit_to_store(server, client, informer):
    chance, refused = random.Random(0), 0
    for _ in range(200):
        line = bytearray(event("ADDED", item("a", 22)))
        line[chance.randrange(len(line))] = chance.choice(b'"{}:,x0 \n\xff')
        server.streams.append([bytes(line)])
        try:
            async for _, raw in client.watch(PODS, "1"):
                informer.absorb(raw)
        except ApiError:
            refused += 1
    assert 0 < refused < 200


@pytest.mark.parametrize("seed", range(5))
def test_an_index_agrees_with_a_scan(seed):
    chance, index, objects = random.Random(seed), Index(lambda one: one[1]), {}
    for _ in range(500):
        key = "", chance.choice("abcd")
        new = chance.choice([None, (key, chance.choices("xyz", k=chance.randrange(3)))])
        index.move(key, objects.get(key), new)
        objects[key] = new
        for value in "xyz":
            assert sorted(index[value]) == sorted(one for one in objects.values() if one and value in one[1])


@pytest.mark.parametrize("quiet", [False, True], ids=["by an event", "by a list"])
async def test_a_start_from_the_servers_cache_becomes_current(server, client, background, quiet):
    informer = Informer(client, PODS, parse, from_cache=True)
    server.items, server.version = [item("old", 1)], 1
    await informer.relist(from_cache=True)
    server.items, server.version = [item("new", 4)], 5
    await informer.catch_up()
    assert not informer.current.is_set()

    if not quiet:
        events = (("DELETED", item("old", 3)), ("ADDED", item("new", 4)), ("MODIFIED", item("new", 6)))
        server.streams.append([event(*each) for each in events])
    background(informer.run())
    await informer.become_current()

    assert list(informer.values()) == [("new", None)]
    lists = [
        call.query.get("resourceVersion")
        for call in server.calls
        if call.query.get("limit") != "1" and "watch" not in call.query
    ]
    assert lists == ["0"] + [None] * quiet
