"""What panels show when scrapes fail, leaders change and clusters die."""

from typing import NamedTuple

import pytest

from admission.api.quota import QuotaSpec
from admission.quota.allocator import Allocator
from tests.support.builders import H100
from tests.support.claims import Replica, running, setback, waiting
from tests.support.histories import assert_promtool_passes, needs_promtool, promtool_test
from tests.support.prometheus import queries_of


class Case(NamedTuple):
    panel: str
    story: str
    series: dict
    shows: dict
    """By minute, the sum of all its series."""
    chosen: tuple = ()

    @property
    def query(self):
        everything = " or ".join(
            f"({query})" for query in queries_of(*self.panel.split("/"), **dict(self.chosen))
        )
        return f"round(100 * sum({everything})) / 100 or vector({NO_DATA})"


def labelled(name, **labels):
    return name + "{" + ",".join(f'{label}="{value}"' for label, value in labels.items()) + "}"


def setbacks(instance="a"):
    return labelled("setbacks_total", reason="PoolFull", instance=instance)


def leader(**labels):
    return labelled("leader", **labels)


def by_use(name, namespace="team", instance="a", **uses):
    return {
        labelled(name, job_namespace=namespace, accelerator=H100, use=use, instance=instance): values
        for use, values in uses.items()
    }


def slots(cluster, active):
    return {
        labelled("resize_requests_active", cluster=cluster): f"{active}x10",
        labelled("resize_requests_effective_limit", cluster=cluster): "100x10",
        labelled("line_length", cluster=cluster): "0x10",
    }


NO_DATA = -1
SETBACKS, LEADERS = "queue/Setbacks per hour", "controller/Leaders"
TWO_CLUSTERS = {leader(cluster="a"): "1x60", leader(cluster="b"): "1x10 stale"}
LED = {"resize_requests_limit": "100x60"}
SPENT = by_use("cost_total", running="0+9x60", idle="0+1x60") | by_use("cost_total", "lab", running="0+5x60")
CASES = [
    Case(SETBACKS, "one failed scrape", {setbacks(): "500x59 stale 500x120"}, {119: 0, 120: 0, 121: 0}),
    Case(SETBACKS, "a gap of 20 minutes", {setbacks(): "500x59 _x20 500x120"}, {130: 0}),
    Case(SETBACKS, "one pod leads twice", {setbacks(): "0x69 1+1x9 stale 0x3 1+1x6 7x40"}, {110: 17}),
    Case(
        SETBACKS,
        "two pods lead in turn",
        {setbacks(): "0x69 1+1x9 stale", setbacks("b"): "0x84 1+1x6 7x40"},
        {110: 17},
    ),
    Case(
        LEADERS,
        "a failover",
        {leader(instance="a"): "1x10 stale", leader(instance="b"): "0x10 1x20"},
        {10: 1, 12: 1, 14: 1},
    ),
    Case(LEADERS, "two at once", {leader(instance="a"): "1x10", leader(instance="b"): "1x10"}, {10: 2}),
    Case(LEADERS, "one cluster of two is dead", TWO_CLUSTERS, {10: 1, 40: 0}),
    Case(LEADERS, "the other is chosen", TWO_CLUSTERS, {40: 1}, (("cluster", "a"),)),
    Case(
        "queue/In line for a slot",
        "the last leader's figure is not shown",
        {
            labelled("line_length", instance="a"): "9x10 stale",
            labelled("line_length", instance="b"): "_x11 2x9",
        },
        {12: 2},
    ),
    Case("queue/Slots in use", "one cluster of two is full", slots("a", 100) | slots("b", 0), {10: 1}),
    Case(
        "queue/Quota is the bottleneck",
        "the built-in check overflows it",
        slots("a", 60)
        | {labelled("other_requests_refused_total", cluster="a", reason="ResizeQuotaExceeded"): "0x5 1x4"},
        {5: 0, 10: 1},
    ),
    Case(
        "queue/Wait for capacity",
        "a stock-out, in which no wait ends",
        {
            labelled("capacity_wait_seconds_bucket", accelerator=H100, outcome="provisioned", le=le): "4x540"
            for le in ("60.0", "+Inf")
        }
        | {labelled("request_oldest_wait_seconds", accelerator=H100): "0+60x540"},
        {540: 9 * 3600},
    ),
    Case("at-a-glance/Lost nodes, no repair", "all is well", LED, {30: 0}),
    Case("at-a-glance/Lost nodes, no repair", "nobody can say", LED, {63: NO_DATA}),
    Case("at-a-glance/Spent", "two namespaces", SPENT, {60: 900}),
    Case("at-a-glance/Spent", "no prices", LED, {60: NO_DATA}),
    Case("at-a-glance/Wasted", "two namespaces", SPENT, {60: 60}),
    Case("at-a-glance/Wasted", "the thrifty one is chosen", SPENT, {60: 0}, (("job_namespace", "lab"),)),
    Case(
        "at-a-glance/Share wasted",
        "across a failover",
        by_use("accelerator_seconds_total", running="0+90x30 stale", overlap="0+10x30 stale")
        | by_use("accelerator_seconds_total", instance="b", running="_x30 0+70x30", idle="_x30 0+30x30"),
        {60: 0.2},
    ),
    Case(
        "at-a-glance/Goodput by job",
        "across a failover",
        {
            labelled("job_time_seconds_total", job_name="train", activity=activity, instance=instance): values
            for (activity, instance), values in {
                ("running", "a"): "0+60x30 stale",
                ("stopped", "a"): "0x30 stale",
                ("running", "b"): "_x30 0+30x30",
                ("stopped", "b"): "_x30 0+30x30",
            }.items()
        },
        {20: 1, 60: 0.75},
    ),
    Case(
        "at-a-glance/Goodput",
        "the first wait does not count",
        {
            labelled("job_activity_seconds_total", activity=activity): values
            for activity, values in {
                "waiting": "0+60x20 1200x39",
                "running": "0x19 0+60x30 1800x9",
                "stopped": "0x49 0+60x10",
            }.items()
        },
        {15: NO_DATA, 50: 1, 60: 0.75},
    ),
]


@pytest.fixture(scope="module")
async def starts(past):
    return await past.load([(case.series, 60) for case in CASES])


async def shown(past, query, at):
    (only,) = (await past.prometheus.get("query", query=query, time=at))["result"]
    return float(only["value"][1])


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.panel}, {case.story}")
async def test_without_staleness_markers(past, starts, case):
    start = starts[CASES.index(case)]
    assert {minute: await shown(past, case.query, start + 60 * minute) for minute in case.shows} == case.shows


@needs_promtool
def test_with_staleness_markers(tmp_path):
    tests = [promtool_test(f"{c.panel}, {c.story}", c.series, 60, c.query, c.shows) for c in CASES]
    assert_promtool_passes(tmp_path, tests, rules=())


def as_google_stores(scrapes):
    """Its collector drops a counter's first sample, and subtracts it from the later ones."""
    series = {}
    for name in scrapes[-1]:
        first = next(index for index, scrape in enumerate(scrapes) if name in scrape)
        later = (str(scrape[name] - scrapes[first][name]) for scrape in scrapes[first + 1 :])
        series[name] = " ".join([f"_x{first + 1}", *later])
    return series


async def test_google_loses_no_event_of_a_fresh_leader_even_with_a_label_that_nobody_knew(past):
    def counters():
        return {
            labelled(sample.name.removeprefix("flexkeeper_"), **sample.labels): sample.value
            for family in replica.metrics.registry.collect()
            for sample in family.samples
            if sample.name in ("flexkeeper_setbacks_total", "flexkeeper_renewals_total")
        }

    replica = Replica()
    replica.put("veteran", running(0, accelerator="brand-new"))
    scrapes = [counters(), counters()]
    with replica.metrics.leading(Allocator(QuotaSpec())):
        replica.put("train", waiting() | setback("PoolFull", 0, 60))
        replica.put("veteran", running(0, accelerator="brand-new") | {"renewals": 1})
        scrapes += [counters() for _ in range(10)]

    (start,) = await past.load([(as_google_stores(scrapes), 60)])

    for panel in (SETBACKS, "lifetime/Renewals"):
        assert await shown(past, Case(panel, "", {}, {}).query, start + 11 * 60) == 1, panel
