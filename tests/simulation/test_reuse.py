"""Passing nodes on, by the real rules in simulated time."""

import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from admission.accounting.usage import usage_at
from admission.api import names
from admission.api.policy import PolicySpec
from admission.api.times import after
from admission.cli.main import app
from admission.lifecycle import actions
from admission.simulation.agenda import DAY, HOUR
from admission.simulation.job import Bug
from admission.simulation.pools import Pool
from admission.simulation.scenario import JobSpec, Kind, Scenario, Sickness
from admission.simulation.world import World

DURATION = names.PARAMETER_PREFIX + names.RUN_DURATION_PARAMETER
WAIT = 5 * HOUR
# It leaves nodes that have days to go.
FIRST = JobSpec(2, renew=False, namespace="team", run_seconds=HOUR)
NEXT = replace(FIRST, annotations={DURATION: str(2 * HOUR)})


def world_with(*, quota=2, policy=None, **jobs):
    spec = PolicySpec.read({"nodeReuse": "SameNamespace"} | (policy or {}))
    pools = (Pool(), *(Pool(f"tpu-{n}", slice_hosts=2) for n in range(4)))
    scenario = Scenario(spec, waits=lambda _: lambda *_: WAIT, fault_rate=0, kueue_nodes=quota, pools=pools)
    world = World(scenario, "")
    world.timelines = {name: world.submit(job, name) for name, job in jobs.items()}
    return world


def claim_of(world, job):
    (claim,) = world.cluster.claims[job].values()
    return claim.status


def durations_asked(world):
    asked = []

    def note(_, old, new):
        if old is None:
            asked.append(int(new.spec.parameters[names.RUN_DURATION_PARAMETER]))

    world.cluster.on_request.append(note)
    return asked


def reuses(world, job="next"):
    """Whether it starts as soon as the first has ended."""
    world.agenda.run(DAY)
    return world.timelines[job].started < WAIT + HOUR + 120


@pytest.mark.parametrize(
    ("first", "following", "expected"),
    [
        (FIRST, NEXT, True),
        (FIRST, replace(NEXT, nodes=1), True),
        (FIRST, replace(NEXT, kind=Kind.JOBSET), True),
        (FIRST, replace(FIRST, renew=True), True),
        (FIRST, replace(FIRST, limit_seconds=2 * HOUR), True),
        (replace(FIRST, nodes=1), NEXT, False),
        (FIRST, replace(NEXT, namespace="other"), False),
        (FIRST, FIRST, False),
        (FIRST, replace(NEXT, kind=Kind.JOBSET, slices=1), False),
        (replace(FIRST, kind=Kind.JOBSET, slices=1), replace(NEXT, kind=Kind.JOBSET, slices=1), True),
    ],
    ids=["like", "smaller", "JobSet", "renews", "limit", "larger", "namespace", "too long", "TPU", "slice"],
)
def test_only_a_job_that_fits_them_takes_the_nodes(first, following, expected):
    world = world_with(first=first, next=following)
    assert reuses(world) is expected
    assert len(world.timelines["next"].waits) == (0 if expected else 1)
    assert not world.machines.vms


def test_by_default_nothing_is_passed_on_or_lengthened():
    world = world_with(policy={"nodeReuse": "Never"}, first=NEXT, next=NEXT)
    asked = durations_asked(world)
    assert not reuses(world)
    assert asked == [2 * HOUR, 2 * HOUR]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda machines, node, now: machines.sicken(node, Sickness.XID),
        lambda machines, node, now: machines.drop_out(node, None),
        lambda machines, node, now: machines.edit(node, cordoned=True),
        lambda machines, node, now: machines.edit(node, taints=(names.SCALE_DOWN_TAINT,)),
        lambda machines, node, now: machines.announce_maintenance(node, after(now, HOUR)),
    ],
    ids=["sick", "not Ready", "cordoned", "being removed", "maintenance"],
)
def test_a_job_takes_only_the_good_nodes_and_none_if_they_are_too_few(spoil):
    for nodes in (1, 2):
        world = world_with(first=FIRST, next=replace(NEXT, nodes=nodes))
        world.agenda.run(DAY, done=lambda world=world: world.jobs["first"].job.outcome)
        bad, good = world.machines.vms
        spoil(world.machines, bad, world.agenda.now)
        world.agenda.run(world.agenda.seconds + 120)
        assert world.jobs["next"].job.pods.node_of(0) == (good if nodes == 1 else None)


def test_a_node_on_which_a_job_failed_first_is_not_passed_on():
    world = world_with(first=replace(FIRST, retries=0), next=NEXT)
    world.jobs["first"].job.set_bug(Bug(600, rank=0))
    assert not reuses(world)


def test_a_stuck_pod_delays_the_next_jobs_request_only_for_its_grace():
    world = world_with(first=FIRST, next=NEXT)
    world.jobs["first"].job.pods.hindrances.overstay_seconds = HOUR
    assert not reuses(world)
    assert world.timelines["next"].waits[0].start < WAIT + HOUR + 60


def test_a_waiting_request_is_cancelled_and_the_first_in_kueues_order_is_served():
    world = world_with(quota=None, first=FIRST)
    world.agenda.run(WAIT)
    low, high = world.submit(NEXT, "low"), world.submit(replace(NEXT, priority=1, run_seconds=None), "high")
    world.agenda.run(WAIT + HOUR + 120)
    assert (low.started, bool(high.started)) == (None, True)
    assert (len(world.cluster.requests["low"]), len(world.cluster.requests["high"])) == (1, 0)


def test_a_preemptor_goes_before_a_job_that_already_waits():
    world = world_with(quota=4, victim=replace(FIRST, run_seconds=None))
    world.agenda.run(WAIT + HOUR)
    waiting = world.submit(replace(NEXT, priority=1), "waiting")
    world.agenda.run(WAIT + 2 * HOUR)
    urgent = world.submit(replace(NEXT, priority=2), "urgent")
    world.agenda.run(WAIT + 2 * HOUR + 120)
    assert (waiting.started, bool(urgent.started)) == (None, True)


@pytest.mark.parametrize("ending", ["deleted", "deactivated"])
def test_a_job_that_is_ended_by_hand_leaves_its_nodes_too(ending):
    world = world_with(first=replace(FIRST, run_seconds=None), next=NEXT)
    world.agenda.run(WAIT + HOUR)
    world.jobs["first"].job.end("Deleted") if ending == "deleted" else world.jobs["first"].set_active(False)
    assert reuses(world)


def test_a_request_lasts_for_the_like_jobs_behind_it_within_the_policys_cap():
    behind = {f"like-{n}": NEXT for n in range(4)} | {"unlike": replace(NEXT, nodes=1, priority=-1)}
    world = world_with(policy={"runDuration": {"maxSeconds": 7 * HOUR}}, first=NEXT, **behind)
    asked = durations_asked(world)
    world.agenda.run(DAY)
    assert asked[0] == 3 * 2 * HOUR + 2 * 300
    assert all(job.job.outcome == "Succeeded" for job in world.jobs.values())


def test_each_job_is_stopped_at_its_own_limit_with_notice():
    endless = replace(NEXT, run_seconds=None)
    world, told = world_with(first=endless, next=endless, last=endless), set()
    asked = durations_asked(world)
    world.api.on_write.append(lambda job, write, _: isinstance(write, actions.NotifyPod) and told.add(job))
    world.agenda.run(DAY)
    assert (len(asked), told) == (1, set(world.jobs))
    for name, job in world.jobs.items():
        assert (job.job.trained_seconds, claim_of(world, name).reason) == (2 * HOUR, "CapacityRevoked")


def test_usage_bills_each_second_of_a_node_to_one_job():
    world = world_with(first=FIRST, next=NEXT)
    assert reuses(world)
    for name, job in world.jobs.items():
        (used,) = usage_at(claim_of(world, name), job.workload, world.agenda.now).accelerator_seconds.values()
        assert (used.running, used.overlap, used.idle) == (16 * HOUR, 0, 0)


def test_a_taker_is_repaired_and_renewed_like_any_job():
    world = world_with(first=FIRST, next=JobSpec(2, namespace="team"))
    assert reuses(world)
    world.machines.fail(next(iter(world.machines.vms)))
    world.agenda.run(9 * DAY)
    status = claim_of(world, "next")
    assert [wait.nodes for wait in world.timelines["next"].waits][:2] == [1, 2]
    assert (status.repairs, bool(status.renewals), bool(status.training_since)) == (1, True, True)


@pytest.mark.parametrize("seconds", [-1, 1, 29, 31])
def test_a_restart_at_any_point_gives_no_node_to_two_jobs(seconds):
    world = world_with(quota=None, first=FIRST)
    world.agenda.run(WAIT)
    for name in ("one", "two"):
        world.submit(replace(NEXT, run_seconds=None), name)
    world.agenda.run(WAIT + HOUR + seconds)
    world.controller.stop()
    world.controller.start()
    world.agenda.run(WAIT + HOUR + 900)
    takers = [name for name in ("one", "two") if claim_of(world, name).capacity.began_at]
    # A leader offers only what it saw released, and what nobody takes goes as it always does.
    assert takers == ([] if 0 < seconds < 30 else ["one"])
    assert len(world.machines.vms) == 2 * len(takers)


def test_replay_plays_jobs_in_a_row_with_and_without_reuse(tmp_path):
    (trace := tmp_path / "waits.csv").write_text(f"offset_seconds,wait_seconds\n0,{HOUR}\n")
    words = ["replay", "--nodes=2", "--days=1", "--runs=1", "--fault-rate=0", f"--waits={trace}", "--jobs=3"]
    never, reused = json.loads(CliRunner().invoke(app, [*words, "-ojson"]).stdout)["inARow"]
    assert [(round(row["meanSeconds"] / HOUR), row["requests"]) for row in (never, reused)] == [
        (5, 3),
        (3, 1),
    ]
    assert reused["wastedBill"] < never["wastedBill"]
    assert "SameNamespace 3.0 h" in " ".join(CliRunner().invoke(app, words).stdout.split())


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--job-seconds=600"], "needs --jobs"),
        (["--jobs=30", "--days=1"], "Raise --days"),
        (["--jobs=100", "--runs=100", "--days=7"], "Lower --runs"),
    ],
)
def test_replay_refuses_rows_that_it_cannot_play(options, said):
    result = CliRunner().invoke(app, ["replay", "--nodes=2", *options])
    assert said in f"{result.stderr}{result.exception}"
