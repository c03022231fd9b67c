"""How well the line for slots keeps the quota busy, and what a grant costs.

The controller runs unchanged in simulated time (tests/support/simulation.py). Google provisions each request
after 5 to 60 minutes, drawn from a seeded generator. Slots and writes are counted at the API server.
"""

import argparse
import random
import statistics
import time
from dataclasses import dataclass

from admission.api.quota import QuotaSpec
from admission.kube.resources import CAPACITY_CLAIMS, PROVISIONING_REQUESTS, WORKLOADS
from admission.quota.allocator import Allocator, Grants
from admission.quota.ledger import Holding
from admission.quota.line import Ask, ClaimKey, Rank
from tests.support.builders import CHECK, H100, START, STRATEGY, at
from tests.support.simulation import Job, Simulation, holds, is_queued

_SETTLE_SECONDS = 60


@dataclass(frozen=True)
class Drained:
    served: int
    requests: int
    peak_slots: int
    busy_share: float
    """Of the limit, for as long as any job waited."""
    writes_to_waiting: int
    simulated_seconds: float


class _Meter:
    def __init__(self, sim: Simulation, jobs: int) -> None:
        self.sim, self.jobs = sim, jobs
        self.slots = self.peak = self.served = self.writes_to_waiting = 0
        self.slot_seconds = self.seconds = 0.0
        self._since = sim.now
        self._in_line: set[str] = set()
        self._told: set[str] = set()
        sim.store.observers[PROVISIONING_REQUESTS].append(self._request_changed)
        sim.store.observers[CAPACITY_CLAIMS].append(self._claim_changed)
        sim.store.observers[WORKLOADS].append(self._workload_changed)

    def _request_changed(self, old: dict | None, new: dict | None) -> None:
        if self.sim.gke.made - (old is None) < self.jobs:
            elapsed = (self.sim.now - self._since).total_seconds()
            self.seconds += elapsed
            self.slot_seconds += elapsed * self.slots
        self._since = self.sim.now
        for sign, request in ((-1, old), (1, new)):
            if request and is_queued(request):
                self.slots += sign * self.sim.gke.cost(request)
        self.peak = max(self.peak, self.slots)

    def _claim_changed(self, old: dict | None, new: dict | None) -> None:
        if new:
            uid = new["spec"]["workload"]["uid"]
            if new["status"]["phase"] == "Waiting":
                self.writes_to_waiting += uid in self._in_line
                self._in_line.add(uid)
            else:
                self._in_line.discard(uid)

    def _workload_changed(self, old: dict | None, new: dict | None) -> None:
        if not (old and new):
            return
        uid = new["metadata"]["uid"]
        if uid in self._in_line:
            # The first write tells the job that it waits.
            self.writes_to_waiting += uid in self._told
            self._told.add(uid)
        if holds(new, "Admitted") and not holds(old, "Admitted"):
            self.served += 1
            self.sim.later(1, Job(self.sim, new).delete)


def drain(jobs: int, limit: int, *, namespaces: int = 10, multi_slot_share: float = 0) -> Drained:
    """Submit all the jobs at once, and run until each has been admitted."""
    chance = random.Random(0)
    with Simulation(limit, quota={"obtainabilityZones": 3}, google_limit=limit) as sim:
        sim.gke.wait = lambda: chance.uniform(300, 3600)
        meter = _Meter(sim, jobs)
        for number in range(jobs):
            spread = {STRATEGY: "OBTAINABILITY"} if chance.random() < multi_slot_share else {}
            sim.submit(f"job-{number:05}", namespace=f"team-{number % namespaces}", annotations=spread)
        sim.run(_SETTLE_SECONDS)
        while meter.served < jobs:
            before = meter.served
            sim.run(2 * 3600)
            if meter.served == before:
                break
        share = meter.slot_seconds / (meter.seconds * limit) if meter.seconds else 1
        return Drained(meter.served, sim.gke.made, meter.peak, share, meter.writes_to_waiting, meter.seconds)


def seconds_per_grant(waiting: int, namespaces: int, grants: int = 2000) -> float:
    """The allocator alone, with the line at a steady length: free a slot, join, offer, record. The median."""
    limit = 100
    allocator, chance = Allocator(QuotaSpec(limit=limit)), random.Random(0)
    holders: list[ClaimKey] = []

    def join(number: int) -> None:
        key = ClaimKey(f"team-{number % namespaces}", str(number), CHECK)
        allocator.ask(key, Ask(Rank(chance.randrange(3), at(number)), ((H100, 1),)))

    def grant() -> None:
        for key in allocator.allocate(START):
            allocator.record(key, Grants({key.workload_uid: Holding(1, key.namespace, H100)}), START)
            holders.append(key)

    for number in range(waiting + limit):
        join(number)
    grant()
    times = []
    for number in range(waiting + limit, waiting + limit + grants):
        done = holders.pop(chance.randrange(limit))
        began = time.perf_counter()
        allocator.record(done, Grants({done.workload_uid: Holding(0, done.namespace, H100)}), START)
        join(number)
        grant()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=10_000)
    parser.add_argument("--limit", type=int, default=100)
    options = parser.parse_args()

    print("waiting  namespaces  microseconds per grant")
    for waiting, namespaces in ((10, 1), (1000, 1), (10_000, 1), (10_000, 100), (10_000, 5000)):
        print(f"{waiting:7}  {namespaces:10}  {seconds_per_grant(waiting, namespaces) * 1e6:.0f}", flush=True)

    for title, share in (("one slot each", 0.0), ("a fifth need three slots", 0.2)):
        began = time.process_time()
        result = drain(options.jobs, options.limit, multi_slot_share=share)
        print(
            f"\n{options.jobs} jobs, limit {options.limit}, {title}\n"
            f"  admitted: {result.served}, requests: {result.requests}, most slots at once: {result.peak_slots}\n"
            f"  slots busy while any job waited: {result.busy_share:.3%}\n"
            f"  writes to waiting jobs per grant: {result.writes_to_waiting / result.requests:g}\n"
            f"  {result.simulated_seconds / 3600:.0f} simulated hours in {time.process_time() - began:.0f} s of CPU",
            flush=True,
        )


if __name__ == "__main__":
    main()
