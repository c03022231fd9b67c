"""Do jobs have their TPU slices, and is there room for more?"""

from admission.telemetry import catalogue as m
from hack.generate.monitoring.panels import (
    BAD_IF_ANY,
    JOB_COLUMNS,
    TIME_WAITED,
    WARN_IF_ANY,
    board,
    figure,
    graph,
    listing,
)
from hack.generate.monitoring.queries import (
    RANGE,
    current,
    events,
    or_zero,
    total,
)


def dashboard() -> str:
    tpus = 'accelerator=~".*tpu.*"'
    answer = [
        figure("Slices ready", "Of jobs that have all of theirs.", or_zero(total(m.SLICES, 'state="ready"'))),
        figure(
            "Slices awaited",
            "In line, in Google's queue, or forming.",
            or_zero(total(m.SLICES, 'state=~"waiting|requested"')),
        ),
        figure(
            "Slices held",
            "They have come, and wait for the rest of their job or for a handover.",
            or_zero(total(m.SLICES, 'state="held"')),
            steps=WARN_IF_ANY,
        ),
        figure("Jobs assembling", m.ASSEMBLING.help, or_zero(total(m.ASSEMBLING)), steps=WARN_IF_ANY),
        figure(
            "Idle chips",
            "TPU chips that are billed while their job cannot start.",
            or_zero(total(m.IDLE, tpus)),
            steps=WARN_IF_ANY,
        ),
        figure(
            "Capacity lost",
            "Slices and groups that failed in the time range.",
            or_zero(events(m.SETBACKS, RANGE, 'reason="CapacityLost"')),
            steps=BAD_IF_ANY,
        ),
    ]
    over_time = [
        graph(
            "Slices by state",
            m.SLICES.help,
            {"{{accelerator}} {{state}}": total(m.SLICES, by="accelerator, state")},
            stacked=["{{accelerator}} {{state}}"],
        ),
        listing(
            "Longest-waiting TPU jobs",
            f"Those among the cluster's {m.TOP_JOBS} longest waits.",
            current(m.JOB_WAIT, tpus),
            JOB_COLUMNS | {"reason": "Waits for", "Value": "Waited"},
            "s",
            TIME_WAITED,
        ),
    ]
    cube = 'size="4x4x4"'
    room = [
        listing(
            "Free partitions",
            f"{m.FREE_PARTITIONS.help} The sizes overlap, so do not add them.",
            total(m.FREE_PARTITIONS, by="size"),
            {"size": "Size", "Value": "Free"},
            steps=((None, "red"), (1, "green")),
        ),
        graph(
            "Cubes by health",
            "Whole 4x4x4 partitions.",
            {"{{health}}": total(m.PARTITIONS, cube, by="health")},
            stacked=["{{health}}"],
        ),
    ]
    faults = [
        graph(
            "Slice objects",
            m.DYNAMIC_SLICES.help,
            {"{{state}}": total(m.DYNAMIC_SLICES, by="state")},
            stacked=["{{state}}"],
        ),
        graph("Quarantined partitions", m.QUARANTINED.help, {"{{size}}": total(m.QUARANTINED, by="size")}),
    ]
    return board(
        "slices",
        "TPU slices",
        "Do jobs have their slices, and is there room for more?",
        "24h",
        {
            "Do jobs have their slices?": [answer, over_time],
            "Dynamic slicing: is there room?": [room, faults],
        },
    )
