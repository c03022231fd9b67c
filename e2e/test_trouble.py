"""Staging trouble from a second terminal, by the commands of the manual's page."""

import asyncio
import re
import shlex
import sys

import yaml

from admission.kube import resources as r
from e2e.support.manual import ROOT, blocks
from e2e.support.renewals import LIFE, make_due
from e2e.support.repairs import is_whole, nodes_under

MAINTENANCE_TIME = "cloud.google.com/scheduled-maintenance-time"


async def flexkeeper(world, command):
    """Returns its exit status and all that it printed."""
    words = [*shlex.split(command)[1:], f"--kubeconfig={world.sandbox.kubeconfig}"]
    words += ["-n", world.name] if "/" in command else []
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "admission", *words),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    printed, _ = await process.communicate()
    return process.returncode, printed.decode()


async def test_the_pages_commands_do_what_it_says(world, answering):
    lines = blocks("contributing/sandbox.md", "Stage trouble")[0].splitlines()
    commands = {line.split()[2]: line for line in lines}

    async def run(verb, command=None):
        status, printed = await flexkeeper(world, command or commands[verb])
        assert status == 0, printed
        return printed

    await world.queue({"recycling": {"graceSeconds": 0}})
    world.gke.settings.node_life_seconds = LIFE
    await run("stock-out")
    await world.submit(yaml.safe_load((ROOT / "manifests/examples/renewing-job.yaml").read_text()))
    await world.claim(
        "marathon", "Provisioning", where=lambda status: "enough resources" in status["message"]
    )
    await run("restock")
    first = await nodes_under(world, "marathon", 3)
    await world.claim("marathon", "Ready", where=is_whole)

    await run("stock-out")
    assert min(first) in await run("lose-node")
    await world.claim("marathon", "Provisioning", where=lambda status: status.get("lostNodes") == 1)
    await run("restock")
    await world.claim("marathon", "Ready", where=lambda status: status["repairs"] == 1)
    second = await nodes_under(world, "marathon", 3, [min(first)])

    assert min(second) in await run("maintenance")
    third = await nodes_under(world, "marathon", 3, [min(second)])
    await run("maintenance", f"flexkeeper sandbox maintenance node/{min(second)} --withdraw")
    assert await world.client.list(r.NODES, labels=MAINTENANCE_TIME) == []

    end = re.search(r"3 nodes is now (\S+)\.", await run("end-nodes"))[1]
    await world.claim("marathon", where=lambda status: status.get("expiresAt") == end)
    await make_due(world, r.JOBS, "marathon")  # It would be due in a minute.
    await nodes_under(world, "marathon", 3, third)

    for mistake, remedy in (
        ("lose-node job/sprint", "flexkeeper explain"),
        ("stock-out --pool l4", "the pools are default-pool, l4-queued"),
        ("end-nodes job/marathon --in 999999", "ends sooner than that"),
    ):
        status, printed = await flexkeeper(world, f"flexkeeper sandbox {mistake}")
        assert (status, remedy in printed) == (1, True), printed


async def test_a_cluster_where_no_sandbox_answers_is_refused(world):
    status, printed = await flexkeeper(world, "flexkeeper sandbox stock-out")

    assert (status, world.gke.settings.stocked_out) == (1, False)
    assert "not a running sandbox" in printed
