"""Is anything being wasted, or about to be lost?"""

from admission.telemetry import catalogue as m
from hack.generate.monitoring.panels import (
    BAD_IF_ANY,
    JOB_COLUMNS,
    TIME_LEFT,
    WARN_IF_ANY,
    board,
    figure,
    graph,
    listing,
)
from hack.generate.monitoring.queries import (
    HOUR,
    RANGE,
    current,
    grown,
    happened,
    or_zero,
    total,
)

_WASTE = 'use=~"overlap|idle"'
_NO_PRICES = "No prices"


def dashboard() -> str:
    wasted, used = grown(m.ACCELERATOR_SECONDS, RANGE, _WASTE), grown(m.ACCELERATOR_SECONDS, RANGE)
    answer = [
        figure(
            "Lost nodes, no repair",
            "Their jobs are stuck, and the other nodes are billed.",
            or_zero(total(m.LOST_NODES, 'repair="none"')),
            steps=BAD_IF_ANY,
        ),
        figure(
            "Jobs at risk in 1 h",
            "Their nodes end within an hour, and no fresh ones have come.",
            or_zero(total(m.JOBS_AT_RISK, 'within="1h"')),
            steps=BAD_IF_ANY,
        ),
        figure(
            "Jobs at risk in 12 h",
            "Their nodes end within 12 hours, and no fresh ones have come. Some may finish first.",
            or_zero(total(m.JOBS_AT_RISK, 'within="12h"')),
            steps=WARN_IF_ANY,
        ),
        figure(
            "Accelerators wasted now",
            "Billed with no running job on them: spares, nodes that came early, and those of stopped jobs.",
            or_zero(total(m.ACCELERATORS, _WASTE)),
            steps=WARN_IF_ANY,
        ),
        figure(
            "Share wasted",
            "Of the accelerator-hours in the time range.",
            f"({wasted} or vector(0)) / ({used} > 0)",
            "percentunit",
            ((None, "green"), (0.02, "orange"), (0.1, "red")),
            absent="Nothing ran",
        ),
        figure(
            "Goodput",
            "The share of the time range for which jobs that had started were running. Work since the last "
            "checkpoint and a job's own start-up are not seen, so true goodput is lower.",
            _goodput(),
            "percentunit",
            ((None, "red"), (0.9, "orange"), (0.98, "green")),
            absent="Nothing ran",
        ),
    ]
    jobs = [
        listing(
            "Jobs that have lost nodes",
            "For any job: kubectl flexkeeper explain job/NAME.",
            current(m.JOB_LOST_NODES),
            JOB_COLUMNS | {"repair": "Repair", "Value": "Nodes"},
            steps=BAD_IF_ANY,
        ),
        listing(
            "Jobs at risk",
            f"Those among the cluster's {m.TOP_JOBS} soonest to expire that are at risk in 12 hours.",
            current(m.JOB_TIME_LEFT, 'successor!="ready"') + f" < {12 * HOUR}",
            JOB_COLUMNS | {"successor": "Successor", "Value": "Time left"},
            "s",
            TIME_LEFT,
            largest_first=False,
        ),
    ]
    money = [
        figure(
            "Spent",
            "In the time range, at the prices and in the currency of the CapacityPolicies.",
            grown(m.COST, RANGE),
            absent=_NO_PRICES,
        ),
        figure(
            "Wasted",
            "The part of that which went on overlap and idle accelerators.",
            f"{grown(m.COST, RANGE, _WASTE)} or 0 * {grown(m.COST, RANGE)}",
            absent=_NO_PRICES,
        ),
        figure(
            "Accelerator-hours", "In the time range, with a price or without.", or_zero(f"{used} / {HOUR}")
        ),
        figure(
            "Accelerator-hours wasted", "Overlap and idle, in the time range.", or_zero(f"{wasted} / {HOUR}")
        ),
    ]
    by_namespace = [
        listing(
            "Spending by namespace",
            "In the time range. Accelerators with no price are left out.",
            f"{grown(m.COST, RANGE, by='job_namespace')} > 0",
            {"job_namespace": "Namespace", "Value": "Spent"},
        ),
        listing(
            "Waste by namespace",
            "In the time range. Overlap is fresh nodes beside a running job, and idle is all other waste.",
            f"{grown(m.COST, RANGE, _WASTE, by='job_namespace, use')} > 0",
            {"job_namespace": "Namespace", "use": "Use", "Value": "Wasted"},
        ),
        graph(
            "Accelerators by use",
            m.ACCELERATORS.help,
            {"{{use}}": total(m.ACCELERATORS, by="use")},
            stacked=["{{use}}"],
        ),
    ]
    time = [
        graph(
            "Jobs by activity",
            "A stopped job has started, and waits for a handover or a lost node.",
            {"{{activity}}": total(m.JOBS, by="activity")},
            stacked=["{{activity}}"],
        ),
        listing(
            "Goodput by namespace",
            "In the time range.",
            _goodput(by="job_namespace"),
            {"job_namespace": "Namespace", "Value": "Goodput"},
            "percentunit",
            largest_first=False,
        ),
    ]
    faults = [
        graph(
            "Lost nodes",
            m.LOST_NODES.help,
            {"repair: {{repair}}": total(m.LOST_NODES, by="repair")},
            stacked=["repair: {{repair}}"],
        ),
        listing(
            "Nodes lost",
            "In the time range, with those for which a spare stood in.",
            happened(m.NODE_LOSSES, "accelerator"),
            {"accelerator": "Accelerator", "Value": "Nodes"},
        ),
        listing(
            "Repairs",
            f"{m.REPAIRS.help} In the time range.",
            happened(m.REPAIRS, "cause"),
            {"cause": "Cause", "Value": "Repairs"},
        ),
    ]
    question = "Is anything being wasted, or about to be lost?"
    return board(
        "at-a-glance",
        "At a glance",
        question,
        "24h",
        {
            question: [answer, jobs],
            "Where does the money go?": [money, by_namespace],
            "Where does the time go?": [time, faults],
        },
    )


def _goodput(by: str = "") -> str:
    started = grown(m.JOB_SECONDS, RANGE, 'activity=~"running|stopped"', by=by)
    running = grown(m.JOB_SECONDS, RANGE, 'activity="running"', by=by)
    return f"({running} or 0 * {started}) / ({started} > 0)"
