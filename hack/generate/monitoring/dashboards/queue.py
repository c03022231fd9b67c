"""Is the quota the bottleneck, and why is a job waiting?"""

from admission.telemetry import catalogue as m
from hack.generate.monitoring.panels import (
    BAD_IF_ANY,
    JOB_COLUMNS,
    TIME_WAITED,
    WARN_IF_ANY,
    board,
    figure,
    graph,
    listing,
)
from hack.generate.monitoring.queries import (
    current,
    events,
    happened,
    or_zero,
    quantile,
    refusals,
    total,
)

_CLUSTER = 'cluster=~"$cluster"'


def dashboard() -> str:
    in_use = f"max({current(m.ACTIVE)} / clamp_min({current(m.EFFECTIVE_LIMIT)}, 1))"
    nearly_full = f"{current(m.ACTIVE)} >= bool 0.9 * {current(m.EFFECTIVE_LIMIT)}"
    held_back = f"({nearly_full}) * ({current(m.LINE_LENGTH)} > bool 0)"
    overflowed = f"max by (cluster) ({refusals(_CLUSTER, reasons='ResizeQuotaExceeded')}) > bool 0"
    answer = [
        figure(
            "Quota is the bottleneck",
            "Yes when jobs are in line and nine tenths of the slots are taken, or when Google has found the "
            "quota full within the last hour. If No while jobs are in line, a cap or a turn at renewing or "
            "assembling holds them.",
            f"max({held_back} > 0 or {overflowed} or {held_back})",
            steps=BAD_IF_ANY,
            words=("No", "Yes"),
        ),
        figure(
            "Slots in use",
            "As a share of the effective limit, in the fullest cluster.",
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
        figure("Oldest wait in line", m.LINE_OLDEST.help, f"max({current(m.LINE_OLDEST)})", "s", TIME_WAITED),
        figure(
            "Waiting for Google",
            "Jobs whose requests are made. A higher quota would not help them.",
            or_zero(total(m.WAITING, 'reason=~"WaitingForCapacity|NotPlaced|Forming|WaitingForNodes"')),
        ),
        figure(
            "Backing off",
            "Jobs that wait after a failed request.",
            total(m.CLAIMS, 'phase="BackingOff"'),
            steps=WARN_IF_ANY,
        ),
        figure(
            "Oldest request",
            "The longest wait in Google's queue that is still going on, whoever made the request.",
            or_zero(f"max({current(m.REQUEST_OLDEST)})"),
            "s",
            TIME_WAITED,
        ),
        figure(
            "Refused by Google",
            "Requests that failed for lack of quota in the last hour, whoever made them.",
            f"sum({refusals(_CLUSTER)})",
            steps=BAD_IF_ANY,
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
        JOB_COLUMNS | {"reason": "Waits for", "Value": "Waited"},
        "s",
        TIME_WAITED,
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
            "The oldest wait that is going on, and the waits that ended well in the six hours before each point.",
            {
                f"{{{{accelerator}}}} {name}": quantile(
                    share, metric, "6h", f'outcome="{outcome}"', by="accelerator"
                )
                for name, share in (("median", 0.5), ("p90", 0.9))
            }
            | {f"{prefix}oldest under way": f"{oldest} > 0"},
            "s",
        )
        for title, metric, outcome, prefix, oldest in (
            ("Wait for a slot", m.SLOT_WAIT, "granted", "", f"max({current(m.LINE_OLDEST)})"),
            (
                "Wait for capacity",
                m.CAPACITY_WAIT,
                "provisioned",
                "{{accelerator}} ",
                f"max by (accelerator) ({current(m.REQUEST_OLDEST)})",
            ),
        )
    ]
    outcomes = listing(
        "How requests ended",
        "In the time range.",
        happened(m.CAPACITY_WAIT, "accelerator, outcome", suffix="_count"),
        {"accelerator": "Accelerator", "outcome": "Outcome", "Value": "Requests"},
    )
    estimates = listing(
        "Expected wait",
        "For a new request in Google's queue, from ten or more recent waits. Nine in ten stay within the upper bound.",
        current(m.WAIT_ESTIMATE),
        {"accelerator": "Accelerator", "size": "Pods", "statistic": "Statistic", "Value": "Wait"},
        "s",
        TIME_WAITED,
    )
    refused = [
        graph(
            "Google's refusals per hour",
            "Requests that failed for lack of quota, whoever made them. Under Kueue's built-in check, each costs "
            "its job a retry.",
            {"{{reason}}": f"sum by (reason) ({refusals(_CLUSTER)})"},
        ),
        listing(
            "Refused by the API server",
            m.REFUSED.help,
            f"{current(m.REFUSED)} > 0",
            {"job_namespace": "Namespace", "object": "Cannot create", "Value": "Jobs"},
            steps=BAD_IF_ANY,
        ),
    ]
    failures = [
        graph("Setbacks per hour", m.SETBACKS.help, {"{{reason}}": events(m.SETBACKS, "1h", by="reason")}),
        listing(
            "What GKE said",
            "Failed requests in the time range. Only the class retry costs a job a retry.",
            happened(m.REQUEST_FAILURES, "gke_reason, class"),
            {"gke_reason": "Reason", "class": "Class", "Value": "Requests"},
        ),
        listing(
            "Rejected jobs",
            "In the time range. Each claim's message gives the remedy.",
            happened(m.REJECTIONS, "reason"),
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
            "Is the quota the bottleneck?": [answer[:4], answer[4:], slots],
            "Why is a job waiting?": [[longest], waiting],
            "How long do waits take?": [waits, [estimates, outcomes]],
            "What fails?": [failures, refused],
        },
    )
