"""The demo, from outside. It starts a sandbox of its own."""

import asyncio
import json
import os
import signal
import sys


async def start_demo(scratch, *args):
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "admission", "demo", *args),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(scratch)},
    )


async def programs_using(scratch):
    """Every program of a sandbox has its folder on the command line."""
    listing = await asyncio.create_subprocess_exec("ps", "-Awwo", "args", stdout=asyncio.subprocess.PIPE)
    return [line for line in (await listing.communicate())[0].decode().splitlines() if str(scratch) in line]


async def test_the_demo_counts_the_right_figures_and_prints_plain_lines_in_a_pipe(tmp_path):
    demo = await start_demo(tmp_path, "--pace", "0", "-o", "json")

    out, progress = await demo.communicate()

    assert demo.returncode == 0, (progress + out).decode()
    acts = json.loads(out)["acts"]
    assert {key: figure["counted"] for key, figure in acts["quota"].items()} == {
        "jobsRun": 30,
        "jobsDeactivated": 0,
        "requestsMade": 30,
        "peakQueued": 10,
        "overflows": 0,
    }
    assert {key: figure["counted"] for key, figure in acts["handover"].items()} == {
        "jobsRun": 1,
        "setsOfNodes": 2,
        "requestsMade": 2,
        "podFailures": 0,
        "podsKilled": 0,
    }
    assert {key: figure["counted"] for key, figure in acts["repair"].items()} == {
        "jobsRun": 1,
        "nodesKept": 3,
        "nodesRequested": 1,
        "podFailures": 0,
    }
    assert b"Kueue: " in progress
    assert b" in line, " in progress
    assert b"\x1b" not in progress


async def test_ctrl_c_leaves_no_process_and_no_file(tmp_path):
    demo = await start_demo(tmp_path)
    try:
        while b"jobs arrive" not in (line := await demo.stdout.readline()):
            assert line, (await demo.stderr.read()).decode()
        assert await programs_using(tmp_path)
    finally:
        demo.send_signal(signal.SIGINT)
        _, err = await demo.communicate()

    assert (demo.returncode, err) == (130, b"")
    assert await programs_using(tmp_path) == []
    assert list(tmp_path.iterdir()) == []
