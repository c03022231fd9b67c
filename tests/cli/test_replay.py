import io
import json
import os
import subprocess
import sys
from datetime import timedelta
from unittest.mock import ANY
from xml.etree import ElementTree

import pytest
from rich.console import Console
from typer.testing import CliRunner

from admission.cli.main import app
from admission.cli.replay import progress
from admission.cli.replay.report import Report
from admission.cli.replay.trace import MAX_LINES, read_trace
from admission.cli.waits.report import write_csv
from admission.errors import UserError
from admission.forecast.history import History, Wait
from admission.simulation.agenda import EPOCH
from admission.simulation.waits import Row
from hack.timeline import draw

HEADER = "offset_seconds,wait_seconds\n"
POLICY = "apiVersion: flexkeeper.dev/v1alpha1\nkind: CapacityPolicy\nmetadata: {name: flex}\nspec: %s\n"
SMALL = ["replay", "--nodes=2", "--days=9", "--runs=2"]


@pytest.fixture
def write(tmp_path):
    def written(content, name="waits.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return written


def report(*options):
    return json.loads(
        CliRunner().invoke(app, [*SMALL, "-o", "json", *options], catch_exceptions=False).stdout
    )


def test_the_policy_and_the_waits_decide_the_figures(write):
    policy = write(
        POLICY % "{recycling: {leadTimeSeconds: 3600}, managedResources: [google.com/tpu]}", "p.yaml"
    )
    found = report(
        f"--waits={write(HEADER + '0,18000')}", f"--policy={policy}", "--fault-rate=0", "--restart-seconds=60"
    )
    elapsed = 9 * 86400
    assert found["goodput"] == pytest.approx(1 - (14_490 + 120) / elapsed)
    assert (found["standardError"], found["lateRenewals"]) == (0, 1)
    assert {name: each["goodput"] for name, each in found["baselines"].items()} == {
        "builtInResubmitted": pytest.approx(1 - (18_000 + 120) / elapsed),
        "builtInUnattended": pytest.approx((7 * 86400 - 60) / elapsed),
        "noWaits": pytest.approx(1 - 120 / elapsed),
    }
    picture = ElementTree.fromstring(draw(Report.read(found)))
    assert "flexkeeper" in picture.itertext()


def test_the_seed_decides_the_waits_and_faults():
    first, again, other = (report("--fault-rate=100", f"--seed={seed}") for seed in (1, 1, 2))
    assert first == again
    assert first["goodput"] != other["goodput"]


def test_sick_nodes_use_up_the_retries_of_a_job_that_is_only_warned(write):
    warn = write(POLICY % "{repair: {unhealthy: {action: Warn}}}", "p.yaml")
    options = ("--fault-rate=300", f"--waits={write(HEADER + '0,0')}", "--retries=30")
    mended, warned = report(*options), report(*options, f"--policy={warn}")
    deleted = report(*options, f"--policy={warn}", "--ready-share=0")
    assert [each["failed"] for each in (mended, warned, deleted)] == [0, 2, 0]
    assert warned["goodput"] < 0.6 < 0.9 < mended["goodput"]
    assert warned["baselines"]["builtInResubmitted"] == mended["baselines"]["builtInResubmitted"] | {
        "timeline": ANY
    }


def test_auto_spares_are_billed_to_a_large_job_alone():
    def wasted(nodes, spares):
        return report(f"--nodes={nodes}", "--days=1", "--fault-rate=0", f"--spare-nodes={spares}")[
            "wastedBill"
        ]

    assert wasted(2, "auto") == wasted(2, 0)
    assert wasted(64, "auto") > wasted(64, 0) + 0.01


def test_the_text_has_a_timeline_even_on_an_ascii_terminal():
    done = subprocess.run(
        [sys.executable, "-m", "admission", *SMALL, "--days=14", "--fault-rate=0", "--waits=-"],
        input=HEADER + "0,0\n",
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        text=True,
    )
    lines = [" ".join(line.split()) for line in done.stdout.splitlines()]
    assert "flexkeeper 99.69% 0.00% 0.00% 0.53%" in lines
    assert f"Built-in, resubmitted {'#' * 56}" in lines
    assert "renewals ^ ^ ^" in lines


def test_progress_reaches_a_log_too(monkeypatch):
    monkeypatch.setattr(progress, "_LINE_SECONDS", 0)
    with progress.progress(Console(file=(log := io.StringIO()), force_terminal=False), 2) as advance:
        advance()
        advance()
    assert log.getvalue().split("\n")[:2] == ["Replaying: 50%", "Replaying: 100%"]


@pytest.mark.parametrize(
    ("options", "spec", "said"),
    [
        (["--nodes=1001"], "{}", "1000"),
        (["--fault-rate=nan"], "{}", "--fault-rate"),
        (["--spare-nodes=5"], "{}", "higher repair.maxSpareNodes"),
        (["--spare-nodes=some"], "{}", "Give auto, or a whole number from 0 to 4"),
        (["--ready-share=85"], "{}", "--ready-share"),
        (["--silent-share=nan"], "{}", "--silent-share"),
        (["--nodes=1000", "--runs=1000", "--days=56"], "{}", "Use --runs 3,"),
        (["--days=365", "--runs=100"], "{runDuration: {maxSeconds: 600}}", "over the limit of 1,000,000"),
        (["--days=365"], "{parameters: {ValidUntilSeconds: '1'}}", "Lower --days"),
        ([], "{source: NodeByNode}", "only the source Queued"),
        ([], "{parameters: {maxRunDurationSeconds: soon}}", "a whole number of seconds"),
        ([], "{recycling: {leadTimeSecond: 60}}", "Did you mean leadTimeSeconds?"),
    ],
)
def test_what_cannot_be_replayed_is_refused(write, options, spec, said):
    result = CliRunner().invoke(app, [*SMALL, f"--policy={write(POLICY % spec, 'p.yaml')}", *options])
    assert result.exit_code
    assert said in result.output + str(result.exception)


@pytest.mark.parametrize(
    "content",
    [
        HEADER + "0,1.5\n3600,86400\n",
        "\ufeffOffset Seconds;Wait (seconds)\r\n0;1,5\r\n3600;86.400,0\r\n;\r\n",
        "wait_seconds\toffset_seconds\tzone\r1.5\t0\ta\r86400\t3600\tb".encode("utf-16"),
        'sep=,\nWaits, in "March"\n\n"offset_seconds", "wait_seconds",\n# Quiet\n0, 1.50 ,\n"3,600.0",8.64E+04,\n',
        "id,offset_seconds,wait_seconds\n#1,0,1.500\n# 2,3600,86400\n# The end, at last\n",
        "Attentes d'été, mars\noffset_seconds;wait_seconds;note, if any\n0;1,5;é\n3600;86400\n".encode(
            "cp1252"
        ),
        "Offset Seconds|Wait Seconds\n0|1.5\n3600|86400\n",
        HEADER + "0,1.5\n" + HEADER + "3 600,86400.0\n",
        "```\noffset_seconds  wait_seconds\n0               1.5\n3600            86400\n```\n",
    ],
)
def test_a_trace_as_people_save_it(write, content):
    assert read_trace(write(content)) == [Row(0, 1.5), Row(3600, 86400)]


def test_it_reads_what_waits_exports(write):
    later = EPOCH + timedelta(minutes=5)
    history = History(
        Wait(id=str(since), accelerator="gpu", pods=2, since=since, seconds=seconds, finished=True)
        for since, seconds in ((EPOCH, 7), (later, 9000))
    )
    write_csv(history, later, exported := io.StringIO())
    assert read_trace(write(exported.getvalue())) == [Row(0, 7), Row(300, 9000)]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", "It is empty"),
        ("0,60\n", "No header names the columns"),
        (HEADER, "line 1: There are no waits"),
        (HEADER + "0,1\n\n5,-1\n", "line 4: wait_seconds is '-1'. It cannot be negative"),
        ("Title\n" + HEADER + "0\n", "line 3: wait_seconds is missing"),
        (HEADER + "0,nan\n", "line 2: wait_seconds is 'nan'"),
        (HEADER + "0,1e999\n", "line 2: wait_seconds is '1e999'. That is over the limit"),
        (HEADER + "#0,5\n", "line 2: offset_seconds is '#0'"),
        (HEADER + "# 0,5\n", "line 2: offset_seconds is '# 0'"),
        (HEADER + '0,"3,600"\n1,2.5\n', "line 2: wait_seconds is '3,600'. That may mean 3.6 or 3600"),
        (HEADER + "# May, 2026\n", "If this is a comment, remove the line."),
        ("Title\noffset_seconds,wait_seconds,note (a; b)\n", "line 2: This header's separator is unclear"),
        (HEADER + "#REF!,5\n", "line 2: offset_seconds is '#REF!'"),
        (HEADER + "0,\x1b[2J\n", r"line 2: wait_seconds is '\x1b[2J'"),
        (HEADER + "0,3,600\n", "line 2: This row has 3 values"),
        (HEADER + '0,"5\n1,6\n', "line 2: This row is not CSV"),
        (
            "offset_seconds;wait_seconds\n0;3.600\n",
            "line 2: wait_seconds is '3.600'. That may mean 3.6 or 3600",
        ),
        ("offset_seconds,wait_seconds,Wait Seconds\n", "Two columns are named wait_seconds"),
        ("offset_seconds,wait_seconds,nodes\n0,1,0\n", "line 2: nodes is '0'"),
        pytest.param(HEADER + "0,0\n" * MAX_LINES, "limit of 200,000 lines", id="too long"),
    ],
)
def test_a_bad_trace_gets_its_line_and_its_cause(write, content, said):
    with pytest.raises(UserError) as error:
        read_trace(write(content))
    assert said in str(error.value)
