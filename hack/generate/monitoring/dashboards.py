"""The four dashboards. The first row of each answers its question."""

from admission.telemetry import catalogue as m
from admission.telemetry.catalogue import Definition
from hack.generate.monitoring.panels import (
    BAD_IF_ANY,
    WARN_IF_ANY,
    Steps,
    board,
    current,
    figure,
    graph,
    grown,
    listing,
    or_zero,
    quantile,
    series,
    total,
)

_HOUR = 3600
_RANGE = "$__range"
_JOB = {"job_namespace": "Namespace", "job_kind": "Kind", "job_name": "Job", "accelerator": "Accelerator"}
_TIME_LEFT: Steps = ((None, "red"), (_HOUR, "orange"), (12 * _HOUR, "green"))
_TIME_WAITED: Steps = ((None, "green"), (_HOUR, "orange"), (24 * _HOUR, "red"))


def dashboard_files() -> dict[str, str]:
    boards = {"queue": _queue(), "lifetime": _lifetime(), "slices": _slices(), "controller": _controller()}
    return {f"dashboards/flexkeeper-{name}.json": text for name, text in boards.items()}


def _queue() -> str:
    in_use = f"{total(m.ACTIVE)} / clamp_min({total(m.EFFECTIVE_LIMIT)}, 1)"
    nearly_full = f"{current(m.ACTIVE)} >= bool 0.9 * {current(m.EFFECTIVE_LIMIT)}"
    answer = [
        figure(
            "Quota is the bottleneck",
            "Yes when jobs are in line and nine tenths of the slots are taken. If No while jobs are in line, "
            "a cap or a turn at renewing or assembling holds them.",
            f"max(({nearly_full}) * ({current(m.LINE_LENGTH)} > bool 0))",
            steps=BAD_IF_ANY,
            words=("No", "Yes"),
        ),
        figure(
            "Slots in use",
            "As a share of the effective limit.",
            in_use,
            "percentunit",
            ((None, "green"), (0.8, "orange"), (1, "red")),
        ),
        figure(
            "In line for a slot",
            "A higher quota would help these jobs.",
            total(m.LINE_LENGTH),
            steps=WARN_IF_ANY,
        ),
        figure(
            "Oldest wait in line", m.LINE_OLDEST.help, f"max({current(m.LINE_OLDEST)})", "s", _TIME_WAITED
        ),
        figure(
            "Waiting for Google",
            "Jobs whose requests are made. A higher quota would not help them.",
            total(m.CLAIMS, 'phase="Provisioning"'),
        ),
        figure(
            "Backing off",
            "Jobs that wait after a failed request.",
            total(m.CLAIMS, 'phase="BackingOff"'),
            steps=WARN_IF_ANY,
        ),
    ]
    slots = [
        graph(
            "Slots",
            "An effective limit below the limit is headroom, or what fitted when Google last refused.",
            {
                "{{holder}}": total(m.HELD, by="holder"),
                "limit": total(m.LIMIT),
                "effective limit": total(m.EFFECTIVE_LIMIT),
            },
            stacked=["{{holder}}"],
        ),
        graph(
            "Slots by namespace",
            f"The {m.TOP_NAMESPACES} that hold most. The rest are summed as other.",
            {"{{job_namespace}}": total(m.NAMESPACE_SLOTS, by="job_namespace")},
            stacked=["{{job_namespace}}"],
        ),
    ]
    longest = listing(
        "Longest-waiting jobs",
        f"The cluster's {m.TOP_JOBS} longest waits. For any job: kubectl flexkeeper explain job/NAME.",
        current(m.JOB_WAIT),
        _JOB | {"reason": "Waits for", "Value": "Waited"},
        "s",
        _TIME_WAITED,
    )
    waiting = [
        graph(
            "Waiting jobs by reason",
            m.WAITING.help,
            {"{{reason}}": total(m.WAITING, by="reason")},
            stacked=["{{reason}}"],
        ),
        graph(
            "Waiting jobs by namespace",
            f"The {m.TOP_NAMESPACES} with most. The rest are summed as other.",
            {"{{job_namespace}}": total(m.NAMESPACE_WAITING, by="job_namespace")},
            stacked=["{{job_namespace}}"],
        ),
        graph(
            "Claims by phase",
            "Released claims are left out.",
            {"{{phase}}": total(m.CLAIMS, 'phase!="Released"', by="phase")},
            stacked=["{{phase}}"],
        ),
    ]
    waits = [
        graph(
            title,
            "Of the waits that ended well in the six hours before each point.",
            {
                f"{{{{accelerator}}}} {name}": quantile(
                    share, metric, "6h", f'outcome="{outcome}"', by="accelerator"
                )
                for name, share in (("median", 0.5), ("p90", 0.9))
            },
            "s",
        )
        for title, metric, outcome in (
            ("Wait for a slot", m.SLOT_WAIT, "granted"),
            ("Wait for capacity", m.CAPACITY_WAIT, "provisioned"),
        )
    ]
    outcomes = listing(
        "How requests ended",
        "In the time range.",
        _events(m.CAPACITY_WAIT, "accelerator, outcome", suffix="_count"),
        {"accelerator": "Accelerator", "outcome": "Outcome", "Value": "Requests"},
    )
    failures = [
        graph("Setbacks per hour", m.SETBACKS.help, {"{{reason}}": grown(m.SETBACKS, "1h", by="reason")}),
        listing(
            "What GKE said",
            "Failed requests in the time range. Only the class retry costs a job a retry.",
            _events(m.REQUEST_FAILURES, "gke_reason, class"),
            {"gke_reason": "Reason", "class": "Class", "Value": "Requests"},
        ),
        listing(
            "Rejected jobs",
            "In the time range. Each claim's message gives the remedy.",
            _events(m.REJECTIONS, "reason"),
            {"reason": "Reason", "Value": "Jobs"},
            steps=BAD_IF_ANY,
        ),
    ]
    return board(
        "queue",
        "Queue and quota",
        "Is the quota the bottleneck, and why is a job waiting?",
        "24h",
        {
            "Is the quota the bottleneck?": [answer, slots],
            "Why is a job waiting?": [[longest], waiting],
            "How long do waits take?": [[*waits, outcomes]],
            "What fails?": [failures],
        },
    )


def _lifetime() -> str:
    answer = [
        figure(
            "Next expiry",
            "Until the first node under any job ends.",
            f"min({current(m.JOB_TIME_LEFT)})",
            "s",
            _TIME_LEFT,
        ),
        figure(
            "Jobs expiring in 12 h",
            "Jobs whose first node ends by then, renewing or not.",
            or_zero(total(m.JOBS_EXPIRING, 'within="12h"')),
            steps=WARN_IF_ANY,
        ),
        figure("Nodes ending in 12 h", m.NODES_ENDING.help, total(m.NODES_ENDING, 'within="12h"')),
        figure(
            "Due, successor awaited",
            "Inside the lead time, with fresh nodes asked for and not yet come.",
            or_zero(total(m.JOBS_DUE, 'successor="awaited"')),
            steps=WARN_IF_ANY,
        ),
        figure(
            "Due, no successor",
            "Inside the lead time, and not renewing, or the renewal failed.",
            or_zero(total(m.JOBS_DUE, 'successor="none"')),
            steps=BAD_IF_ANY,
        ),
        figure("Idle accelerators", m.IDLE.help, or_zero(total(m.IDLE)), steps=WARN_IF_ANY),
    ]
    soonest = listing(
        "Soonest-expiring jobs",
        f"The cluster's {m.TOP_JOBS} soonest. The successor is not_due until the lead time begins.",
        current(m.JOB_TIME_LEFT),
        _JOB | {"successor": "Successor", "Value": "Time left"},
        "s",
        _TIME_LEFT,
        largest_first=False,
    )
    ahead = [
        graph(
            "Jobs by time left",
            "Each line includes the shorter ones.",
            {"within {{within}}": total(m.JOBS_EXPIRING, by="within")},
        ),
        graph(
            "Jobs inside the lead time",
            "By the state of their successor.",
            {"{{successor}}": total(m.JOBS_DUE, by="successor")},
            stacked=["{{successor}}"],
        ),
    ]
    renewals = [
        figure("Renewals", "Moves to fresh nodes in the time range.", or_zero(grown(m.RENEWALS, _RANGE))),
        figure(
            "Handover time, p90",
            m.HANDOVER_DURATION.help,
            quantile(0.9, m.HANDOVER_DURATION, _RANGE),
            "s",
            ((None, "green"), (300, "orange"), (_HOUR, "red")),
        ),
        figure(
            "flexkeeper's part, p90",
            m.HANDOVER_GAP.help,
            quantile(0.9, m.HANDOVER_GAP, _RANGE),
            "s",
            ((None, "green"), (2.5, "orange"), (60, "red")),
        ),
        figure(
            "Idle accelerator-hours",
            "Billed and unused in the time range, for early slices and successors.",
            or_zero(f"{grown(m.IDLE_SECONDS, _RANGE)} / {_HOUR}"),
        ),
    ]
    costs = [
        listing(
            "Handovers",
            "In the time range. With NodesEnding the job stopped before its successor came.",
            _events(m.HANDOVERS, "reason, method"),
            {"reason": "Reason", "method": "Method", "Value": "Handovers"},
        ),
        graph(
            "Accelerators held idle",
            m.IDLE.help,
            {"{{accelerator}}": total(m.IDLE, by="accelerator")},
            stacked=["{{accelerator}}"],
        ),
    ]
    return board(
        "lifetime",
        "Node lifetime and recycling",
        "What expires tonight, and will it be renewed?",
        "24h",
        {"What expires tonight?": [answer, [soonest], ahead], "What does renewing cost?": [renewals, costs]},
    )


def _slices() -> str:
    tpus = 'accelerator=~".*tpu.*"'
    answer = [
        figure("Slices ready", "Of jobs that have all of theirs.", or_zero(total(m.SLICES, 'state="ready"'))),
        figure(
            "Slices awaited",
            "In line, in Google's queue, or forming.",
            or_zero(total(m.SLICES, 'state=~"waiting|requested"')),
        ),
        figure(
            "Slices held",
            "They have come, and wait for the rest of their job or for a handover.",
            or_zero(total(m.SLICES, 'state="held"')),
            steps=WARN_IF_ANY,
        ),
        figure("Jobs assembling", m.ASSEMBLING.help, or_zero(total(m.ASSEMBLING)), steps=WARN_IF_ANY),
        figure(
            "Idle chips",
            "TPU chips that are billed while their job cannot start.",
            or_zero(total(m.IDLE, tpus)),
            steps=WARN_IF_ANY,
        ),
        figure(
            "Capacity lost",
            "Slices and groups that failed in the time range.",
            or_zero(grown(m.SETBACKS, _RANGE, 'reason="CapacityLost"')),
            steps=BAD_IF_ANY,
        ),
    ]
    over_time = [
        graph(
            "Slices by state",
            m.SLICES.help,
            {"{{accelerator}} {{state}}": total(m.SLICES, by="accelerator, state")},
            stacked=["{{accelerator}} {{state}}"],
        ),
        listing(
            "Longest-waiting TPU jobs",
            f"Those among the cluster's {m.TOP_JOBS} longest waits.",
            current(m.JOB_WAIT, tpus),
            _JOB | {"reason": "Waits for", "Value": "Waited"},
            "s",
            _TIME_WAITED,
        ),
    ]
    cube = 'size="4x4x4"'
    room = [
        listing(
            "Free partitions",
            f"{m.FREE_PARTITIONS.help} The sizes overlap, so do not add them.",
            total(m.FREE_PARTITIONS, by="size"),
            {"size": "Size", "Value": "Free"},
            steps=((None, "red"), (1, "green")),
        ),
        graph(
            "Cubes by health",
            "Whole 4x4x4 partitions.",
            {"{{health}}": total(m.PARTITIONS, cube, by="health")},
            stacked=["{{health}}"],
        ),
    ]
    faults = [
        graph(
            "Slice objects",
            m.DYNAMIC_SLICES.help,
            {"{{state}}": total(m.DYNAMIC_SLICES, by="state")},
            stacked=["{{state}}"],
        ),
        graph("Quarantined partitions", m.QUARANTINED.help, {"{{size}}": total(m.QUARANTINED, by="size")}),
    ]
    return board(
        "slices",
        "TPU slices",
        "Do jobs have their slices, and is there room for more?",
        "24h",
        {
            "Do jobs have their slices?": [answer, over_time],
            "Dynamic slicing: is there room?": [room, faults],
        },
    )


def _controller() -> str:
    # Not filtered by replica: a standby alone would read as no leader.
    leaders = f'min(sum by (cluster) ({m.LEADER.name}{{cluster=~"$cluster"}}))'
    failed = series(m.API_REQUESTS, 'code=~"5..|401|429|none"')
    calls = f"sum(rate({series(m.API_REQUESTS)}[$__rate_interval]))"
    answer = [
        figure(
            "Leaders",
            "Each cluster must have one. This shows the cluster with fewest.",
            f"{leaders} or vector(0)",
            steps=((None, "red"), (1, "green"), (2, "red")),
        ),
        figure(
            "Replicas",
            "Those that Prometheus reaches.",
            f"count({series(m.BUILD)})",
            steps=((None, "red"), (1, "orange"), (2, "green")),
        ),
        figure(
            "Failed reconciles",
            "In the time range. Conflicts with a stale cache are left out.",
            f"sum(increase({_failed_reconciles()}[{_RANGE}]))",
            steps=WARN_IF_ANY,
        ),
        figure(
            "API errors",
            "The share of calls that got no answer, a 5xx, a 401 or a 429.",
            f"(sum(rate({failed}[$__rate_interval])) or vector(0)) / ({calls} > 0)",
            "percentunit",
            ((None, "green"), (0.01, "orange"), (0.05, "red")),
        ),
        figure(
            "Backlog",
            m.QUEUE_DEPTH.help,
            f"sum({series(m.QUEUE_DEPTH)})",
            steps=((None, "green"), (100, "orange"), (1000, "red")),
        ),
        figure(
            "Unreadable objects",
            f"{m.UNREADABLE.help} Each has an Event that names the field.",
            f"sum({current(m.UNREADABLE)})",
            steps=WARN_IF_ANY,
        ),
    ]
    work = [
        graph(
            "Reconciles",
            "Stale means that the cache was behind, which is routine.",
            {"{{result}}": _rate(m.RECONCILES, "result")},
            "ops",
        ),
        graph(
            "Reconcile time, p99",
            "With the calls that it makes. The quota's status pauses a second on purpose.",
            {"{{queue}}": _p99(m.RECONCILE_DURATION, "queue")},
            "s",
        ),
        graph(
            "Work queue depth", m.QUEUE_DEPTH.help, {"{{queue}}": f"sum by (queue) ({series(m.QUEUE_DEPTH)})"}
        ),
    ]
    api = [
        graph(
            "API calls",
            "404 and 409 are routine.",
            {"{{method}} {{code}}": _rate(m.API_REQUESTS, "method, code")},
            "reqps",
        ),
        graph("API latency, p99", m.API_DURATION.help, {"{{method}}": _p99(m.API_DURATION, "method")}, "s"),
        graph(
            "Watch failures",
            "While a watch fails, its cache is stale.",
            {"{{instance}}": _rate(m.WATCH_FAILURES, "instance")},
            "ops",
        ),
    ]
    ours = f"and on (cluster, job, instance) {series(m.BUILD)}"
    process = [
        graph(
            "Memory",
            "Resident. The shipped limit is 1 GiB.",
            {"{{instance}}": f"process_resident_memory_bytes {ours}"},
            "bytes",
        ),
        graph(
            "CPU",
            "A replica can use one core at most.",
            {"{{instance}}": f"rate(process_cpu_seconds_total[$__rate_interval]) {ours}"},
            "percentunit",
        ),
        graph(
            "Cached objects",
            "Memory grows with these.",
            {"{{resource}}": f"max by (resource) ({series(m.CACHED)}) > 0"},
        ),
    ]
    replicas = listing(
        "Replicas and versions",
        "The leader shows 1.",
        f"max by (cluster, instance, version) ({series(m.LEADER)} "
        f"* on (cluster, job, instance) group_left (version) {series(m.BUILD)})",
        {"instance": "Replica", "version": "Version", "Value": "Leads"},
    )
    return board(
        "controller",
        "Controller health",
        "Is flexkeeper itself well?",
        "6h",
        {
            "Is flexkeeper well?": [answer],
            "Work": [work],
            "The API server": [api],
            "Replicas": [process, [replicas]],
        },
    )


def _events(metric: Definition, by: str, suffix: str = "") -> str:
    return f"round({grown(metric, _RANGE, by=by, suffix=suffix)}) > 0"


def _failed_reconciles() -> str:
    return series(m.RECONCILES, 'result=~"error|crash"')


def _rate(metric: Definition, by: str, suffix: str = "") -> str:
    return f"sum by ({by}) (rate({series(metric, suffix=suffix)}[$__rate_interval]))"


def _p99(metric: Definition, by: str) -> str:
    return f"histogram_quantile(0.99, {_rate(metric, f'{by}, le', '_bucket')}) >= 0"
