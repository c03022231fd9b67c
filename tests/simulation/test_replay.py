"""The real rules in simulated time, on waits and faults whose outcome can be worked out by hand."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import pytest
import yaml

from admission.api.policy import PolicySpec
from admission.api.quota import QuotaSpec
from admission.simulation import baselines
from admission.simulation.agenda import DAY, HOUR
from admission.simulation.scenario import Fault, JobSpec, Scenario, Sickness, long_job
from admission.simulation.summary import Summary
from admission.simulation.timeline import Activity
from admission.simulation.world import World, with_flexkeeper

RESTART, GRACE, TERMINATION, SCALE_DOWN = 900, 300, 30, 600
FAULT_AT = DAY + RESTART + 1200
"""Twenty minutes after a checkpoint."""


@dataclass(frozen=True)
class OneFault(Scenario):
    at: int = FAULT_AT
    sickness: Sickness | None = None

    def faults(self, nodes, seed):
        return iter([Fault(self.at, 0, self.sickness)] if seed == "seed/0" else [])


def after_the_start(seconds):
    return lambda seed: lambda at, nodes: seconds if at else 0


def scenario(wait=0, days=9, policy=None, kind=Scenario, **settings):
    settings = {"fault_rate": 0, "waits": after_the_start(wait)} | settings
    return kind(policy=PolicySpec.read(policy or {}), days=days, **settings)


def run(*arguments, spares=0, strategy=with_flexkeeper, **settings):
    return strategy(JobSpec(2, spare_nodes=spares), scenario(*arguments, **settings), "seed")


def not_training(timeline):
    return [timeline.seconds(each) for each in (Activity.STOPPED, Activity.RESTARTING, Activity.LOST)]


def test_a_renewal_in_time_costs_a_restart_and_a_short_overlap():
    timeline = run(2 * DAY)
    assert [wait.start for wait in timeline.waits] == [0, 4 * DAY]
    assert timeline.renewals == [(6 * DAY + GRACE + TERMINATION, False)]
    assert not_training(timeline) == [TERMINATION, 2 * RESTART, 0]
    assert timeline.goodput == pytest.approx(1 - (TERMINATION + 2 * RESTART) / (9 * DAY))
    overlap = GRACE + TERMINATION + SCALE_DOWN
    assert timeline.wasted_node_seconds == 2 * (overlap + TERMINATION + 2 * RESTART)


def test_a_short_lead_time_makes_it_late():
    timeline = run(5 * HOUR, policy={"recycling": {"leadTimeSeconds": HOUR}})
    assert [renewal.late for renewal in timeline.renewals] == [True]
    assert not_training(timeline) == [4 * HOUR + 60 + TERMINATION, 2 * RESTART, 0]


@pytest.mark.parametrize(("spares", "stopped"), [(0, HOUR // 2), (1, 60)])
def test_a_fault_loses_unsaved_work_and_waits_for_one_node_unless_there_is_a_spare(spares, stopped):
    timeline = run(HOUR // 2, days=3, kind=OneFault, spares=spares)
    assert [wait.nodes for wait in timeline.waits] == [2 + spares, 1]
    assert not_training(timeline) == [pytest.approx(stopped, abs=60), 2 * RESTART, 1200]


@pytest.mark.parametrize("spares", [0, 1])
def test_announced_maintenance_loses_no_work(spares):
    timeline = run(HOUR, spares=spares, maintenance_rate=200)
    stops = [span.end - span.start for span in timeline.spans if span.activity is Activity.STOPPED]
    assert len(stops) > len(timeline.renewals)
    assert set(stops) == {TERMINATION}
    assert timeline.seconds(Activity.LOST) == 0


def test_a_job_that_the_policy_gives_up_on_is_reported():
    timeline = run(policy={"recycling": {"maxRenewals": 0}}, days=14)
    assert "reached the end of their run duration" in timeline.rejection
    assert timeline.goodput == pytest.approx(0.5, abs=0.001)


@pytest.mark.parametrize("strategy", [with_flexkeeper, baselines.resubmitted, baselines.unattended])
def test_a_job_that_never_gets_nodes_has_no_goodput_and_no_bill(strategy):
    summary = Summary.of([run(waits=lambda seed: lambda at, nodes: 15 * DAY, days=20, strategy=strategy)])
    assert (summary.goodput, summary.stopped, summary.wasted_bill) == (0, 1, None)


@pytest.mark.parametrize(
    ("strategy", "expected"),
    [
        (baselines.unattended, [9 * DAY - FAULT_AT, RESTART, 1200]),
        (baselines.resubmitted, [10 * HOUR, 3 * RESTART, 1200]),
        (baselines.limit, [0, 3 * RESTART, 1200]),
    ],
)
def test_the_baselines(strategy, expected):
    assert not_training(run(5 * HOUR, kind=OneFault, strategy=strategy)) == expected


@pytest.mark.parametrize("handover", ["Pause", "Requeue"])
@pytest.mark.parametrize("spares", [0, 1])
def test_under_many_faults_the_job_is_always_mended_and_all_its_time_is_accounted_for(handover, spares):
    timeline = run(
        HOUR, policy={"recycling": {"handover": handover}}, spares=spares, fault_rate=400, ready_share=0
    )
    assert timeline.rejection is None
    assert len(timeline.faults) > 4
    assert timeline.seconds(Activity.STOPPED) <= len(timeline.faults) * (HOUR + 180)
    assert sum(map(timeline.seconds, Activity)) == 9 * DAY


@pytest.mark.parametrize("sickness", Sickness)
def test_a_sick_node_alone_is_replaced(sickness):
    sick = scenario(HOUR // 2, days=3, kind=OneFault, sickness=sickness)
    timeline = with_flexkeeper(long_job(4), sick, "seed")
    assert [wait.nodes for wait in timeline.waits] == [4, 1]
    assert HOUR // 2 <= timeline.seconds(Activity.STOPPED) <= HOUR // 2 + 600
    assert timeline.seconds(Activity.LOST) == 1200


@pytest.mark.parametrize(
    ("strategy", "settings"),
    [
        (with_flexkeeper, {"policy": {"repair": {"unhealthy": {"action": "Warn"}}}}),
        (baselines.unattended, {}),
    ],
)
def test_a_job_that_stays_on_a_sick_node_fails_for_good_and_is_billed_no_more(strategy, settings):
    timeline = strategy(long_job(4), scenario(kind=OneFault, sickness=Sickness.XID, **settings), "seed")
    assert timeline.failed
    assert timeline.seconds(Activity.TRAINING) == DAY
    assert FAULT_AT + HOUR < timeline.billed_node_seconds / 4 < FAULT_AT + 4 * HOUR


def test_the_shares_decide_how_faults_show_and_not_when_they_come():
    usual, plain = (
        list(islice(each.faults(8, "seed"), 3000)) for each in (Scenario(), Scenario(ready_share=0))
    )
    ready = [fault.sickness for fault in usual if fault.sickness]
    assert [fault._replace(sickness=None) for fault in usual] == plain
    assert len(ready) / len(usual) == pytest.approx(0.85, abs=0.03)
    assert ready.count(Sickness.SILENT) / len(ready) == pytest.approx(1 / 3, abs=0.03)


def test_the_replayed_job_has_the_retries_of_the_example():
    example = Path(__file__).parents[2] / "manifests/examples/month-long-job.yaml"
    (jobset,) = (each for each in yaml.safe_load_all(example.read_text()) if each["kind"] == "JobSet")
    assert long_job(8).retries == jobset["spec"]["failurePolicy"]["maxRestarts"]


def test_jobs_share_the_real_allocator():
    world = World(scenario(HOUR, quota=QuotaSpec(limit=1)), "seed")
    world.agenda.run(1)
    timelines = [world.submit(JobSpec(1)) for _ in range(3)]
    world.agenda.run(DAY)
    assert [timeline.started // HOUR for timeline in timelines] == [1, 2, 3]
