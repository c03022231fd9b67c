import json
from math import inf
from statistics import correlation, fmean

import pytest
from typer.testing import CliRunner

from admission.api.policy import PolicySpec
from admission.cli.main import app
from admission.cli.replay import limits
from admission.errors import UserError
from admission.simulation import race as racing
from admission.simulation.agenda import DAY, HOUR
from admission.simulation.machines import UNNEEDED_SECONDS
from admission.simulation.race import Start, race, starts
from admission.simulation.scenario import Scenario, long_job
from admission.simulation.waits import Row, Trace

HALF_SLOW = Trace([Row(0, 0), Row(HOUR, 5 * HOUR)])


def waiting(*seconds):
    return Start(sorted(seconds), 0, [lambda at, nodes, each=each: each for each in seconds])


@pytest.fixture
def few_draws(monkeypatch):
    monkeypatch.setattr(racing, "_HISTORIES", 10)


@pytest.mark.parametrize(
    ("seconds", "wait", "billed_losers"),
    [
        ((HOUR,), HOUR, 0),
        ((DAY, HOUR, HOUR + 60), HOUR, 0),
        ((HOUR, HOUR, DAY), HOUR, 1),
        ((0, 0, 0), 0, 2),
        ((40 * DAY, 50 * DAY), inf, 0),
    ],
)
def test_the_first_region_wins_and_a_loser_pays_only_for_nodes_that_came(seconds, wait, billed_losers):
    result = race(long_job(4), Scenario(), waiting(*seconds))
    assert result.wait == pytest.approx(wait, abs=5)
    assert result.losers_node_seconds == pytest.approx(billed_losers * 4 * UNNEEDED_SECONDS, rel=0.1)


@pytest.mark.parametrize("alike", [0, 0.5, 1])
def test_regions_correlate_as_asked_and_each_waits_as_the_model_says(monkeypatch, few_draws, alike):
    monkeypatch.setattr(racing, "RACES", 1000)
    chosen = starts(HALF_SLOW, 1, 2, alike, "seed")
    first, second = zip(*([wait(each.at, 1) for wait in each.regions] for each in chosen), strict=True)
    assert correlation(first, second) == pytest.approx(alike, abs=0.1)
    assert [fmean(first), fmean(second)] == pytest.approx([2.5 * HOUR] * 2, rel=0.1)


def test_a_trace_is_raced_and_only_the_bill_of_the_run_changes(monkeypatch, few_draws, tmp_path):
    monkeypatch.setattr(racing, "RACES", 5)
    (trace := tmp_path / "waits.csv").write_text("offset_seconds,wait_seconds\n0,0\n3600,0\n7200,18000\n")

    def replay(*options):
        words = ["replay", "--nodes=2", "--days=1", "--runs=1", f"--waits={trace}", *options]
        return CliRunner().invoke(app, words, catch_exceptions=False).stdout

    alone, raced = json.loads(replay("-ojson")), json.loads(replay("-ojson", "--regions=3"))
    rows = raced.pop("firstWaits")
    assert [(row["regions"], row["correlation"], round(row["p90Seconds"] / HOUR)) for row in rows] == [
        (1, 0, 5),
        (3, 0, 0),
        (3, 0.5, 5),
    ]
    assert alone.pop("wastedBill") == rows[0]["wastedBill"] < rows[1]["wastedBill"] == raced.pop("wastedBill")
    assert alone == raced
    assert "2 regions, correlated 0s 5h" in " ".join(replay("--regions=2", "--correlation=1").split())


def test_races_that_would_take_too_long_are_refused():
    scenario = Scenario(PolicySpec(parameters={"ValidUntilSeconds": "60"}))
    limits.check_races(long_job(16), scenario, [waiting(HOUR, DAY)])
    with pytest.raises(UserError, match="Lower --regions"):
        limits.check_races(long_job(16), scenario, [waiting(9 * DAY, 9 * DAY)])


@pytest.mark.parametrize(
    "options", [["--regions=0"], ["--correlation=0.5"], ["--regions=2", "--correlation=nan"]]
)
def test_bad_options_are_named(options):
    result = CliRunner().invoke(app, ["replay", "--nodes=2", *options])
    assert (result.exit_code, options[-1].partition("=")[0] in result.stderr) == (2, True)
