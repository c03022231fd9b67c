"""The line's order, and how the overview is sorted and drawn."""

import io
import json
from dataclasses import replace

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.console import Console

from admission.api.claim import StallReason
from admission.api.core import Node
from admission.api.phases import Phase
from admission.cli.common.overview.render import Canvas, render
from admission.cli.common.overview.report import ending_within, overview_of
from admission.cli.demo.view import DemoView
from admission.cli.options import Format
from admission.cli.status import follow
from admission.cli.terminal import roughly
from tests.support.builders import CHECK, NAMESPACE, OVERFLOW, at, condition, iso
from tests.support.cli_objects import (
    ADMITTED,
    DEACTIVATED,
    HOSTILE,
    INDEFINITE,
    RESERVED,
    TEN_WAITS,
    awaiting_placement,
    capacity,
    case,
    claim,
    degraded,
    drawn,
    issue,
    nodes,
    others_request,
    pending_pod,
    preempted,
    running,
    sight,
    stalled,
    with_request,
)

NOW = at(250)
HOLDER = claim("holder", "Provisioning", "WaitingForCapacity", capacity=capacity(granted="r"))
STOP = {"reason": "NodesEnding", "method": "Pause", "stopAt": iso(at(280))}

IN_LINE = {"conditions": [condition("InLine", reason="WaitingForSlot")]}
SPARE = running("b", capacity=with_request(nodes(spares=1), cause="CapacityLost"), **IN_LINE)
GROWTH = running(
    "b", "Ready", "Growing", capacity=with_request(nodes(), cause="Growing"), growing=True, **IN_LINE
)

LINES = {
    "a spare is new demand": (sight(claim("a"), SPARE), ["a", "b"]),
    "growth is new demand": (sight(claim("a"), GROWTH), ["a", "b"]),
    "hardware has no positions": (sight(claim("a", "Waiting", "WaitingForHardware")), []),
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
        sight(
            claim("a"),
            running("b", "HandingOver", "NodesEnding", successor=capacity(), handover=STOP, **IN_LINE),
        ),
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
        (running(), "12m30s  does not renew"),
        (running(renewsAt=iso(at(550))), "12m30s  renews in 5m"),
        (running(expiresAt=iso(at(310))), "1m  maintenance"),
        (degraded(lostNodes=2), "lost 2 nodes"),
        (stalled("PodStuck"), "12m30s  not training for 2m30s"),
        (SPARE, "1 slot, spare"),
        (running(nodeIssues=[issue("NotReady")]), "\n    Node node-a is not Ready."),
        (running(warnings=["Mind this."]), "\n    Mind this."),
        (running("job", "Renewing", "PoolFull"), "renewing: PoolFull"),
        (running("job", "HandingOver", "SuccessorReady", handover=STOP), "moves in 30s"),
    ],
)
def test_a_running_job_shows_its_nodes_life(one, expected):
    assert expected in drawn(render(overview_of(sight(one), None, NOW), Canvas(200)))


def shown(seen, **canvas):
    """Each line, with single spaces."""
    view = render(overview_of(seen, NAMESPACE, NOW), Canvas(80, bars=False, sweeps=True, **canvas))
    return [" ".join(line.split()) for line in drawn(view, 80).splitlines()]


def test_an_unschedulable_pod_is_named_with_the_schedulers_reason():
    pods = [pending_pod(f"job-{n}") for n in range(7)]
    seen = case(
        RESERVED,
        ADMITTED,
        claims=[stalled("PodUnscheduled", "Pod job-0: no node.")],
        seen={"pending_pods": pods},
    ).visible

    (entry,) = overview_of(seen, None, NOW).to_json()["heldUp"]

    assert entry["pendingPods"][0] == {
        "name": "job-0",
        "reason": "Unschedulable",
        "message": "0/3 nodes are available",
    }
    assert (len(entry["pendingPods"]), entry["pendingPodCount"]) == (5, 7)
    assert "12m30s unschedulable for 2m30s Pod job-0: no node." in " ".join(shown(seen))


@pytest.mark.parametrize("reason", StallReason)
def test_a_job_that_does_not_train_is_listed_once_and_not_as_running(reason):
    seen = sight(stalled(reason))

    overview = overview_of(seen, None, NOW)

    assert (overview.running, len(overview.entries())) == ([], 1)
    assert not any("Running" in line for line in shown(seen))


@pytest.mark.parametrize(
    ("where", "by"), [(NAMESPACE, "job/job"), ("other", "job/job in namespace other"), (None, None)]
)
def test_a_preempted_job_stays_and_its_preemptor_is_named_if_it_can_be_seen(where, by):
    seen, rival = sight(preempted("victim")), case().workload
    if where:
        rival.metadata.namespace, seen.workloads["rival"] = where, rival

    (entry,) = overview_of(seen, NAMESPACE, NOW).held_up

    assert (entry.job, entry.preempted_by) == ("job/victim", by)
    assert "job/victim Preempted" in shown(seen)
    assert (f"preempted by {by}." if by else "UID: rival") in " ".join(shown(seen))


def test_an_evicted_job_that_was_deactivated_is_left_out():
    assert overview_of(case(claims=[preempted()], spec={"active": False}).visible, None, NOW).entries() == []


@pytest.mark.parametrize(
    ("lease", "stale"),
    [
        (None, False),
        ({"spec": {"holderIdentity": "one", "renewTime": iso(at(190))}}, False),
        ({"spec": {"holderIdentity": "one", "renewTime": iso(at(189))}}, True),
        ({"spec": {"holderIdentity": "", "renewTime": iso(NOW)}}, True),
    ],
)
def test_a_silent_controller_is_the_first_line(lease, stale):
    assert shown(replace(sight(running()), lease=lease))[0].startswith("flexkeeper is not running") is stale


def test_the_demo_counts_the_requests_that_are_queued():
    come = claim("come", "Provisioning", "WaitingForNodes", capacity=nodes())
    renewing = running("b", "Renewing", "WaitingForCapacity", successor=capacity(granted="s"))
    console = Console(file=io.StringIO())

    DemoView(console).update(
        overview_of(sight(HOLDER, come, claim("c", "Provisioning", capacity=nodes()), renewing), None, NOW)
    )

    assert "2 in Google's queue, 1 running" in console.file.getvalue()


REJECTED = claim("job", "Rejected", "PoolTooSmall")
HELD_UP = {
    "WaitingForPlacement": awaiting_placement(),
    "CreateFailed": case(RESERVED, checks={CHECK: "Pending Cannot create the job's CapacityClaim: denied"}),
    "ExceedsQuota": case(RESERVED, claims=[claim("job", "Waiting", "ExceedsQuota")]),
    "PoolTooSmall": case(*DEACTIVATED, claims=[REJECTED]),
}


@pytest.mark.parametrize("reason", HELD_UP)
def test_what_is_held_up(reason):
    overview = overview_of(HELD_UP[reason].visible, None, NOW)

    assert [(entry.job, entry.reason) for entry in overview.held_up] == [("job/job", reason)]
    assert overview.running == overview.line == []


def test_a_rejected_job_that_kueue_has_requeued_is_held_up_no_longer():
    assert overview_of(case(condition("Requeued"), claims=[REJECTED]).visible, None, NOW).held_up == []


def test_waiting_jobs_share_one_line_of_estimate():
    waiting = claim(
        "a", "Provisioning", "WaitingForCapacity", capacity=capacity(granted="r"), message=INDEFINITE
    )
    seen = replace(sight(waiting, claim("b")), history=TEN_WAITS)

    overview = overview_of(seen, None, NOW)

    assert overview.provisioning[0].estimate == overview.line[0].estimate == overview.estimates[0]
    assert shown(seen).count("l4, 1 pod: median 6m, 9 in 10 within 10m (10 waits)") == 1
    assert "job/a Google says indefinite" in shown(seen)


def trial(*conditions, **request):
    theirs = others_request(**request)
    node = Node("node", {"autoscaling.gke.io/provisioning-request": theirs.node_label}, ends_at=at(850))
    return case(*conditions, seen={"requests": [theirs], "nodes": [node]}).visible


@pytest.mark.parametrize(
    ("seen", "expected"),
    [
        (
            trial(RESERVED, Accepted=1),
            [
                "Slots 1 of 100 in use (1 by others), 0 jobs in line",
                "job/job 1 l4 pod 4m10s not flexkeeper's",
            ],
        ),
        (
            trial(RESERVED, ADMITTED, Provisioned=9),
            ["Running (1) ASKED FOR NODES' LIFE LEFT", "job/job 1 l4 pod 10m not flexkeeper's"],
        ),
        (
            trial(RESERVED, Failed=70, message=OVERFLOW),
            [
                "Google last refused a request for this quota 3m ago.",
                "job/job 1 l4 pod 3m ResizeQuotaExceeded",
            ],
        ),
        (
            trial(condition("Finished"), Provisioned=9),
            ["No job in namespace team holds or waits for capacity."],
        ),
    ],
    ids=["waiting", "running", "refused", "finished"],
)
def test_the_built_in_checks_jobs_are_shown(seen, expected):
    assert set(expected) <= set(shown(seen))


def test_ending_within_keeps_only_running_jobs_that_end_by_then():
    ours = sight(
        running("late"), running("soon", expiresAt=iso(at(850))), running("never", expiresAt=None), claim("a")
    )
    theirs = trial(RESERVED, ADMITTED, Provisioned=9)
    overview = overview_of(replace(ours, requests=theirs.requests, nodes=theirs.nodes), None, NOW)

    tonight, sooner = ending_within(overview, 600), ending_within(overview, 599)

    assert ([entry.claim for entry in tonight.running], len(tonight.others), tonight.line) == (
        ["soon"],
        1,
        [],
    )
    assert "has nodes that end within 9m59s" in drawn(render(sooner, Canvas(80)))


@pytest.mark.parametrize(
    ("phase", "reason"), [("Provisioning", "WaitingForCapacity"), ("Waiting", "WaitingForSlot")]
)
def test_ending_within_lists_a_stopped_job_whose_other_nodes_end(phase, reason):
    stopped = claim("job", phase, reason, capacity=with_request(nodes(), cause="CapacityLost"), resuming=True)
    overview = overview_of(sight(stopped), None, NOW)

    assert "its nodes end in 12m30s" in drawn(render(ending_within(overview, 750), Canvas(200)))
    assert ending_within(overview, 749).entries() == []


def test_a_sweep_takes_one_row_and_what_differs_keeps_its_own():
    waiting = [claim(f"sweep-lr{n}", asked="8 l4") for n in range(10, 20)]
    started = [running(f"sweep-lr{n}", asked="8 l4", expiresAt=iso(at(310 + 60 * n))) for n in range(5)]
    odd = [claim("sweep-big", asked="64 l4"), *(claim(f"eval-{n}", asked="8 l4") for n in range(4))]
    for one in started:
        one.status.capacity.requests[0].ends_at = one.status.expires_at

    rows = [line for line in shown(sight(*waiting, *odd, *started)) if "job/" in line]

    assert rows == [
        "job/sweep-lr* (5) 8 l4 1m to 5m does not renew",
        "1 job/sweep-lr* (10) 8 l4 1 slot each",
        "11 job/sweep-big 64 l4 1 slot",
        *(f"{12 + n} job/eval-{n} 8 l4 1 slot" for n in range(4)),
    ]


def test_eighty_columns_lose_nothing_of_an_ordinary_job():
    week = {
        "asked": "16 nvidia-h100-80gb for 7d",
        "expiresAt": iso(at(600_000)),
        "renewsAt": iso(at(340_000)),
    }
    refused = claim("job", "Rejected", "PoolTooSmall", message="word " * 40 + "end.")
    view = render(overview_of(sight(running("llama-70b-sft", **week), refused), NAMESPACE, NOW), Canvas(80))

    output = drawn(view, 80)

    assert "…" not in output
    assert "6d22h  renews in 3d22h" in output
    assert "end." in output


@pytest.mark.parametrize("phase", sorted(set(Phase) - {Phase.RELEASED}))
def test_an_unknown_reason_and_hostile_text_are_shown_as_text_in_every_phase(phase):
    one = claim("job", phase, "FromTheFuture", message=HOSTILE, asked=HOSTILE)

    output = drawn(render(overview_of(sight(one), None, NOW), Canvas(200)))

    assert "[bold red]:boom:[/]" in output
    assert "\nforged" not in output
    assert output.replace("\n", "").isprintable()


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

    overview = overview_of(replace(sight(*claims), history=TEN_WAITS), None, NOW)
    lines = drawn(render(overview, Canvas(width, height, sweeps=length % 2 == 0)), width).splitlines()

    assert len(lines) <= height
    assert max(map(cell_len, lines)) <= width


@pytest.mark.parametrize(("seconds", "shown"), [(-5, "0s"), (61, "1m1s"), (3725, "1h2m"), (93_725, "1d2h")])
def test_durations_keep_two_units(seconds, shown):
    assert roughly(seconds) == shown


@pytest.mark.parametrize(
    ("output", "documents"),
    [(Format.YAML, yaml.safe_load_all), (Format.JSON, lambda text: map(json.loads, text.splitlines()))],
)
async def test_a_watch_gives_programs_one_document_for_each_change(monkeypatch, capsys, output, documents):
    overviews = [
        overview_of(sight(each), None, at(seconds))
        for each, seconds in ((claim(message=HOSTILE), 1), (claim(message=HOSTILE), 2), (running(), 3))
    ]

    async def readings(*_):
        for overview in overviews:
            yield overview, ""

    monkeypatch.setattr(follow, "_readings", readings)
    await follow.follow(None, follow.Query(False, None, True, output), Console(force_terminal=True))

    assert list(documents(capsys.readouterr().out)) == [overviews[0].to_json(), overviews[2].to_json()]
