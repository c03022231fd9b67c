"""What expires tonight, and will it be renewed?"""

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
    events,
    grown,
    happened,
    or_zero,
    quantile,
    total,
)


def dashboard() -> str:
    answer = [
        figure(
            "Next expiry",
            "Until the first node under any job ends.",
            f"min({current(m.JOB_TIME_LEFT)})",
            "s",
            TIME_LEFT,
            absent="None",
        ),
        figure(
            "Jobs expiring in 12 h",
            "Jobs whose first node ends by then, renewing or not.",
            or_zero(total(m.JOBS_EXPIRING, 'within="12h"')),
            steps=WARN_IF_ANY,
        ),
        figure("Nodes ending in 12 h", m.NODES_ENDING.help, total(m.NODES_ENDING, 'within="12h"')),
        figure(
            "Due, successor awaited",
            "Inside the lead time, with fresh nodes asked for and not yet come. Jobs ask days ahead.",
            or_zero(total(m.JOBS_DUE, 'successor="awaited"')),
        ),
        figure(
            "Due, no successor",
            "Inside the lead time, and not renewing, or the renewal failed.",
            or_zero(total(m.JOBS_DUE, 'successor="none"')),
            steps=BAD_IF_ANY,
        ),
        figure("Idle accelerators", m.IDLE.help, or_zero(total(m.IDLE)), steps=WARN_IF_ANY),
    ]
    soonest = listing(
        "Soonest-expiring jobs",
        f"The cluster's {m.TOP_JOBS} soonest. The successor is not_due until the lead time begins.",
        current(m.JOB_TIME_LEFT),
        JOB_COLUMNS | {"successor": "Successor", "Value": "Time left"},
        "s",
        TIME_LEFT,
        largest_first=False,
    )
    ahead = [
        graph(
            "Jobs by time left",
            "Each line includes the shorter ones.",
            {"within {{within}}": total(m.JOBS_EXPIRING, by="within")},
        ),
        graph(
            "Jobs inside the lead time",
            "By the state of their successor.",
            {"{{successor}}": total(m.JOBS_DUE, by="successor")},
            stacked=["{{successor}}"],
        ),
    ]
    renewals = [
        figure("Renewals", "Moves to fresh nodes in the time range.", or_zero(events(m.RENEWALS, RANGE))),
        figure(
            "Handover time, p90",
            m.HANDOVER_DURATION.help,
            quantile(0.9, m.HANDOVER_DURATION, RANGE),
            "s",
            ((None, "green"), (300, "orange"), (HOUR, "red")),
        ),
        figure(
            "flexkeeper's part, p90",
            m.HANDOVER_GAP.help,
            quantile(0.9, m.HANDOVER_GAP, RANGE),
            "s",
            ((None, "green"), (2.5, "orange"), (60, "red")),
        ),
        figure(
            "Idle accelerator-hours",
            "Billed and unused in the time range, for early slices, successors and jobs under repair.",
            or_zero(f"{grown(m.IDLE_SECONDS, RANGE)} / {HOUR}"),
        ),
    ]
    costs = [
        listing(
            "Handovers",
            "In the time range. With NodesEnding the job stopped before its successor came.",
            happened(m.HANDOVERS, "reason, method"),
            {"reason": "Reason", "method": "Method", "Value": "Handovers"},
        ),
        graph(
            "Accelerators held idle",
            m.IDLE.help,
            {"{{accelerator}}": total(m.IDLE, by="accelerator")},
            stacked=["{{accelerator}}"],
        ),
    ]
    return board(
        "lifetime",
        "Node lifetime and recycling",
        "What expires tonight, and will it be renewed?",
        "24h",
        {"What expires tonight?": [answer, [soonest], ahead], "What does renewing cost?": [renewals, costs]},
    )
