"""What the metrics cost a leader: a scrape, a change of one claim, and taking the lead.

Every label is at its cap: more accelerators and namespaces than are named, and waits of each outcome. There is also a
full pod of TPU7x cubes, a full history of waits, and 100 requests of other people's. A scrape is collecting and
encoding, without HTTP. Times are CPU time.
"""

import argparse
import gc
import statistics
import time
from collections.abc import Callable

from prometheus_client import generate_latest

from admission import clock
from admission.api.claim import CapacityClaim
from admission.api.quota import QuotaSpec
from admission.forecast.history import MAX_WAITS, MAX_WAITS_PER_CLASS, History
from admission.quota.allocator import Allocator
from admission.telemetry.labels import accelerator_labels
from tests.support.builders import START
from tests.support.claims import Replica, provisioning, running, waiting
from tests.support.cubes import block
from tests.support.waits import queued_request, waits

_ACCELERATORS = [*accelerator_labels(), *(f"typo-{n}" for n in range(20))]
_NAMESPACES = 500
_CUBES = 144
_OTHERS = 100
_REJECTED = {"phase": "Rejected", "reason": "RequestFailed"}


def seconds_of(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def fill(replica: Replica, claims: int) -> None:
    for n in range(claims):
        accelerator = _ACCELERATORS[n % len(_ACCELERATORS)]
        status = waiting(n, accelerator=accelerator) if n % 10 else running(n, accelerator=accelerator)
        replica.put(f"job-{n}", status, f"team-{n % _NAMESPACES}")
    for n in range(_OTHERS):
        replica.store(replica.caches.requests, f"theirs-{n}", "team", **queued_request(f"theirs-{n}"))
    for node in block("pod", _CUBES):
        ready = {"conditions": [{"type": "Ready", "status": "True"}]}
        replica.store(
            replica.caches.nodes, node.name, metadata={"labels": node.labels}, spec={}, status=ready
        )


def spend_every_way(replica: Replica) -> None:
    replica.set_prices(dict.fromkeys(_ACCELERATORS, 1))
    for n in range(_NAMESPACES):
        status = running(1, accelerator=_ACCELERATORS[n % len(_ACCELERATORS)])
        for more in ({"successor": status["capacity"]}, {"reason": "NodeLost"}, {"phase": "Provisioning"}):
            replica.put("passing", status | more, f"team-{n}")
        replica.delete("passing", f"team-{n}")


def full_history() -> History:
    start = int((clock.now() - START).total_seconds()) - MAX_WAITS
    return History(
        wait
        for accelerator in _ACCELERATORS[: MAX_WAITS // MAX_WAITS_PER_CLASS]
        for wait in waits(range(MAX_WAITS_PER_CLASS), accelerator=accelerator, start=start)
    )


def end_waits_every_way(replica: Replica) -> None:
    for accelerator in _ACCELERATORS:
        for start in (waiting(accelerator=accelerator), provisioning(0, accelerator=accelerator)):
            for end in (_REJECTED, {"phase": "Released"}, running(1, accelerator=accelerator)):
                replica.put("passing", start)
                replica.put("passing", end)
                replica.delete("passing")


def seconds_per_change(replica: Replica) -> float:
    """For the listeners that the metrics add, on a grant and its undoing."""
    listeners = replica.caches.claims._listeners
    versions: list[CapacityClaim | None] = []
    for status in (provisioning(5), waiting()):
        replica.put("changing", status)
        versions.append(replica.caches.claims.get("changing", "team"))
    changes = [versions[::-1], versions] * 2000
    return seconds_of(lambda: [each(*change) for change in changes for each in listeners]) / len(changes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=10_000)
    claims = parser.parse_args().claims

    gc.freeze()
    gc.set_threshold(20_000, 20, 100)  # As the controller does.
    replica = Replica()
    fill(replica, claims)
    history = full_history()
    began = time.process_time()
    with replica.metrics.leading(Allocator(QuotaSpec()), history):
        print(f"taking the lead with {claims} claims: {(time.process_time() - began) * 1e3:.0f} ms")
        end_waits_every_way(replica)
        spend_every_way(replica)
        registry = replica.metrics.registry
        first, *times = (seconds_of(lambda: generate_latest(registry)) * 1e3 for _ in range(31))
        series = sum(len(family.samples) for family in registry.collect())
        print(
            f"a scrape of {series} series: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms"
        )
        print(f"the first scrape, which also reads the partitions from {_CUBES * 16} nodes: {first:.0f} ms")
        print(f"a change of one claim: {seconds_per_change(replica) * 1e6:.0f} microseconds")


if __name__ == "__main__":
    main()
