"""What the doctor has seen of a cluster."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from admission.api import names
from admission.api.base import Json


@dataclass(frozen=True)
class RunningJob:
    name: str
    queue: str
    flavors: frozenset[str]
    pending_checks: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Setup:
    """None stands for what the caller may not see. Objects are raw, so that a broken one can be reported."""

    namespace: str = names.DEFAULT_NAMESPACE
    service_account: str = "flexkeeper"
    version: str = ""
    missing_apis: Sequence[str] = ()
    installed: bool = True
    """Whether it serves flexkeeper's API."""
    kueue_served: bool = True
    kueue_images: Sequence[str] = ()
    kueue_arguments: Sequence[str] = ()
    jobset_images: Sequence[str] = ()
    kueue_config_maps: Sequence[Json] | None = ()
    node_name: str = ""
    """Of any one node."""
    crds: Mapping[str, Json] = field(default_factory=dict)
    """Ours, by kind."""
    denied: Sequence[str] | None = ()
    denied_as_worker: Sequence[str] | None = ()
    """Of what only a MultiKueue worker needs."""
    leases: Sequence[Json] | None = ()
    checks: Sequence[Json] | None = ()
    policies: Sequence[Json] | None = ()
    configs: Sequence[Json] | None = ()
    """ProvisioningRequestConfigs."""
    queues: Sequence[Json] | None = ()
    flavors: Sequence[Json] | None = ()
    local_queues: Sequence[Json] | None = ()
    multikueue_configs: Sequence[Json] | None = ()
    multikueue_clusters: Sequence[Json] | None = ()
    queues_of_copies: Collection[str] = ()
    """The LocalQueues, as namespace/name, of the Workloads that a MultiKueue manager has sent here."""
    quotas: Sequence[Json] | None = ()
    refused_pods: Sequence[str] | None = ()
    """Those that node isolation would refuse if they were made again."""
    namespaces: Sequence[str] | None = None
    running: Sequence[RunningJob] | None = ()
    renewing: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    """For each job that renews and has no successor yet, its nodes by pool."""


def name_of(raw: Json) -> str:
    return str(raw["metadata"]["name"])
