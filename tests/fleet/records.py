"""What the world did, and what each reader said. This is all that the judge is given. Times are in seconds."""

from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

MINUTE, HOUR, DAY = 60, 3600, 86_400


class Policy(NamedTuple):
    """The allowances that the policy states."""

    hold: int
    max_idle: int
    bind: int
    not_ready: int
    maintenance_not_ready: int
    retries: int
    retry_backoff_max: int
    wait_limit: int | None
    attempts: int
    progress: int
    brake_base: int
    brake_max: int
    max_renewals: int | None
    replaces_all: bool
    replaces_unhealthy: bool
    reuses: bool


class Node(NamedTuple):
    name: str
    request: str
    ready: bool
    capable: bool
    """Its accelerators are allocatable."""
    sickness: str
    ends: int
    maintenance: int | None
    marked: bool
    held: bool
    label: str
    """The value by which pods select it, if they do so across requests."""
    pod: str
    """Empty, or live, or leaving."""


class Claim(NamedTuple):
    phase: str = ""
    reason: str = ""
    text: str = ""
    """Its message, with those of its conditions and its stall."""
    trains: bool = False
    in_line: bool = False
    blocked: str = ""
    amiss: bool = False
    """It has a stall, or a condition besides Ready."""


class Frame(NamedTuple):
    """One job, from this second until its next frame."""

    at: int
    state: str
    """One of admitted, reserved, requeued (without quota for a cause that passes), released (by preemption, a
    drain or deactivation, or never yet reserved) and over."""
    training: bool
    nodes: tuple[Node, ...]
    queued: int
    """Its requests in Google's queue."""
    need: int
    renews: bool
    spares: int
    held: bool
    """Its queue is stopped."""
    hindrance: str
    """What keeps its pods from running on any node."""
    notice: bool
    claim: Claim


class Act(NamedTuple):
    """A write by the controller."""

    at: int
    kind: str
    """One of stop, ready, reject, event, refused, idle-write and delete-foreign. Or else trespass, by a pod."""
    detail: str
    before: Frame | None = None
    count: int = 0


class Reading(NamedTuple):
    """What the readers say of one job, at a moment at which the controller has nothing left to do."""

    at: int
    training: bool
    queued: int
    goodput: float | None
    say_training: dict[str, bool]
    say_queued: dict[str, int]
    say_goodput: float | None
    why: str


@dataclass
class Request:
    name: str
    job: str
    nodes: int
    created: int
    label: str = ""
    ended: float = inf
    outcome: str = ""
    """Provisioned, Cancelled, Deleted (by someone else), or the reason for which it failed."""
    own_pool: bool = False
    """It failed for want of room, which only the job's own nodes took."""


@dataclass
class NodeLife:
    name: str
    request: str
    born: int
    ends: int
    removed: float = inf
    removal: str = ""
    dropouts: list[list[float]] = field(default_factory=list)
    """From when to when it was not Ready, other than for maintenance."""


class Taking(NamedTuple):
    """A job's claim came to list a node that another job had."""

    at: int
    node: Node
    """As the earlier job left it, but with the VM's own end."""
    needs: int
    """How long the node had to last."""
    earlier: str
    earlier_runs: bool
    still_listed: bool


class Trouble(NamedTuple):
    kind: str
    job: str
    """Empty if it concerns all."""
    start: int
    end: float
    detail: str


@dataclass
class Job:
    name: str
    namespace: str
    kind: str
    priority: int
    submitted: int
    slice_hosts: int
    elastic: bool
    dispatched: bool
    stage: int
    lead: float
    """How long before its nodes end it should ask for others."""
    execution_limit: int | None
    wait_limit: int | None
    fits_pools: bool
    frames: list[Frame] = field(default_factory=list)
    acts: list[Act] = field(default_factory=list)
    nodes: dict[str, NodeLife] = field(default_factory=dict)
    readings: list[Reading] = field(default_factory=list)
    takings: list[Taking] = field(default_factory=list)


@dataclass
class Run:
    policy: Policy
    limits: list[tuple[int, int]]
    """The limit of queued requests, from each of these times on."""
    end: int
    jobs: dict[str, Job] = field(default_factory=dict)
    requests: list[Request] = field(default_factory=list)
    troubles: list[Trouble] = field(default_factory=list)
    crash: str = ""
    """What the rules raised."""
