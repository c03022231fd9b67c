"""A story is everything that one run depends on: the cluster, the jobs and the troubles. Times are in seconds."""

from dataclasses import dataclass, field

from pydantic import TypeAdapter

from admission.simulation.scenario import JobSpec
from tests.fleet.records import DAY, HOUR, MINUTE


@dataclass(frozen=True)
class Submission:
    name: str
    spec: JobSpec
    at: int = 0


@dataclass(frozen=True)
class Trouble:
    kind: str
    """A key of troubles.TROUBLES."""
    job: str
    at: int
    aim: str = ""
    """If set, it waits from `at` until the job next reaches this moment, and then for `delay`."""
    delay: int = 0
    seconds: int | None = None
    """How long it lasts. None means for good."""
    node: int = 0
    """Which of the job's nodes, from the oldest. Negative numbers count from the newest."""
    amount: int = 0
    detail: str = ""


@dataclass(frozen=True)
class Story:
    jobs: tuple[Submission, ...]
    troubles: tuple[Trouble, ...] = ()
    days: int = 8
    waits: tuple[int, ...] = (10 * MINUTE,)
    """Each request in turn waits so long in Google's queue."""
    policy: dict = field(default_factory=dict)
    limit: int = 100
    gpu_pool_nodes: int | None = None
    tpu_pools: int = 12
    kueue_nodes: int | None = None
    pods_ready_seconds: int | None = None
    driver_seconds: int = 0
    unready_seconds: int = 20 * MINUTE

    def to_json(self) -> str:
        return _STORY.dump_json(self, exclude_defaults=True, indent=1).decode() + "\n"

    @staticmethod
    def from_json(text: str) -> "Story":
        return _STORY.validate_json(text)

    def told(self) -> str:
        plain = _STORY.dump_python(self, mode="json", exclude_defaults=True)
        jobs, troubles = plain.pop("jobs"), plain.pop("troubles", ())
        lines = [f"Cluster: {_fields(plain) or 'all as by default'}"]
        lines += [f"{clock(job.get('at', 0))} submit {job['name']}: {_fields(job['spec'])}" for job in jobs]
        for each in troubles:
            at, kind, job, aim = each.pop("at"), each.pop("kind"), each.pop("job"), each.pop("aim", "")
            when = f", {each.pop('delay', 0)} s after its next {aim}" if aim else ""
            lines.append(f"{clock(at)} {kind} ({job}{when}) {_fields(each)}".rstrip())
        return "\n".join(lines)


_STORY = TypeAdapter(Story)


def clock(seconds: float) -> str:
    day, rest = divmod(int(seconds), DAY)
    return f"{day}d{rest // HOUR:02}:{rest % HOUR // MINUTE:02}:{rest % MINUTE:02}"


def _fields(values: dict) -> str:
    return " ".join(f"{key}={value}" for key, value in values.items())
