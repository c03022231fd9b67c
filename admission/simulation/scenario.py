"""What is replayed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random

from admission.api.policy import PolicySpec
from admission.api.quota import QuotaSpec
from admission.demand.settings import JobSettings, run_duration
from admission.simulation import defaults
from admission.simulation.agenda import DAY
from admission.simulation.pools import Pool
from admission.simulation.waits import Quantiles, WaitModel, generated


class Kind(StrEnum):
    JOB = "Job"
    JOBSET = "JobSet"
    POD = "Pod"


@dataclass(frozen=True)
class JobSpec:
    """A job with one pod to a node, which trains only while all of its pods run."""

    nodes: int
    renew: bool = True
    spare_nodes: int = 0
    restart_seconds: int = defaults.RESTART_SECONDS
    checkpoint_seconds: int = defaults.CHECKPOINT_SECONDS
    run_seconds: int | None = None
    """It finishes once its pods have run this long in all. None means never."""
    kind: Kind = Kind.JOB
    elastic: bool = False
    slices: int = 0
    """The TPU slices that a JobSet's nodes make up. With none, it runs on GPUs."""
    stage_seconds: int = 0
    """How long a JobSet's first stage takes. It needs no accelerator, and the workers depend on it."""
    namespace: str = ""
    """By default, one of its own."""
    priority: int = 0
    limit_seconds: int | None = None
    """Its maximum execution time."""
    annotations: Mapping[str, str] = field(default_factory=dict)
    retries: int | None = None
    """A Job's backoffLimit, which counts pods, or a JobSet's maxRestarts. None means no limit."""
    failure_policy: bool = False
    """A pod that is lost with its node costs no retry, and is replaced only once it has gone."""
    restarts_together: bool = False
    """A JobSet's Jobs have a backoffLimit of 0, so it makes them all anew when one pod fails."""
    peers_fail: bool = False
    """When a node is lost, the pods on the others exit too, rather than wait."""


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
    pools: Sequence[Pool] = (Pool(),)
    driver_seconds: int = 0
    """How long a new node is Ready without its accelerators."""
    unready_seconds: int | None = None
    """The autoscaler removes a node that has not been Ready for this long, unless it is held. None means never."""
    kueue_nodes: int | None = None
    """The ClusterQueue's quota, in nodes. A job preempts those of lower priority. None means room for all."""
    pods_ready_seconds: int | None = None
    """Kueue's waitForPodsReady timeout, and its recovery timeout."""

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
