"""`status`, `explain` and `doctor` against a MultiKueue manager, on real Kueue."""

from functools import partial
from types import SimpleNamespace

from admission.kube import resources as r
from admission.sandbox.credentials import merge_kubeconfigs
from e2e.support.commands import flexkeeper, report, tenant_of
from e2e.support.jobs import job


async def test_an_author_follows_the_race_and_an_admin_checks_its_setup(race, regions, tmp_path):
    await race.east.queue({"runDuration": {"maxSeconds": 3600}})
    await race.west.queue()

    async def add(resource, name, **fields):
        await race.client.create(resource, {"metadata": {"name": name}, **fields})

    manager = SimpleNamespace(name=race.name, sandbox=regions[0].manager, add=add)
    worlds = {"manager": manager, "east": race.east, "other": race.west}
    author = merge_kubeconfigs(
        tmp_path / "kubeconfig", {name: await tenant_of(world) for name, world in worlds.items()}
    )
    here, west = f"--namespace={race.name}", "--worker=west=other"
    ask = partial(report, kubeconfig=author)
    for world in race.workers.values():
        world.gke.stock_out()
    await race.submit(job("train", pods=2))
    for world in race.workers.values():
        await race.claim(world, "train", "Provisioning", "WaitingForCapacity")

    racing = await ask("explain", "job/train", here, west)
    assert racing["state"] == "WaitingForRegion"
    assert [each["explanation"]["state"] for each in racing["regions"]] == ["Provisioning"] * 2
    overview = await ask("status", here)
    assert [(each["job"], each["region"]) for each in overview["provisioning"]] == [("job/train", "east")]
    assert "--worker west=CONTEXT" in overview["regions"][1]["problem"]

    race.west.gke.restock()
    assert await race.winner("train") is race.west
    await race.west.running_pods(2)

    async def trains():
        found = await ask("explain", "job/train", here, west)
        return (found.get("region"), found["state"]) == ("west", "Running")

    await race.until(trains)
    shown = await flexkeeper("status", here, kubeconfig=author, FLEXKEEPER_WORKERS="west=other")
    assert "job/train in west: 2 " in " ".join(shown.split())

    race.west.gke.stock_out()
    await race.submit(job("long", annotations={"provreq.kueue.x-k8s.io/maxRunDurationSeconds": "7200"}))
    refused = await race.claim(race.east, "long", "Rejected")
    await race.claim(race.west, "long", "Provisioning")
    racing = await ask("explain", "job/long", here, west)
    assert "It was rejected in east." in racing["why"]
    assert racing["regions"][0]["explanation"]["why"] == refused["message"]

    await race.east.client.delete(r.LOCAL_QUEUES, "flex", race.name)
    findings = (await report("doctor", kubeconfig=race.kubeconfig, exits=1))["findings"]
    about = [each for each in findings if race.name in each["message"]]
    assert [(each["level"], each["message"].partition(":")[0]) for each in about] == [
        ("error", "On worker east")
    ]
    assert {each["topic"] for each in findings} == {"Kueue", "MultiKueue"}
    findings = (await report("doctor", "--context=west", kubeconfig=race.kubeconfig))["findings"]
    assert [each["level"] for each in findings if each["topic"] == "MultiKueue"] == ["ok"]
