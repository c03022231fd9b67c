"""A state machine that throws everything at the controller, and judges it by what the API server sees.

Invariant 1: our queued requests never pass the limit.
Invariant 2: a check turns Ready only when all of its capacity exists.
Invariant 3: waiting for a slot costs no retry and no place in line.
Invariant 4: nothing leaks. Invariant 7: when nothing changes, nothing is written.

For a longer search: FLEXKEEPER_RUNS=2000 pytest --timeout=0 tests/controller/test_invariants.py
"""

import os
import sys
from collections import Counter

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from admission.kube.resources import (
    CAPACITY_CLAIMS,
    POD_TEMPLATES,
    PROVISIONING_REQUESTS,
    RESIZE_REQUEST_QUOTAS,
    WORKLOADS,
)
from admission.lifecycle.allocation import AllocationState
from admission.quota.ledger import Ledger
from admission.sources import failures, queued
from tests.support.builders import OVERFLOW, STRATEGY, needing
from tests.support.memory_api import Fault
from tests.support.simulation import Job, Simulation, holds

LARGEST_JOB = 3
LONGEST_LAG = 45
FREE = [
    ("QuotaExceeded", OVERFLOW),
    ("QuotaExceeded", "Quota 'PREEMPTIBLE_NVIDIA_H100_GPUS' exceeded.  Limit: 8.0 in region us-central1."),
    ("ClusterNodeLimitExceeded", "Max cluster size reached"),
]
TRANSIENT = ("ResourcePoolExhausted", "No stock.")
PERMANENT = ("InvalidMachineType", "No such machine.")

limits = st.integers(LARGEST_JOB, 5)
picks = st.integers(0, 20)
pauses = st.sampled_from([0, 0.003, 0.007, 0.011, 0.2, 2, 40])


def pick(among, index):
    return among[index % len(among)] if among else None


class Cluster(RuleBasedStateMachine):
    sim = None

    @initialize(limit=limits, crowd=st.sampled_from([6, 3, 0]), displacing=st.booleans())
    def start(self, limit, crowd, displacing):
        quota = {"obtainabilityZones": 3} | ({"displacement": {"minPriority": 2}} if displacing else {})
        # So many retries that only a permanent failure can reject a job. They are counted below.
        policy = {"retryStrategy": {"backoffLimitCount": 1000, "backoffMaxSeconds": 120}}
        self.sim = Simulation(limit, quota=quota, policy=policy, google_limit=100)
        self.limit = self.ceiling = limit
        self.jobs, self.doomed = [], set()
        self.slots_needed, self.retries_owed, self.evictions = {}, Counter(), Counter()
        self.sim.store.observers[PROVISIONING_REQUESTS].append(self._request_changed)
        self.sim.store.observers[CAPACITY_CLAIMS].append(self._claim_changed)
        self.sim.store.observers[WORKLOADS].append(self._workload_changed)
        for number in range(crowd):
            self.arrive("ab"[number % 2], 0, "single", 0.2)

    @rule(
        namespace=st.sampled_from("ab"),
        priority=st.integers(0, 2),
        shape=st.sampled_from(["single", "single", "two parts", "every zone"]),
        pause=pauses,
    )
    def arrive(self, namespace, priority, shape, pause):
        job = self.sim.submit(
            f"job-{len(self.jobs):03}",
            *needing(2 if shape == "two parts" else 1),
            namespace=namespace,
            priority=priority,
            annotations={STRATEGY: "OBTAINABILITY"} if shape == "every zone" else {},
        )
        self.jobs.append(job)
        self.slots_needed[job.uid] = {"single": 1, "two parts": 2, "every zone": 3}[shape]
        self.sim.run(pause)

    @rule(index=picks, how=st.sampled_from(["delete", "finish", "evict"]), pause=pauses)
    def leave(self, index, how, pause):
        if job := pick(self._live(), index):
            self.evictions[job.uid] += how == "evict"
            {"delete": Job.delete, "finish": self.sim.kueue.finish, "evict": self.sim.kueue.evict}[how](job)
            self.sim.run(pause)

    @rule(index=picks, pause=pauses)
    def provision(self, index, pause):
        if request := pick(self.sim.gke.accepted, index):
            self.sim.gke.provision(request)
            self.sim.run(pause)

    @rule(index=picks, failure=st.sampled_from([*FREE, TRANSIENT, PERMANENT]), pause=pauses)
    def fail(self, index, failure, pause):
        if request := pick(self.sim.gke.queued, index):
            uid = self._workload_uid(request)
            self.retries_owed[uid] += failure is TRANSIENT
            if failure is PERMANENT:
                self.doomed.add(uid)
            self.sim.gke.fail(request, *failure)
            self.sim.run(pause)

    @rule(limit=limits | st.just(0), pause=pauses)
    def edit_limit(self, limit, pause):
        # Lowering cancels nothing, and grants already under way were made under the old limit.
        self.limit, self.ceiling = limit, max(limit, self.ceiling)
        self.sim.edit_quota(limit=limit)
        self.sim.run(pause)

    @rule(room=st.sampled_from([0, 1, 2, 100]))
    def others_take_the_quota(self, room):
        self.sim.gke.unseen = 100 - room

    @rule(pause=pauses)
    def restart(self, pause):
        self.sim.stop()
        self.sim.run(pause)
        self.sim.restart()

    @rule(faults=st.lists(st.sampled_from([None, None, *Fault]), min_size=1, max_size=8))
    def spoil_writes(self, faults):
        self.sim.network.faults.extend(faults)

    @rule(
        resource=st.sampled_from(
            [WORKLOADS, CAPACITY_CLAIMS, PROVISIONING_REQUESTS, POD_TEMPLATES, RESIZE_REQUEST_QUOTAS]
        ),
        seconds=st.sampled_from([0.5, 5, LONGEST_LAG]),
    )
    def lag(self, resource, seconds):
        self.sim.network.lag[resource] = seconds

    @rule()
    def come_to_rest(self):
        self.sim.network.faults.clear()
        self.sim.network.lag.clear()
        self.sim.run(LONGEST_LAG + 90)
        self.ceiling = self.limit
        self._nothing_leaks()
        self._next_slot_goes_to_the_first_in_line()

    def teardown(self):
        if self.sim:
            with self.sim:
                if sys.exception() is None:  # Or a second failure would hide the first.
                    self._ends_well()

    def _ends_well(self):
        self._everyone_is_served()
        self._nothing_is_written()
        self._nothing_is_left()

    def _request_changed(self, old, new):
        if old is None:
            gke = self.sim.gke
            assert sum(map(gke.cost, gke.queued)) <= self.ceiling, "invariant 1: past the limit"

    def _claim_changed(self, _, claim):
        if claim:
            uid, status = claim["spec"]["workload"]["uid"], claim["status"]
            # One part of a job can lapse while another is still in Google's queue, and that does count.
            if status.get("setback", {}).get("reason") == "BookingExpired" and self.slots_needed[uid] == 2:
                self.retries_owed[uid] = max(self.retries_owed[uid], status["failures"])
            assert status["failures"] <= self.retries_owed[uid], f"invariant 3: {status['message']}"
            assert status["phase"] != "Rejected" or uid in self.doomed, f"invariant 3: {status['message']}"

    def _workload_changed(self, old, new):
        if not (old and new and old["status"]):
            return
        job = Job(self.sim, new)
        assert job.check["state"] != "Retry", "invariant 3: Retry gives the Kueue quota away"
        assert job.uid in self.doomed or job.evictions <= self.evictions[job.uid], "invariant 3: evicted"
        if job.check["state"] == "Ready" and old["status"]["admissionChecks"][0]["state"] != "Ready":
            provisioned = {r["metadata"]["name"] for r in job.requests if holds(r, "Provisioned")}
            bound = {
                update["annotations"]["autoscaling.x-k8s.io/consume-provisioning-request"]
                for update in job.check["podSetUpdates"]
            }
            assert len(bound) == len(new["spec"]["podSets"]), "invariant 2: a podSet is not bound"
            assert bound <= provisioned, "invariant 2: Ready without capacity"

    def _nothing_leaks(self):
        wanted = {request["metadata"]["uid"] for job in self._live() for request in job.requests}
        requests = self.sim.store.all(PROVISIONING_REQUESTS)
        assert {request["metadata"]["uid"] for request in requests} == wanted, "invariant 4"

    def _next_slot_goes_to_the_first_in_line(self):
        """Within a namespace, that is by priority and then age, whatever has happened to the job so far."""
        line = [job for job in self._live() if job.status.reason == "WaitingForSlot"]
        line.sort(key=lambda job: (-job.raw["spec"]["priority"], job.name))
        before = {job: job.status.grants for job in line}
        self.provision(0, 0.5)
        for namespace in "ab":
            granted = [job.status.grants > before[job] for job in line if job.namespace == namespace]
            assert granted == sorted(granted, reverse=True), f"invariant 3: out of turn in {line}"

    def _everyone_is_served(self):
        sim = self.sim
        sim.network.faults.clear()
        sim.network.lag.clear()
        self.edit_limit(max(self.limit, LARGEST_JOB), 0)
        sim.gke.unseen, sim.gke.wait = 0, lambda: 30
        for request in sim.gke.accepted:
            sim.gke.provision(request)
        sim.run(12 * 3600)
        assert [job for job in self._live() if not job.admitted] == []

    def _nothing_is_written(self):
        written = len(self.sim.network.writes)
        self.sim.run(3600)
        self.sim.restart()
        self.sim.run(3600)
        assert self.sim.network.writes[written:] == [], "invariant 7"

    def _nothing_is_left(self):
        for job in self._live():
            self.sim.kueue.finish(job)
        self.sim.run(60)
        assert self.sim.store.all(PROVISIONING_REQUESTS) + self.sim.store.all(POD_TEMPLATES) == [], (
            "invariant 4"
        )
        assert self.sim.quota_status["used"] == {"ours": 0, "others": 0}, "invariant 4"
        assert self.sim.quota_status["waiting"] == 0, "invariant 4"

    def _live(self):
        return [job for job in self.jobs if job.raw and job.active and not holds(job.raw, "Finished")]

    def _workload_uid(self, request):
        return next((job.uid for job in self.jobs if request in job.requests), None)


class Unfinished(Cluster):
    """For the tests that expect a failure. Each run ends with a restart, and nobody waits to be served."""

    def _ends_well(self):
        self.restart(0)
        self.sim.run(LONGEST_LAG)


def explore(machine, **options):
    options = {"stateful_step_count": 30, "report_multiple_bugs": False} | options
    run_state_machine_as_test(machine, settings=settings(**options))


def test_the_invariants_hold_and_every_job_is_served():
    explore(Cluster, max_examples=int(os.environ.get("FLEXKEEPER_RUNS", "30")))


def forget_on_restart(monkeypatch):
    derive = AllocationState.__init__

    def from_nothing(self, quota, claims, requests, *rest):
        derive(self, quota.model_copy(update={"status": None}), [], [], *rest)

    monkeypatch.setattr(AllocationState, "__init__", from_nothing)


def count_one_too_few(monkeypatch):
    monkeypatch.setattr(Ledger, "used", property(lambda self: max(0, self.ours + self.others - 1)))


def charge_for_overflows(monkeypatch):
    monkeypatch.setattr(queued, "classify", lambda *_, **__: failures.classify(*TRANSIENT))


@pytest.mark.parametrize(
    ("sabotage", "invariant"), [(forget_on_restart, 1), (count_one_too_few, 1), (charge_for_overflows, 3)]
)
def test_the_machine_catches_a_broken_controller(monkeypatch, sabotage, invariant):
    sabotage(monkeypatch)
    with pytest.raises(AssertionError, match=f"invariant {invariant}"):
        explore(Unfinished, max_examples=500, phases=[Phase.generate])
