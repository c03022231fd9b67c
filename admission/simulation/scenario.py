"""What is replayed."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from admission.api.policy import PolicySpec
from admission.api.quota import QuotaSpec
from admission.demand.settings import JobSettings, run_duration
from admission.simulation import defaults
from admission.simulation.agenda import DAY
from admission.simulation.waits import Quantiles, WaitModel, generated


@dataclass(frozen=True)
class JobSpec:
    """An indexed Job with one pod to a node, which trains only while all of its pods run."""

    nodes: int
    renew: bool = True
    spare_nodes: int = 0
    restart_seconds: int = defaults.RESTART_SECONDS
    checkpoint_seconds: int = defaults.CHECKPOINT_SECONDS
    run_seconds: int | None = None
    """It finishes this long after it first starts. None means never."""


@dataclass(frozen=True)
class Scenario:
    policy: PolicySpec = field(default_factory=PolicySpec)
    quota: QuotaSpec = field(default_factory=QuotaSpec)
    waits: WaitModel = generated
    fault_rate: float = defaults.FAULT_RATE
    """Faults per 1,000 node-days."""
    downtime: Quantiles | None = None
    """How long a failed node is not Ready before it works again. None means that it is deleted at once."""
    maintenance_rate: float = 0
    """Scheduled stops per 1,000 node-days."""
    maintenance_notice_seconds: int = 7 * DAY
    days: int = defaults.DAYS

    @property
    def life_seconds(self) -> int:
        return run_duration(JobSettings(), None, self.policy)

    @property
    def seconds(self) -> int:
        return self.days * DAY

    def faults(self, nodes: int, seed: str) -> Iterator[tuple[float, int]]:
        """Seconds from one fault to the next among this many nodes, each with the index of the node."""
        return _poisson(nodes, self.fault_rate, f"{seed}/faults")

    def maintenance(self, nodes: int, seed: str) -> Iterator[tuple[float, int]]:
        return _poisson(nodes, self.maintenance_rate, f"{seed}/maintenance")


def _poisson(nodes: int, rate: float, seed: str) -> Iterator[tuple[float, int]]:
    random, per_second = Random(seed), nodes * rate / 1000 / DAY
    while per_second:
        yield min(random.expovariate(per_second), 2**53), random.randrange(nodes)
