"""Each alert fires when it should and stays quiet when it nearly should, with its shipped durations.

Prometheus evaluates each expression over a made-up history. Where promtool is on PATH, which conda-forge's
package lacks, the same cases also go through its rule engine.
"""

import re
import shutil
import subprocess
import time
from typing import NamedTuple

import pytest
import yaml
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from tests.support.prometheus import ROOT, RULES, Prometheus, alert_rules

MINUTES = 90


def steady(value, *, last=MINUTES, before=0):
    """One sample a minute."""
    return [before] * (MINUTES - last) + [value] * last


def stepping(*minutes_ago):
    return [sum(minute >= MINUTES - ago for ago in minutes_ago) for minute in range(MINUTES)]


def quota(line, active, limit=100):
    return {
        "line_length": line,
        "resize_requests_active": steady(active),
        "resize_requests_effective_limit": steady(limit),
    }


def failing_over(series):
    """One replica reports the first half, nobody a minute, and another the rest."""
    half = MINUTES // 2
    first = {f'{name}{{instance="a"}}': values[:half] for name, values in series.items()}
    return first | {
        f'{name}{{instance="b"}}': [None] * (half + 1) + v[half + 1 :] for name, v in series.items()
    }


def time_left(successor, seconds):
    labels = f'job_namespace="team",job_kind="Job",job_name="train",successor="{successor}"'
    return {f"job_time_left_seconds{{{labels}}}": [seconds + 60 * ago for ago in reversed(range(MINUTES))]}


def leaders(a, b):
    return {'leader{instance="a"}': a, 'leader{instance="b"}': b}


class Case(NamedTuple):
    alert: str
    story: str
    fires: bool
    series: dict


REFUSED = 'setbacks_total{reason="ResizeQuotaExceeded"}'
IDLE = 'idle_accelerators{accelerator="tpu7x"}'
ERRORS = 'reconciles_total{queue="claims",result="error"}'
WATCH = 'watch_failures_total{resource="nodes"}'
CASES = [
    Case("QuotaSaturated", "full for long", True, quota(steady(7), 100)),
    Case("QuotaSaturated", "full by what Google allows", True, quota(steady(7), 40, 40)),
    Case("QuotaSaturated", "across a failover", True, failing_over(quota(steady(7), 100))),
    Case("QuotaSaturated", "for fifty minutes", False, quota(steady(7, last=50), 100)),
    Case("QuotaSaturated", "nobody waits", False, quota(steady(0), 100)),
    Case("QuotaSaturated", "a cap holds them", False, quota(steady(7), 20)),
    Case("GoogleRefusing", "three times", True, {REFUSED: stepping(40, 30, 10)}),
    Case("GoogleRefusing", "twice", False, {REFUSED: stepping(30, 10)}),
    Case("GoogleRefusing", "over an hour ago", False, {REFUSED: stepping(80, 75, 70)}),
    Case(
        "GoogleRefusing", "other failures", False, {'setbacks_total{reason="PoolFull"}': stepping(40, 30, 10)}
    ),
    Case("ExpiryWithoutSuccessor", "not renewing", True, time_left("none", 1200)),
    Case("ExpiryWithoutSuccessor", "still awaited", True, time_left("awaited", 1200)),
    Case("ExpiryWithoutSuccessor", "it has come", False, time_left("ready", 1200)),
    Case("ExpiryWithoutSuccessor", "time enough", False, time_left("awaited", 2400)),
    Case("IdleCapacityHeld", "for long", True, {IDLE: steady(64, last=40)}),
    Case("IdleCapacityHeld", "through a grace", False, {IDLE: steady(64, last=6)}),
    Case("NoLeader", "two standbys", True, leaders(steady(0, last=10, before=1), steady(0))),
    Case("NoLeader", "no replica", True, {'leader{instance="a"}': steady(None, last=20, before=1)}),
    Case("NoLeader", "leader and standby", False, leaders(steady(1), steady(0))),
    Case("NoLeader", "a failover", False, leaders(steady(0, last=3, before=1), steady(1, last=1))),
    Case("ReconcileErrors", "every minute", True, {ERRORS: stepping(*range(20))}),
    Case("ReconcileErrors", "a burst", False, {ERRORS: stepping(3, 2, 2, 1)}),
    Case("ReconcileErrors", "conflicts", False, {ERRORS.replace("error", "stale"): stepping(*range(20))}),
    Case("WatchErrors", "every minute", True, {WATCH: stepping(*range(20))}),
    Case("WatchErrors", "the API server restarted", False, {WATCH: stepping(3, 2, 2)}),
]


def end_of(case, now):
    """Each case has three hours of the past to itself."""
    return now - (len(CASES) - CASES.index(case)) * 3 * 3600


@pytest.fixture(scope="module")
async def past(tmp_path_factory):
    now = int(time.time())
    history = "".join(
        f"flexkeeper_{name} {value} {(end_of(case, now) - 60 * (MINUTES - 1 - minute)) * 1000}\n"
        for case in CASES
        for name, values in case.series.items()
        for minute, value in enumerate(values)
        if value is not None
    )

    async def serve(_):
        return web.Response(text=history)

    async with (
        RawTestServer(serve, host="127.0.0.1") as target,
        Prometheus.run(tmp_path_factory.mktemp("prometheus"), [f"127.0.0.1:{target.port}"]) as prometheus,
    ):
        yield prometheus, now


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.alert}, {case.story}")
async def test_in_prometheus(past, case):
    prometheus, now = past
    rule, end = alert_rules()[f"Flexkeeper{case.alert}"], end_of(case, now)
    steps = 2 * int(rule["for"].removesuffix("m"))

    found = await prometheus.get("query_range", query=rule["expr"], start=end - 30 * steps, end=end, step=30)

    firing = [series for series in found["result"] if len(series["values"]) == steps + 1]
    assert len(firing) == case.fires


@pytest.mark.skipif(not shutil.which("promtool"), reason="promtool is not on PATH")
def test_in_promtool(tmp_path):
    tests = [
        {
            "name": f"{case.alert}, {case.story}",
            "interval": "1m",
            "input_series": [
                {
                    "series": f"flexkeeper_{name}",
                    "values": " ".join("_" if v is None else str(v) for v in values),
                }
                for name, values in case.series.items()
            ],
            "promql_expr_test": [
                {
                    "expr": f'count(ALERTS{{alertname="Flexkeeper{case.alert}",alertstate="firing"}}) or vector(0)',
                    "eval_time": f"{MINUTES - 1}m",
                    "exp_samples": [{"labels": "{}", "value": int(case.fires)}],
                }
            ],
        }
        for case in CASES
    ]
    (tmp_path / "tests.yaml").write_text(yaml.safe_dump({"rule_files": [str(RULES)], "tests": tests}))
    done = subprocess.run(
        ["promtool", "test", "rules", tmp_path / "tests.yaml"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_every_alert_has_both_kinds_of_case():
    covered = {(f"Flexkeeper{case.alert}", case.fires) for case in CASES}
    assert covered == {(name, fires) for name in alert_rules() for fires in (True, False)}


def test_every_alert_links_its_own_runbook_entry():
    entries = re.findall(r"^## (\w+)$", (ROOT / "docs/reference/runbook.md").read_text(), re.MULTILINE)
    links = {name: rule["annotations"]["runbook_url"] for name, rule in alert_rules().items()}
    assert links == {entry: f"docs/reference/runbook.md#{entry.lower()}" for entry in entries}
