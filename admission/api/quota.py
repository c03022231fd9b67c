"""ResizeRequestQuota: this cluster's share of Google's ACTIVE_RESIZE_REQUESTS quota."""

from pydantic import AwareDatetime, Field

from admission.api.base import Metadata, Model
from admission.api.conditions import Conditions
from admission.api.policy import Count, Seconds


class Cap(Model):
    default: Count | None = None
    """The cap for any name not listed in overrides. Absent means none."""
    overrides: dict[str, Count] = {}
    """Caps by name."""

    def of(self, name: str) -> int | None:
        return self.overrides.get(name, self.default)


class Displacement(Model):
    min_priority: int = Field(ge=-(2**31), le=2**31 - 1)
    """Jobs of this priority or higher are urgent."""


class RefusalBackoff(Model):
    pause_seconds: Seconds = 60
    """How long all grants stop."""
    probe_base_seconds: Seconds = 600
    """How long until one request tries whether there is more room. Doubles with each refusal."""
    probe_max_seconds: Seconds = 4 * 3600
    """The longest time between probes. Each refused probe backs off a node pool for up to 30 minutes."""


class QuotaSpec(Model):
    limit: Count = 100
    """How many resize requests may be active at once. 0 holds every job that needs a slot."""
    headroom: Count = 0
    """Slots of the limit to leave unused, for other clusters and tools."""
    obtainability_zones: int = Field(4, ge=1, le=32)
    """Slots counted for an OBTAINABILITY request until GKE says how many zones it took."""
    cancel_cooldown_seconds: Count = 30
    """How long a deleted request keeps its slot, since GKE cancels it only on a later pass."""
    per_namespace: Cap = Cap()
    """The most slots that one namespace may hold."""
    per_accelerator: Cap = Cap()
    """The most slots that one accelerator type, such as nvidia-h100-80gb, may hold."""
    extra_accelerators: Cap = Cap()
    """The most GPUs or TPU chips of one type that successors and spares may hold, which Kueue's quota does not
    count. It never holds up a job that has stopped or lost a node."""
    gather_seconds: Seconds = 3600
    """How long freed slots are kept for a job that needs several, before smaller jobs may pass it. Doubles each
    time that it is not enough for that job."""
    max_overlapping_renewals: Count | None = None
    """How many running jobs may have a successor at once. Those that are due soonest have one. Absent means any
    number."""
    displacement: Displacement | None = None
    """Lets an urgent new job cancel the newest request of lower priority. Absent means that no new job does."""
    refusal_backoff: RefusalBackoff = RefusalBackoff()
    """What follows when Google refuses a request for this quota."""

    @property
    def usable(self) -> int:
        return max(0, self.limit - self.headroom)


class Refusal(Model):
    at: AwareDatetime
    """When Google last refused a request for this quota."""
    streak: Count
    """Refusals that no successful probe has made up for."""
    fitted: Count | None = None
    """How many visible slots Google has been seen to allow since. Absent once that reached the limit."""
    limit: Count
    """The limit less headroom when that was learnt. Raising it since raises the effective limit as much."""
    paused_until: AwareDatetime
    """No slot is granted before this."""
    next_probe_at: AwareDatetime
    """No request goes beyond what fitted before this."""


class Used(Model):
    ours: Count = 0
    """Slots held by flexkeeper's claims, including cancelled requests that are cooling down."""
    others: Count = 0
    """Slots held by anything else that is visible in this cluster."""


class QuotaStatus(Model):
    effective_limit: Count = 0
    """The limit less headroom, or what fitted when Google last refused."""
    used: Used = Used()
    """Slots in use."""
    waiting: Count = 0
    """Jobs in line for a slot."""
    refusal: Refusal | None = None
    """What was learnt from Google's refusals."""
    conditions: Conditions = []
    """Ready is true while the limit lets any slot be granted."""


class ResizeRequestQuota(Model):
    """This cluster's share of the ACTIVE_RESIZE_REQUESTS quota. Without one, the limit is 100."""

    metadata: Metadata
    spec: QuotaSpec = QuotaSpec()
    """The limit, and how it is shared out."""
    status: QuotaStatus | None = None
    """Written by flexkeeper."""
