"""What is replayed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from random import Random
from typing import Any, Literal, NamedTuple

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


class Sickness(StrEnum):
    """How a fault shows on a Node that stays Ready."""

    SILENT = "Silent"
    XID = "Xid"
    """GKE's device plugin sets a condition."""
    FEWER_ACCELERATORS = "FewerAccelerators"


class Fault(NamedTuple):
    gap: float
    """Seconds since the one before."""
    node: int
    sickness: Sickness | None
    """None if the Node does not stay Ready."""


@dataclass(frozen=True)
class JobSpec:
    """A job with one pod to a node, which trains only while all of its pods run."""

    nodes: int
    renew: bool = True
    spare_nodes: int | Literal["auto"] = 0
    restart_seconds: int = defaults.RESTART_SECONDS
    checkpoint_seconds: int = defaults.CHECKPOINT_SECONDS
    run_seconds: int | None = None
    """It finishes once its pods have run this long in all. None means never."""
    kind: Kind = Kind.JOB
    elastic: bool = False
    dispatched: bool = False
    """A MultiKueue manager sends it."""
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


def long_job(nodes: int, **fields: Any) -> JobSpec:
    """Describe a job that fails and restarts as manifests/examples/month-long-job.yaml does."""
    example = JobSpec(
        nodes,
        kind=Kind.JOBSET,
        retries=defaults.RETRIES,
        failure_policy=True,
        restarts_together=True,
        peers_fail=True,
    )
    return replace(example, **fields)


@dataclass(frozen=True)
class Scenario:
    policy: PolicySpec = field(default_factory=PolicySpec)
    quota: QuotaSpec = field(default_factory=QuotaSpec)
    waits: WaitModel = generated
    fault_rate: float = defaults.FAULT_RATE
    """Faults per 1,000 node-days."""
    ready_share: float = defaults.READY_SHARE
    """The share of faults that leave the Node Ready. Such a node never heals."""
    silent_share: float = defaults.SILENT_SHARE
    """The share of those that give no signal."""
    downtime: Quantiles | None = None
    """How long any other failed node is not Ready before it works again. None means that it is deleted at once."""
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

    def faults(self, nodes: int, seed: str) -> Iterator[Fault]:
        """Draw the faults among this many nodes. Their times do not depend on the shares."""
        random = Random(f"{seed}/sickness")
        for gap, node in _poisson(nodes, self.fault_rate, f"{seed}/faults"):
            ready, silent = random.random() < self.ready_share, random.random() < self.silent_share
            signal = random.choice((Sickness.XID, Sickness.FEWER_ACCELERATORS))
            yield Fault(gap, node, (Sickness.SILENT if silent else signal) if ready else None)

    def maintenance(self, nodes: int, seed: str) -> Iterator[tuple[float, int]]:
        return _poisson(nodes, self.maintenance_rate, f"{seed}/maintenance")


def _poisson(nodes: int, rate: float, seed: str) -> Iterator[tuple[float, int]]:
    random, per_second = Random(seed), nodes * rate / 1000 / DAY
    while per_second:
        yield min(random.expovariate(per_second), 2**53), random.randrange(nodes)
