"""Every metric, once: the collectors are built from this list, and so is docs/reference/metrics.md."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from prometheus_client import CollectorRegistry, Counter, Histogram
from prometheus_client.metrics_core import CounterMetricFamily, GaugeMetricFamily, Metric

TOP_JOBS = 20
TOP_NAMESPACES = 20
TIMED_JOBS = 500
TIMED_IDLE_JOBS = 100
HORIZONS = {"1h": 3600, "6h": 6 * 3600, "12h": 12 * 3600, "24h": 86400, "3d": 3 * 86400, "7d": 7 * 86400}

_WAITS = (
    1,
    10,
    60,
    300,
    900,
    1800,
    3600,
    3 * 3600,
    6 * 3600,
    12 * 3600,
    *(d * 86400 for d in (1, 2, 4, 7, 14)),
)
_CALLS = (0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30)
_NAMED = "job_namespace job_kind job_name"
_JOB = f"{_NAMED} accelerator"


@dataclass(frozen=True)
class Definition:
    name: str
    kind: Literal["gauge", "counter", "histogram"]
    labels: tuple[str, ...]
    help: str
    buckets: tuple[float, ...] = ()

    def sample(self, value: float) -> Metric:
        return self.samples({(): value})

    def samples(self, values: Mapping[tuple[str, ...], float]) -> Metric:
        """For a figure that is read at the scrape."""
        kind = CounterMetricFamily if self.kind == "counter" else GaugeMetricFamily
        family = kind(self.name, self.help, labels=self.labels)
        for labels, value in values.items():
            family.add_metric(labels, value)
        return family

    def counter(self, registry: CollectorRegistry) -> Counter:
        return Counter(self.name, self.help, self.labels, registry=registry)

    def histogram(self, registry: CollectorRegistry) -> Histogram:
        return Histogram(self.name, self.help, self.labels, registry=registry, buckets=self.buckets)


class Section:
    def __init__(self, title: str, *, leader_only: bool = True) -> None:
        self.title = title
        self.leader_only = leader_only
        self.metrics: list[Definition] = []

    def add(self, name: str, labels: str, text: str, buckets: tuple[float, ...] = ()) -> Definition:
        kind: Literal["gauge", "counter"] = "counter" if name.endswith("_total") else "gauge"
        self.metrics.append(
            Definition(
                f"flexkeeper_{name}", "histogram" if buckets else kind, (*labels.split(),), text, buckets
            )
        )
        return self.metrics[-1]


_quota = Section("Slots")
ACTIVE = _quota.add("resize_requests_active", "", "Slots in use, by anything visible in this cluster.")
HELD = _quota.add("resize_requests_held", "holder", "Slots in use, by who holds them.")
LIMIT = _quota.add("resize_requests_limit", "", "The ResizeRequestQuota's limit.")
EFFECTIVE_LIMIT = _quota.add(
    "resize_requests_effective_limit", "", "The limit less headroom, or what fitted when Google last refused."
)
NAMESPACE_SLOTS = _quota.add("namespace_slots", "job_namespace", "Slots in use, by namespace.")
LINE_LENGTH = _quota.add("line_length", "", "Jobs in line for a slot, renewals included.")
LINE_OLDEST = _quota.add(
    "line_oldest_wait_seconds",
    "",
    "The longest wait among stopped or new jobs in line for a slot. 0 if none.",
)

_waits = Section("Waiting and failures")
CLAIMS = _waits.add("claims", "phase", "CapacityClaims, by phase.")
JOBS = _waits.add(
    "jobs", "job_namespace accelerator activity", "Jobs that have flex-start nodes or wait for them."
)
WAITING = _waits.add("waiting_jobs", "accelerator reason", "Jobs that hold Kueue quota and wait for nodes.")
NAMESPACE_WAITING = _waits.add("namespace_waiting_jobs", "job_namespace", "Waiting jobs, by namespace.")
JOB_WAIT = _waits.add(
    "job_wait_seconds", f"{_JOB} reason", f"How long each of the {TOP_JOBS} longest-waiting jobs has waited."
)
REQUEST_OLDEST = _waits.add(
    "request_oldest_wait_seconds",
    "accelerator",
    "The age of the oldest request that has yet to come, whoever made it. 0 if none.",
)
SLOT_WAIT = _waits.add(
    "slot_wait_seconds",
    "accelerator outcome",
    "Time in line for a slot, once for each attempt of a job.",
    _WAITS,
)
CAPACITY_WAIT = _waits.add(
    "capacity_wait_seconds",
    "accelerator outcome",
    "From a request's start to its end, whoever made it. NodeByNode makes no requests, and is left out.",
    _WAITS,
)
WAIT_ESTIMATE = _waits.add(
    "wait_estimate_seconds",
    "accelerator size statistic",
    "How long a new request would wait in Google's queue, from ten or more recent waits. +Inf if too few ended.",
)
WAITS_RECORDED = _waits.add("recorded_waits", "accelerator size", "Recent waits that estimates rest on.")
REQUEST_FAILURES = _waits.add(
    "request_failures_total", "class gke_reason", "ProvisioningRequests of ours that GKE failed."
)
OTHERS_REFUSED = _waits.add(
    "other_requests_refused_total",
    "reason",
    "Other people's queued requests that Google refused for lack of quota. Ours are among the setbacks.",
)
SETBACKS = _waits.add("setbacks_total", "reason", "Failures of any source after which the job tries again.")
REFUSED = _waits.add(
    "refused_jobs",
    "job_namespace object",
    "Jobs that wait because the API server refuses to create their claim or their request.",
)
BLOCKED = _waits.add("blocked_jobs", "job_namespace reason", "Jobs whose claim is Blocked: someone must act.")
JOB_BLOCKED = _waits.add(
    "job_blocked",
    f"{_JOB} reason",
    f"1 for each of the {TOP_JOBS} jobs that have been Blocked longest, by reason.",
)
REJECTIONS = _waits.add("rejections_total", "reason", "Jobs rejected.")

_life = Section("Node lifetime and recycling")
NODES_ENDING = _life.add("nodes_ending", "within", "Nodes of the cluster that state an end within this time.")
JOBS_EXPIRING = _life.add(
    "expiring_jobs", "accelerator within", "Jobs whose first node ends within this time."
)
JOBS_AT_RISK = _life.add(
    "at_risk_jobs", "accelerator within", "Those of them whose fresh nodes have not come."
)
JOBS_DUE = _life.add("due_jobs", "accelerator successor", "Jobs whose nodes are inside the lead time.")
JOB_TIME_LEFT = _life.add(
    "job_time_left_seconds",
    f"{_JOB} successor",
    f"Node life left to each of the {TOP_JOBS} soonest-expiring jobs.",
)
RENEWALS = _life.add("renewals_total", "accelerator", "Times that a job left its nodes for fresh ones.")
NODE_REUSES = _life.add(
    "node_reuses_total", "accelerator", "Times that a job took nodes that another had left."
)
HANDOVERS = _life.add("handovers_total", "reason method", "Stops of a job that flexkeeper began.")
HANDOVER_DURATION = _life.add(
    "handover_duration_seconds",
    "",
    "From the stop of a running job to its claim Ready again, with any wait for nodes.",
    (1, 5, 15, 30, 60, 120, 300, 900, 3600, 6 * 3600, 86400, 7 * 86400),
)
HANDOVER_GAP = _life.add(
    "handover_gap_seconds",
    "",
    "From a job's last old pod gone to its check Ready again, when the successor had come.",
    (0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60, 600),
)
IDLE = _life.add(
    "idle_accelerators",
    "accelerator",
    "GPUs and TPU chips held for a job that is not on them. Spares are left out.",
)
IDLE_SECONDS = _life.add("idle_accelerator_seconds_total", "accelerator", "Accelerator-seconds held idle.")

_faults = Section("Lost nodes, unhealthy nodes and maintenance")
LOST_NODES = _faults.add(
    "lost_nodes", "accelerator repair", "Nodes that jobs have lost and not yet had replaced."
)
JOB_LOST_NODES = _faults.add(
    "job_lost_nodes",
    f"{_JOB} repair",
    f"The same for each of the {TOP_JOBS} jobs that have lost most, with and without a repair.",
)
NODE_LOSSES = _faults.add("node_losses_total", "accelerator", "Nodes that jobs have lost.")
NODE_ISSUES = _faults.add(
    "node_issues", "accelerator cause", "Issues that jobs' nodes have now, up to 64 for a job."
)
NODE_ISSUES_SEEN = _faults.add("node_issues_total", "cause", "Issues that jobs' nodes have had.")
REPAIRS = _faults.add(
    "repairs_total", "accelerator cause", "Times that a job was stopped to change nodes that were not ending."
)

_cost = Section("Goodput and cost")
JOB_SECONDS = _cost.add(
    "job_activity_seconds_total",
    "job_namespace accelerator activity",
    "Time that jobs with claims have spent.",
)
LOST_SECONDS = _cost.add(
    "lost_seconds_total", "job_namespace accelerator cause", "The stopped part of that time, by cause."
)
JOB_TIME = _cost.add(
    "job_time_seconds_total",
    f"{_NAMED} activity",
    f"Running and stopped time of each of the {TIMED_JOBS} jobs that have had nodes longest.",
)
JOB_BILLED_IDLE = _cost.add(
    "job_billed_idle_seconds_total",
    _NAMED,
    f"Time for which each of those jobs, and up to {TIMED_IDLE_JOBS} more, had accelerators and did not train.",
)
ACCELERATORS = _cost.add(
    "accelerators", "job_namespace accelerator use", "GPUs and TPU chips that jobs with claims have."
)
BEYOND_QUOTA = _cost.add(
    "accelerators_beyond_quota",
    "job_namespace accelerator role",
    "Those of them that are billed on top of the job's Kueue quota.",
)
ACCELERATOR_SECONDS = _cost.add(
    "accelerator_seconds_total",
    "job_namespace accelerator use",
    "Jobs' accelerators, times seconds.",
)
COST = _cost.add(
    "cost_total",
    "job_namespace accelerator use",
    "What they have cost, at the prices in their policy. Accelerators with no price are left out.",
)

_slices = Section("TPU slices")
SLICES = _slices.add("tpu_slices", "accelerator state", "Multi-host and dynamic slices that claims need.")
ASSEMBLING = _slices.add(
    "assembling_jobs", "accelerator", "Jobs that have some of their slices, and not all."
)
DYNAMIC_SLICES = _slices.add("dynamic_slices", "state", "GKE's Slice objects, whoever made them.")
PARTITIONS = _slices.add("partitions", "size health", "Partitions for dynamic slicing. The sizes overlap.")
FREE_PARTITIONS = _slices.add(
    "partitions_free", "size", "Healthy partitions that overlap no Slice and no quarantine."
)
QUARANTINED = _slices.add("partitions_quarantined", "size", "Partitions left alone after a failure.")

_health = Section("Controller health", leader_only=False)
BUILD = _health.add("build_info", "version", "The running version. Always 1.")
LEADER = _health.add("leader", "", "1 if this replica leads.")
RECONCILES = _health.add("reconciles_total", "queue result", "Reconciles, by how they ended.")
RECONCILE_DURATION = _health.add(
    "reconcile_duration_seconds", "queue", "Time that a reconcile takes.", _CALLS
)
QUEUE_DEPTH = _health.add("workqueue_depth", "queue", "Keys that wait for a worker.")
API_REQUESTS = _health.add("api_requests_total", "method code", "Calls to the API server, each try counted.")
API_DURATION = _health.add(
    "api_request_duration_seconds", "method", "Time until the API server answers.", _CALLS
)
WATCH_FAILURES = _health.add("watch_failures_total", "resource", "Lists and watches that failed.")
CACHED = _health.add("cached_objects", "resource", "Objects in this replica's caches.")
UNREADABLE = _health.add("unreadable_objects", "resource", "Objects that flexkeeper cannot parse.")

SECTIONS = (_quota, _waits, _life, _faults, _cost, _slices, _health)
