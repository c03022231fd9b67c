"""The line's order, and how the overview is sorted and drawn."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from admission.api.claim import Phase
from admission.cli.status.render import Canvas, render
from admission.cli.status.report import overview_of
from admission.cli.terminal import roughly
from tests.support.builders import NAMESPACE, at, iso
from tests.support.cli_objects import HOSTILE, capacity, claim, drawn, running, sight

NOW = at(250)
HOLDER = claim("holder", "Provisioning", "WaitingForCapacity", capacity=capacity(granted="r"))
STOP = {"reason": "NodesEnding", "method": "Pause", "stopAt": iso(at(280))}

LINES = {
    "by age": (sight(claim("b"), claim("a")), ["b", "a"]),
    "priority before age": (sight(claim("a"), claim("b"), priorities={"b": 1}), ["b", "a"]),
    "the namespace that holds fewest": (sight(HOLDER, claim("a"), claim("b", namespace="other")), ["b", "a"]),
    "namespaces take turns": (sight(claim("a"), claim("b"), claim("c", namespace="other")), ["a", "c", "b"]),
    "a closed quota still has a line": (sight(claim("a"), claim("b"), limit=0), ["a", "b"]),
    "a renewal before priority": (
        sight(
            claim("a"), running("b", "Renewing", "WaitingForSlot", successor=capacity()), priorities={"a": 9}
        ),
        ["b", "a"],
    ),
    "a successor whose job has notice": (
        sight(claim("a"), running("b", "HandingOver", "NodesEnding", successor=capacity(), handover=STOP)),
        ["b", "a"],
    ),
    "a resuming job first": (sight(claim("a"), claim("b", resuming=True)), ["b", "a"]),
    "a capped namespace is passed": (
        sight(
            HOLDER,
            claim("a"),
            claim("b", namespace="other"),
            priorities={"a": 9},
            perNamespace={"default": 1},
        ),
        ["b", "a cap"],
    ),
    "one assembly for each shape": (
        sight(
            claim("a", capacity=capacity(shape="4x4")), claim("b", capacity=capacity(shape="4x4")), claim("c")
        ),
        ["a", "c", "b turn"],
    ),
    "a job that backs off is not in it": (sight(claim("a", "BackingOff", "PoolFull")), []),
}


@pytest.mark.parametrize(("seen", "expected"), LINES.values(), ids=LINES)
def test_the_line(seen, expected):
    line = overview_of(seen, None, NOW).line

    assert [f"{entry.claim} {entry.behind or ''}".strip() for entry in line] == expected
    assert [entry.position for entry in line] == list(range(1, len(expected) + 1))


def test_one_namespace_is_shown_with_its_positions_in_the_whole_line():
    overview = overview_of(sight(claim("a", namespace="other"), claim("b")), NAMESPACE, NOW)

    assert [(entry.job, entry.position) for entry in overview.line] == [("job/b", 2)]
    assert overview.slots.waiting == 2


def test_a_tenant_is_not_shown_its_own_share_as_the_whole_quota():
    overview = overview_of(sight(HOLDER, confined_to=NAMESPACE), None, NOW)

    assert (overview.slots, overview.positions_within) == (None, NAMESPACE)


@pytest.mark.parametrize(
    ("one", "expected"),
    [
        (running(), "━" * 12 + "─" * 4 + " 12m30s"),
        (running(expiresAt=iso(at(100))), "─" * 16 + " 0s"),
        (running(renewals=2), "2 renewals"),
        (running("job", "Renewing", "PoolFull"), "renewing: PoolFull"),
        (running("job", "HandingOver", "SuccessorReady", handover=STOP), "moves in 30s"),
    ],
)
def test_a_running_job_shows_its_nodes_life(one, expected):
    assert expected in drawn(render(overview_of(sight(one), None, NOW), Canvas(200)))


@pytest.mark.parametrize("phase", sorted(set(Phase) - {Phase.RELEASED}))
def test_an_unknown_reason_and_hostile_text_are_shown_as_text_in_every_phase(phase):
    one = claim("job", phase, "FromTheFuture", message=HOSTILE, asked=HOSTILE)

    shown = drawn(render(overview_of(sight(one), None, NOW), Canvas(200)))

    assert "[bold red]:boom:[/]" in shown
    assert "\nforged" not in shown
    assert shown.replace("\n", "").isprintable()


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.integers(60, 160),
    st.integers(16, 60),
    st.lists(st.integers(0, 30), min_size=3, max_size=3),
    st.integers(1, 250),
)
def test_the_view_fits_the_terminal(width, height, counts, length):
    builders = (claim, running, lambda name, **more: claim(name, "Rejected", "New", **more))
    claims = [
        build(f"{kind}-{n}-{'x' * length}", asked="語" * length, message="word " * length)
        for kind, (build, count) in enumerate(zip(builders, counts, strict=True))
        for n in range(count)
    ]

    lines = drawn(render(overview_of(sight(*claims), None, NOW), Canvas(width, height)), width).splitlines()

    assert len(lines) <= height
    assert max(map(cell_len, lines)) <= width


@pytest.mark.parametrize(("seconds", "shown"), [(-5, "0s"), (61, "1m1s"), (3725, "1h2m"), (93_725, "1d2h")])
def test_durations_keep_two_units(seconds, shown):
    assert roughly(seconds) == shown
