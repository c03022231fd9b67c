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
            "Billed with no job training on them: spares, nodes that came early, and those of stopped jobs.",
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
            "The share of the time range for which jobs that had started were training. Work since the last "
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
        listing(
            "Blocked jobs",
            f"Someone must act. The {m.TOP_JOBS} that have been blocked longest for each reason.",
            current(m.JOB_BLOCKED),
            JOB_COLUMNS | {"reason": "Reason", "Value": "Blocked"},
            steps=BAD_IF_ANY,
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
        graph(
            "Accelerators beyond Kueue's quota",
            "Successors, spares and early replacements are billed on top of what the ClusterQueues allow.",
            {"{{role}}": total(m.BEYOND_QUOTA, by="role")},
            stacked=["{{role}}"],
        ),
    ]
    time = [
        graph(
            "Jobs by activity",
            "A stopped job has trained before, and does not now.",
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
    losses = [
        listing(
            "Goodput by job",
            f"In the time range, for the {m.TIMED_JOBS} jobs that have had nodes longest. "
            "For any job: kubectl flexkeeper usage job/NAME --since 7d.",
            _goodput(m.JOB_TIME, by="job_namespace, job_kind, job_name"),
            {"job_namespace": "Namespace", "job_kind": "Kind", "job_name": "Job", "Value": "Goodput"},
            "percentunit",
            largest_first=False,
        ),
        listing(
            "Lost time by cause",
            "The time for which jobs that had started did not train, in the time range.",
            f"{grown(m.LOST_SECONDS, RANGE, by='cause')} > 0",
            {"cause": "Cause", "Value": "Lost"},
            "s",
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
            "Node issues",
            "Those that began in the time range, with those for which nothing was replaced.",
            happened(m.NODE_ISSUES_SEEN, "cause"),
            {"cause": "Cause", "Value": "Issues"},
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
            "Where does the time go?": [time, losses, faults],
        },
    )


def _goodput(metric: m.Definition = m.JOB_SECONDS, by: str = "") -> str:
    started = grown(metric, RANGE, 'activity=~"running|stopped"', by=by)
    running = grown(metric, RANGE, 'activity="running"', by=by)
    return f"({running} or 0 * {started}) / ({started} > 0)"
