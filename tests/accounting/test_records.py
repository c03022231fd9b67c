"""The real recorder in virtual time, and what `flexkeeper usage` makes of its records.

The tests play the claims' reconciler. Each job has two nodes of eight GPUs, at 1 USD for a GPU-second.
"""

import asyncio
import io
import json
import random

import pytest
from rich.console import Console

from admission.accounting.retention import cutoffs
from admission.accounting.usage import passed_on, usage_at, usage_to_save
from admission.api.claim import CapacityClaim, ClaimStatus, StallCause
from admission.api.record import KEPT_DAYS, MAX_NODES, MAX_PERIODS, UsageRecord
from admission.api.usage import Prices
from admission.api.workload import Workload
from admission.cli.common.job.details import Target
from admission.cli.usage.gather import Records, up_to_date
from admission.cli.usage.render import render
from admission.cli.usage.report import stories_of, totals_of
from admission.cli.usage.window import Window, window_of
from admission.controller import records
from admission.controller.caches import Caches
from admission.errors import UserError
from admission.kube.client import ApiError
from admission.kube.resources import CAPACITY_CLAIMS, PODS, USAGE_RECORDS, WORKLOADS
from tests.support import builders
from tests.support.builders import H100, at, condition, iso
from tests.support.claims import as_written, running, stalled, training, waiting
from tests.support.cli_objects import HOSTILE
from tests.support.memory_api import Fault
from tests.support.simulation import Simulation

HOUR, DAY = 3600, 86400
PRICES = Prices(per_accelerator_hour={H100: HOUR})
NODES = running(1000 * DAY)
FINISHED = {"phase": "Released", "conditions": [condition("Ready", "False", "Finished")]}


class Recorded(Simulation):
    def __init__(self):
        super().__init__()
        self.store.observers.clear()
        self.run(0)

    @property
    def elapsed(self):
        return int((self.now - at(0)).total_seconds())

    @property
    def stored(self):
        return self.store.all(USAGE_RECORDS)

    def claim(self, name="train", namespace="team"):
        return CapacityClaim.read(self.store.get(CAPACITY_CLAIMS, name, namespace))

    def save(self, raw, name="train", namespace="team", *, job=None, usage=None):
        old = self.store.get(CAPACITY_CLAIMS, name, namespace)
        recorded, status = (
            ClaimStatus.read(old["status"] if old else {}),
            ClaimStatus.read(as_written(raw) | {"usage": usage}),
        )
        workload = Workload.read({"metadata": {"name": name}})
        status.usage = usage_to_save(recorded, status, workload, PRICES, self.now)
        if old:
            self.store._put(CAPACITY_CLAIMS, old, old | {"status": status.to_json()})
            return
        uid = self.store.create(WORKLOADS, builders.workload(name, namespace=namespace))["metadata"]["uid"]
        owner = {"apiVersion": "batch/v1", "kind": "Job", "name": job or name, "uid": job or name}
        spec = {
            "workload": owner | {"uid": uid},
            "admissionCheck": "flex",
            "job": owner,
            "arrival": self.store.version,
        }
        metadata = {"name": name, "namespace": namespace}
        self.store.create(CAPACITY_CLAIMS, {"metadata": metadata, "spec": spec, "status": status.to_json()})

    def train(self, *args, **options):
        self.save(NODES | training(self.elapsed, self.elapsed), *args, **options)

    def place(self, *nodes):
        for pod in self.store.all(PODS):
            self.store.delete(PODS, pod["metadata"]["name"], "team")
        labels = {"flexkeeper.dev/workload-uid": self.claim().spec.workload.uid}
        for node in nodes:
            metadata = {"name": node, "namespace": "team", "labels": labels}
            self.store.create(PODS, {"metadata": metadata, "spec": {"nodeName": node}})
        self.run(0.01)

    def delete(self, name="train", namespace="team"):
        self.store.delete(CAPACITY_CLAIMS, name, namespace)
        self.store.delete(WORKLOADS, name, namespace)

    def found(self):
        claims = map(CapacityClaim.read, self.store.all(CAPACITY_CLAIMS))
        return Records(up_to_date(map(UsageRecord.read, self.stored), claims, self.now))

    def totals(self, since=0, until=None):
        report = totals_of(self.found(), None, Window(at(since), at(until or self.elapsed)), self.now)
        return {row.namespace: row for row in report.namespaces}

    def story(self, since=0):
        return stories_of(self.found(), Target("job", "train"), "team", Window(at(since), at(self.elapsed)))

    async def _lead(self, client):
        caches = Caches(client)
        async with asyncio.TaskGroup() as group:
            group.create_task(caches.run())
            await caches.wait_until_synced()
            await records.UsageRecorder(client, caches).run()


@pytest.fixture
def sim():
    with Recorded() as simulation:
        yield simulation


def as_text(report):
    console = Console(file=io.StringIO(), width=1000, markup=False, emoji=False)
    console.print(render(report))
    return "\n".join(" ".join(line.split()) for line in console.file.getvalue().splitlines())


def test_a_deleted_jobs_story_has_its_nodes_stops_causes_hours_and_cost(sim):
    sim.save(waiting())
    sim.run(HOUR)
    sim.place("a", "b")
    sim.train()
    sim.run(6 * HOUR)
    issue = {"node": "b", "cause": "NodeGone", "since": iso(sim.now), "deadline": iso(sim.now)}
    sim.save(
        NODES | stalled(7 * HOUR, "Repair", reason="NodeLost", message=HOSTILE) | {"nodeIssues": [issue]}
    )
    sim.run(2 * HOUR)
    sim.place("a", "c")
    sim.train()
    sim.run(2 * HOUR)
    sim.delete()
    sim.run(DAY)

    (job,) = sim.story().jobs
    assert (job.waiting_seconds, job.lost_seconds, job.goodput) == (HOUR, {"Repair": 2 * HOUR}, 0.8)
    assert (job.hours, job.wasted_hours, job.cost["USD"].wasted) == (160, 32, 32 * HOUR)
    assert [(node.name, node.since, node.until, node.cause) for node in job.nodes] == [
        ("a", at(HOUR), at(11 * HOUR), None),
        ("b", at(HOUR), at(7 * HOUR), "NodeGone"),
        ("c", at(9 * HOUR), at(11 * HOUR), None),
    ]
    assert sim.story(since=8 * HOUR).jobs[0].goodput == pytest.approx(2 / 3, abs=1e-4)
    text = as_text(sim.story())
    assert f"{iso(at(7 * HOUR))} 2h 16 lost to repair (NodeLost): [bold red]:boom:" in text
    assert text.replace("\n", "").isprintable()
    assert "team 1 160.00 32.00 576,000.00 USD 115,200.00 USD 80.0%" in as_text(
        totals_of(sim.found(), "team", Window(at(0), sim.now), sim.now)
    )
    assert "used nothing" in as_text(sim.story(since=12 * HOUR))
    with pytest.raises(UserError, match="no record of job/other in namespace team"):
        stories_of(sim.found(), Target("job", "other"), "team", Window(at(0), sim.now))


def test_a_waiting_job_costs_no_write_a_short_one_costs_one_and_time_or_a_restart_none(sim):
    for name in ("waits", "short", "long"):
        sim.save(waiting(), name)
    sim.run(1)
    sim.train("short")
    sim.train("long")
    sim.run(20)
    sim.save(FINISHED, "short")
    for _ in range(3):
        sim.run(DAY)
        sim.save(NODES | training(1, 1) | {"message": str(sim.now)}, "long")
        sim.restart()
    sim.run(1)
    sim.delete("short")
    sim.delete("waits")
    sim.run(DAY)

    assert sorted((verb, name) for verb, _, name in sim.network.writes) == [
        ("create", "long"),
        ("create", "short"),
    ]
    assert sim.totals()["team"].running_seconds == sim.elapsed - 1 + 20


def test_in_a_rush_the_oldest_are_saved_early(sim, monkeypatch):
    monkeypatch.setattr(records, "MOST_JOBS_UNSAVED", 3)
    for number in range(5):
        sim.train(f"job-{number}")
    sim.run(1)
    assert [name for _, _, name in sim.network.writes] == ["job-0", "job-1"]


def test_a_stop_in_an_outage_is_told_at_its_own_time(sim):
    sim.train()
    sim.run(DAY)
    sim.stop()
    sim.run(HOUR)
    sim.restart()
    sim.save(NODES | stalled(DAY, "Crashes"))
    sim.run(HOUR)
    assert [(period.until, period.goodput) for period in sim.story().jobs[0].periods] == [
        (at(DAY), 1),
        (at(DAY + 2 * HOUR), 0),
    ]


@pytest.mark.parametrize(("nodes_end", "counted"), [(7 * DAY, 2 * DAY), (DAY + HOUR, DAY + HOUR)])
def test_a_job_deleted_in_an_outage_counts_until_its_end_or_that_of_its_nodes(sim, nodes_end, counted):
    sim.save(running(nodes_end))
    sim.run(DAY)
    sim.stop()
    sim.delete()
    sim.run(DAY)
    sim.restart()
    sim.run(DAY)
    (job,) = sim.story().jobs
    assert (job.running_seconds, job.end_estimated) == (counted, True)


def test_an_elastic_job_has_one_story_and_a_claim_that_is_made_again_goes_on_with_it(sim):
    sim.train()
    sim.run(HOUR)
    sim.store.delete(CAPACITY_CLAIMS, "train", "team")
    sim.store.delete(WORKLOADS, "train", "team")
    sim.train()
    sim.run(HOUR)
    sim.save(NODES | training(HOUR), "larger", job="train", usage=passed_on(sim.claim(), sim.now))
    sim.save(FINISHED)
    sim.run(HOUR)
    sim.delete()
    sim.run(2 * HOUR)
    (job,) = sim.story().jobs
    assert (job.running_seconds, job.ended_at, len(sim.stored)) == (5 * HOUR, None, 1)


def test_a_refused_or_spoilt_record_is_made_good_from_the_claim(sim):
    sim.network.refusals[USAGE_RECORDS] = ApiError(403, "Forbidden", "no")
    sim.train()
    sim.run(3 * HOUR)
    assert len(sim.network.writes) <= 5
    sim.network.refusals.clear()
    sim.run(2 * HOUR)
    sim.store.patch(USAGE_RECORDS, "train", {"status": {"current": {"since": "soon"}}}, "team")
    sim.delete()
    sim.run(HOUR)
    assert sim.totals()["team"].running_seconds == 5 * HOUR


@pytest.mark.parametrize("seed", range(4))
def test_a_record_is_bounded_and_loses_no_second_through_crashes_and_failed_writes(sim, seed):
    chance = random.Random(seed)
    sim.train()
    for step in range(2 * MAX_PERIODS):
        sim.run(chance.choice([5, 100, 1000]))
        if step % 40 == 0:
            sim.place(*(f"node-{step}-{n}" for n in range(64)))
        stall = stalled(sim.elapsed, chance.choice(list(StallCause)), message="x" * 5000)
        sim.train() if step % 2 else sim.save(NODES | stall)
        if chance.random() < 0.1:
            sim.network.faults.append(chance.choice(list(Fault)))
    sim.network.faults.clear()
    sim.run(HOUR)
    truth = usage_at(sim.claim().status, None, sim.now)
    sim.delete()
    sim.run(5)

    (job,) = sim.story().jobs
    assert (job.running_seconds, job.lost_seconds) == (truth.running_seconds, truth.lost_seconds)
    assert (len(job.periods), len(job.nodes), job.nodes_left_out) == (MAX_PERIODS, MAX_NODES, True)
    assert len(json.dumps(sim.stored)) < 128 * 1024


@pytest.mark.parametrize("fault", [None, *Fault])
@pytest.mark.parametrize("write", [0, 1])
def test_records_that_make_room_stay_in_the_totals_once_and_all_go_with_age(sim, monkeypatch, fault, write):
    sim.train("only", "lab")
    for number in range(8):
        sim.train(f"job-{number}")
        sim.run(10 * HOUR)
        # A finished job's claim may stay for ever.
        sim.save(FINISHED, f"job-{number}") if number % 2 else sim.delete(f"job-{number}")
    sim.delete("only", "lab")
    sim.run(HOUR)
    before = sim.totals(), sim.totals(DAY, 2 * DAY)["team"].hours

    monkeypatch.setattr(records, "KEPT_IN_NAMESPACE", 3)
    sim.network.faults.extend([None] * write + [fault])
    for _ in range(3):
        sim.run(HOUR)
        assert (sim.totals(), sim.totals(DAY, 2 * DAY)["team"].hours) == before
    assert {raw["metadata"]["name"] for raw in sim.stored} == {
        "only",
        "earlier-jobs",
        "job-5",
        "job-6",
        "job-7",
    }
    assert (before[0]["team"].jobs, before[0]["team"].cost["USD"].spent) == (8, 16 * 80 * HOUR)

    monkeypatch.setattr(records, "SWEEP_SECONDS", 10 * DAY)
    sim.run((KEPT_DAYS + 21) * DAY)
    assert sim.stored == []


def test_the_fullest_namespaces_make_room_first():
    ends = {"busy": list(map(at, range(50))), "also": list(map(at, range(9))), "quiet": [at(0), at(1)]}
    assert cutoffs(ends, 10, 100) == {"busy": at(39)}
    assert cutoffs(ends, 10, 12) == {"busy": at(44), "also": at(3)}


@pytest.mark.parametrize(
    ("since", "until", "window"),
    [
        (None, None, (-30 * DAY, 0)),
        ("12h", "90m", (-12 * HOUR, -5400)),
        (at(-DAY).strftime("%Y-%m-%dT%H:%M"), iso(at(DAY)), (-DAY, 0)),
    ],
)
def test_windows(since, until, window):
    assert window_of(since, until, at(0)) == tuple(map(at, window))


@pytest.mark.parametrize(
    "typed", ["", "7", "soon", "2026-13-01", "0001-01-01T00:00+09:00", "999d", "0s", HOSTILE]
)
def test_a_bad_window_gets_a_remedy(typed):
    with pytest.raises(UserError, match="Give a"):
        window_of(typed, None, at(0))
