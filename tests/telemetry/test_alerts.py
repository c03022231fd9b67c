"""Each alert fires when it should and stays quiet when it nearly should, with its shipped durations."""

import re
from typing import NamedTuple

import pytest

from tests.support.histories import assert_promtool_passes, needs_promtool, promtool_test
from tests.support.prometheus import ROOT, alert_rules

END = 89
JOB = 'job_namespace="team",job_kind="Job",job_name="train"'


def steady(value, *, last=END + 1, before=0):
    return f"{before}x{END - last} {value}x{last - 1}" if last <= END else f"{value}x{END}"


def stepping(*minutes_ago):
    return " ".join(str(sum(minute > END - ago for ago in minutes_ago)) for minute in range(END + 1))


def quota(line, active, limit=100):
    return {
        "line_length": line,
        "resize_requests_active": steady(active),
        "resize_requests_effective_limit": steady(limit),
    }


def failing_over(**values):
    """One replica reports until the 85th minute, nobody for a minute, and another the rest."""
    first = {f'{name}{{instance="a"}}': f"{value}x85 stale" for name, value in values.items()}
    return first | {f'{name}{{instance="b"}}': f"_x87 {value}x2" for name, value in values.items()}


def time_left(successor, instance="a"):
    return f'job_time_left_seconds{{{JOB},successor="{successor}",instance="{instance}"}}'


def ending(successor, seconds):
    return {time_left(successor): f"{seconds + 60 * END}-60x{END}"}


def lost(repair, instance="a"):
    return f'job_lost_nodes{{{JOB},repair="{repair}",instance="{instance}"}}'


def leaders(a, b, label="instance"):
    return {f'leader{{{label}="a"}}': a, f'leader{{{label}="b"}}': b}


class Case(NamedTuple):
    alert: str
    story: str
    fires: bool
    series: dict
    minutes: tuple = (END,)
    interval: int = 60


REFUSED = 'setbacks_total{reason="ResizeQuotaExceeded"}'
THEIRS = 'other_requests_refused_total{reason="ResizeQuotaExceeded"}'
UNMADE = 'refused_jobs{job_namespace="team",object="claim"}'
IDLE = 'idle_accelerators{accelerator="tpu7x"}'
ERRORS = 'reconciles_total{queue="claims",result="error"}'
WATCH = 'watch_failures_total{resource="nodes"}'
BILLED = f'job_billed_idle_seconds_total{{{JOB},instance="a"}}'
BRAKED, UNWRITTEN = (f'job_blocked{{{JOB},reason="{reason}"}}' for reason in ("NoProgress", "WriteRefused"))
IGNORED = 'node_issues{accelerator="tpu7x",cause="SignalIgnored"}'
CASES = [
    Case("QuotaSaturated", "full for long", True, quota(steady(7), 100)),
    Case("QuotaSaturated", "full by what Google allows", True, quota(steady(7), 40, 40)),
    Case(
        "QuotaSaturated",
        "across a failover",
        True,
        failing_over(line_length=7, resize_requests_active=100, resize_requests_effective_limit=100),
    ),
    Case("QuotaSaturated", "for fifty minutes", False, quota(steady(7, last=50), 100)),
    Case("QuotaSaturated", "nobody waits", False, quota(steady(0), 100)),
    Case("QuotaSaturated", "a cap holds them", False, quota(steady(7), 20)),
    Case("GoogleRefusing", "three times", True, {REFUSED: stepping(40, 30, 10)}),
    Case("GoogleRefusing", "the built-in check", True, {REFUSED: steady(0), THEIRS: stepping(40, 30, 10)}),
    Case("GoogleRefusing", "ours and theirs", True, {REFUSED: stepping(40), THEIRS: stepping(30, 10)}),
    Case("GoogleRefusing", "twice", False, {REFUSED: stepping(30, 10)}),
    Case("GoogleRefusing", "over an hour ago", False, {REFUSED: stepping(80, 75, 70)}),
    Case(
        "GoogleRefusing", "other failures", False, {'setbacks_total{reason="PoolFull"}': stepping(40, 30, 10)}
    ),
    Case("ExpiryWithoutSuccessor", "not renewing", True, ending("none", 1200)),
    Case("ExpiryWithoutSuccessor", "still awaited", True, ending("awaited", 1200)),
    Case("ExpiryWithoutSuccessor", "it has come", False, ending("ready", 1200)),
    Case("ExpiryWithoutSuccessor", "time enough", False, ending("awaited", 2400)),
    Case(
        "ExpiryWithoutSuccessor",
        "it comes just as half an hour is left",
        False,
        {time_left("awaited"): "2090-60x5 stale", time_left("ready"): "_x6 1730-60x9"},
        (6, 7, 8, 9, 10, 11),
    ),
    Case(
        "ExpiryWithoutSuccessor",
        "the successor is lost again",
        True,
        {time_left("ready"): "1700-60x5 stale", time_left("awaited"): "_x6 1340-60x9"},
        (9, 12),
    ),
    Case(
        "ExpiryWithoutSuccessor",
        "across a failover",
        True,
        {time_left("none"): "1700-30x19 stale", time_left("none", "b"): "_x21 1070-30x10"},
        (9.5, 10, 10.5, 11, 12, 13),
        interval=30,
    ),
    Case("NodeLost", "nobody repairs it", True, {lost("none"): "_x80 1x9"}),
    Case("NodeLost", "across a failover", True, {lost("none"): "1x85 stale", lost("none", "b"): "_x87 1x2"}),
    Case("NodeLost", "it is being repaired", False, {lost("under_way"): steady(1)}),
    Case(
        "NodeLost",
        "renewal was turned on",
        False,
        {lost("none"): "1x86 stale", lost("under_way"): "_x87 1x3"},
        (89,),
    ),
    Case("CreateRefused", "for long", True, {UNMADE: steady(20, last=12)}),
    Case("CreateRefused", "with a fresh try meanwhile", True, {UNMADE: "1x84 0 1x3"}),
    Case("CreateRefused", "for a moment", False, {UNMADE: "0x80 20 0x7"}, (82, 85, 89)),
    Case("IdleCapacityHeld", "for long", True, {IDLE: steady(64, last=40)}),
    Case("IdleCapacityHeld", "through a grace", False, {IDLE: steady(64, last=6)}),
    Case("BilledNotTraining", "for forty minutes", True, {BILLED: "0x49 60+60x39"}),
    Case("BilledNotTraining", "it trains a moment after each crash", True, {BILLED: "0+45x89"}),
    Case(
        "BilledNotTraining",
        "across a failover",
        True,
        {BILLED: "0x49 60+60x19 stale", BILLED.replace('"a"', '"b"'): "_x71 0+60x18"},
    ),
    Case("BilledNotTraining", "a slow start", False, {BILLED: "0x69 60+60x19"}),
    Case("BilledNotTraining", "it trains again", False, {BILLED: "0+60x74 4440x14"}),
    Case("PurchasesStopped", "no progress", True, {BRAKED: "_x80 1x9"}),
    Case("PurchasesStopped", "blocked for another reason", False, {UNWRITTEN: steady(1)}),
    Case("WriteRefused", "for long", True, {UNWRITTEN: "_x75 1x14"}),
    Case("WriteRefused", "for a moment", False, {UNWRITTEN: "_x80 1x2 stale"}, (82, 85, 89)),
    Case("HealthSignalIgnored", "a broken agent", True, {IGNORED: steady(30, last=5)}),
    Case(
        "HealthSignalIgnored",
        "real faults",
        False,
        {IGNORED.replace("SignalIgnored", "NodeGone"): steady(30)},
    ),
    Case("NoLeader", "two standbys", True, leaders(steady(0, last=10, before=1), steady(0))),
    Case("NoLeader", "no replica", True, {'leader{instance="a"}': "1x80 stale"}),
    Case("NoLeader", "never scraped", True, {}),
    Case("NoLeader", "one cluster of two is dead", True, leaders("1x60", "1x10 stale", "cluster"), (20, 40)),
    Case("NoLeader", "both clusters are well", False, leaders(steady(1), steady(1), "cluster")),
    Case("NoLeader", "leader and standby", False, leaders(steady(1), steady(0))),
    Case("NoLeader", "a failover", False, leaders(steady(0, last=3, before=1), steady(1, last=1))),
    Case("NoLeader", "a pod was replaced", False, leaders("1x10 stale", "_x11 1x80")),
    Case("ReconcileErrors", "every minute", True, {ERRORS: stepping(*range(20))}),
    Case("ReconcileErrors", "a burst", False, {ERRORS: stepping(3, 2, 2, 1)}),
    Case("ReconcileErrors", "conflicts", False, {ERRORS.replace("error", "stale"): stepping(*range(20))}),
    Case("WatchErrors", "every minute", True, {WATCH: stepping(*range(20))}),
    Case("WatchErrors", "the API server restarted", False, {WATCH: stepping(3, 2, 2)}),
]


@pytest.fixture(scope="module")
async def starts(past):
    return await past.load([(case.series, case.interval) for case in CASES])


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.alert}, {case.story}")
async def test_without_staleness_markers(past, starts, case):
    rule = alert_rules()[f"Flexkeeper{case.alert}"]
    steps = 2 * int(rule["for"].removesuffix("m"))
    for minute in case.minutes:
        end = starts[CASES.index(case)] + int(60 * minute)
        span = {"start": end - 30 * steps, "end": end, "step": 30}

        found = await past.prometheus.get("query_range", query=rule["expr"], **span)

        firing = [series for series in found["result"] if len(series["values"]) == steps + 1]
        assert len(firing) == case.fires, minute


@needs_promtool
def test_with_staleness_markers(tmp_path):
    firing = 'count(ALERTS{{alertname="Flexkeeper{}",alertstate="firing"}}) or vector(0)'
    tests = [
        promtool_test(
            f"{case.alert}, {case.story}",
            case.series,
            case.interval,
            firing.format(case.alert),
            dict.fromkeys(case.minutes, int(case.fires)),
        )
        for case in CASES
    ]
    assert_promtool_passes(tmp_path, tests)


def test_every_alert_has_both_kinds_of_case():
    covered = {(f"Flexkeeper{case.alert}", case.fires) for case in CASES}
    assert covered == {(name, fires) for name in alert_rules() for fires in (True, False)}


def test_every_alert_links_its_own_runbook_entry():
    entries = re.findall(
        r"^## (Flexkeeper\w+)$", (ROOT / "docs/reference/runbook.md").read_text(), re.MULTILINE
    )
    links = {name: rule["annotations"]["runbook_url"] for name, rule in alert_rules().items()}
    assert links == {entry: f"docs/reference/runbook.md#{entry.lower()}" for entry in entries}
