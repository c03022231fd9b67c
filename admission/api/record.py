"""UsageRecord: a job's story, which outlives the job."""

from pydantic import AwareDatetime, Field

from admission.api.base import Metadata, Model
from admission.api.claim import Reference
from admission.api.names import GROUP
from admission.api.usage import Prices, Totals

MAX_PERIODS = 150
MAX_NODES = 300
MAX_MESSAGE = 200
KEPT_DAYS = 90
KEPT_IN_NAMESPACE = 500
KEPT_IN_CLUSTER = 10_000

EARLIER_JOBS = "earlier-jobs"
"""The name of the record that sums the jobs of a namespace whose own records have made room for others."""
# With these, a list of metadata alone tells which records are out of date and which are old.
DIGEST_ANNOTATION = f"{GROUP}/digest"
ENDED_AT_ANNOTATION = f"{GROUP}/ended-at"


class Money(Model):
    spent: float = 0
    """The cost of the accelerators that have a price."""
    wasted: float = 0
    """The part of that for overlap and idle hours."""


class Period(Totals):
    since: AwareDatetime
    """When it began."""
    until: AwareDatetime
    """When it ended."""
    reason: str | None = None
    """What kept the job from training."""
    message: str | None = None
    """The same in words."""
    jobs: int | None = None
    """In the sum of earlier jobs, how many of them ended in this period."""
    cost: dict[str, Money] | None = None
    """In the sum of earlier jobs, what they cost, by currency."""


class NodeUse(Model):
    name: str
    """The node's name."""
    since: AwareDatetime
    """When the job was first seen on it."""
    until: AwareDatetime | None = None
    """When the job left it."""
    cause: str | None = None
    """The last issue that was seen with it."""


class Standing(Model):
    since: AwareDatetime
    """When the period under way began."""
    reason: str | None = None
    """What keeps the job from training."""
    message: str | None = None
    """The same in words."""
    per_second: Totals
    """What each second of it adds."""
    counted: Totals
    """The claim's totals when it began."""
    expires_at: AwareDatetime | None = None
    """When the job's nodes end."""
    claim_uid: str
    """The claim that this was read from."""
    order: list[int]
    """That claim's arrival and resource version, and 1 if the job has ended. Older news is ignored."""


class RecordSpec(Model):
    job: Reference | None = None
    """The Workload's owner, or the Workload. Absent in the sum of earlier jobs."""
    admission_check: str | None = None
    """The AdmissionCheck that gave it nodes."""


class RecordStatus(Model):
    periods: list[Period] = Field([], max_length=MAX_PERIODS)
    """The job's time, oldest first. When there are too many, short and old ones are merged."""
    nodes: list[NodeUse] = Field([], max_length=MAX_NODES)
    """The nodes that its pods have been on."""
    nodes_left_out: bool | None = None
    """It has had more nodes than are listed. Those with an issue and the latest are kept."""
    current: Standing | None = None
    """How the job stood last, from which readers bring the figures up to now."""
    prices: Prices | None = None
    """The latest prices of its accelerators."""
    ended_at: AwareDatetime | None = None
    """When the job finished or was deleted. The sum of earlier jobs has all that had ended by then."""
    end_estimated: bool | None = None
    """The job was deleted while no controller ran, so it may have ended earlier."""


class UsageRecord(Model):
    """The nodes, stops, hours and cost of one job, kept after it is deleted. flexkeeper usage reads these."""

    metadata: Metadata
    spec: RecordSpec = RecordSpec()
    """Whose story this is."""
    status: RecordStatus = RecordStatus()
    """The story."""
