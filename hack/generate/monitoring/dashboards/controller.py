"""Is flexkeeper itself well?"""

from admission.telemetry import catalogue as m
from admission.telemetry.catalogue import Definition
from hack.generate.monitoring.panels import (
    WARN_IF_ANY,
    board,
    figure,
    graph,
    listing,
)
from hack.generate.monitoring.queries import (
    RANGE,
    clusters_seen,
    events,
    fresh,
    series,
    total,
)


def dashboard() -> str:
    # Not filtered by replica: a standby alone would read as no leader.
    leader = f'{m.LEADER.name}{{cluster=~"$cluster"}}'
    leaders = f"min(sum by (cluster) {fresh(leader)} or {clusters_seen(leader)})"
    failed = series(m.API_REQUESTS, 'code=~"5..|401|429|none"')
    calls = f"sum(rate({series(m.API_REQUESTS)}[$__rate_interval]))"
    answer = [
        figure(
            "Leaders",
            "Each cluster must have one. This shows the fewest, of the clusters that reported in the last day.",
            f"{leaders} or vector(0)",
            steps=((None, "red"), (1, "green"), (2, "red")),
        ),
        figure(
            "Replicas",
            "Those that Prometheus reaches.",
            f"count{fresh(series(m.BUILD))} or vector(0)",
            steps=((None, "red"), (1, "orange"), (2, "green")),
        ),
        figure(
            "Failed reconciles",
            "In the time range. Conflicts with a stale cache are left out.",
            events(m.RECONCILES, RANGE, 'result=~"error|crash"'),
            steps=WARN_IF_ANY,
        ),
        figure(
            "API errors",
            "The share of calls that got no answer, a 5xx, a 401 or a 429.",
            f"(sum(rate({failed}[$__rate_interval])) or vector(0)) / ({calls} > 0)",
            "percentunit",
            ((None, "green"), (0.01, "orange"), (0.05, "red")),
        ),
        figure(
            "Backlog",
            m.QUEUE_DEPTH.help,
            total(m.QUEUE_DEPTH),
            steps=((None, "green"), (100, "orange"), (1000, "red")),
        ),
        figure(
            "Unreadable objects",
            f"{m.UNREADABLE.help} Each has an Event that names the field.",
            total(m.UNREADABLE),
            steps=WARN_IF_ANY,
        ),
    ]
    work = [
        graph(
            "Reconciles",
            "Stale means that the cache was behind, which is routine.",
            {"{{result}}": _rate(m.RECONCILES, "result")},
            "ops",
        ),
        graph(
            "Reconcile time, p99",
            "With the calls that it makes. The quota's status pauses a second on purpose.",
            {"{{queue}}": _p99(m.RECONCILE_DURATION, "queue")},
            "s",
        ),
        graph("Work queue depth", m.QUEUE_DEPTH.help, {"{{queue}}": total(m.QUEUE_DEPTH, by="queue")}),
    ]
    api = [
        graph(
            "API calls",
            "404 and 409 are routine.",
            {"{{method}} {{code}}": _rate(m.API_REQUESTS, "method, code")},
            "reqps",
        ),
        graph("API latency, p99", m.API_DURATION.help, {"{{method}}": _p99(m.API_DURATION, "method")}, "s"),
        graph(
            "Watch failures",
            "While a watch fails, its cache is stale.",
            {"{{instance}}": _rate(m.WATCH_FAILURES, "instance")},
            "ops",
        ),
    ]
    ours = f"and on (cluster, job, instance) {fresh(series(m.BUILD))}"
    process = [
        graph(
            "Memory",
            "Resident. The shipped limit is 1 GiB.",
            {"{{instance}}": f"process_resident_memory_bytes {ours}"},
            "bytes",
        ),
        graph(
            "CPU",
            "A replica can use one core at most.",
            {"{{instance}}": f"rate(process_cpu_seconds_total[$__rate_interval]) {ours}"},
            "percentunit",
        ),
        graph(
            "Cached objects",
            "Memory grows with these.",
            {"{{resource}}": f"max by (resource) ({series(m.CACHED)}) > 0"},
        ),
    ]
    replicas = listing(
        "Replicas and versions",
        "The leader shows 1.",
        f"max by (cluster, instance, version) ({fresh(series(m.LEADER))} "
        f"* on (cluster, job, instance) group_left (version) {fresh(series(m.BUILD))})",
        {"instance": "Replica", "version": "Version", "Value": "Leads"},
    )
    return board(
        "controller",
        "Controller health",
        "Is flexkeeper itself well?",
        "6h",
        {
            "Is flexkeeper well?": [answer],
            "Work": [work],
            "The API server": [api],
            "Replicas": [process, [replicas]],
        },
    )


def _rate(metric: Definition, by: str, suffix: str = "") -> str:
    return f"sum by ({by}) (rate({series(metric, suffix=suffix)}[$__rate_interval]))"


def _p99(metric: Definition, by: str) -> str:
    return f"histogram_quantile(0.99, {_rate(metric, f'{by}, le', '_bucket')}) >= 0"
