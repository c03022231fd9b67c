"""The alert rules, and the three forms in which they ship.

Each keeps the `cluster` label, if there is one, and drops the replica's, so a failover restarts no alert's clock.
"""

from dataclasses import dataclass

from admission.api import names
from admission.api.base import Json
from admission.api.causes import Cause
from admission.api.phases import Reason
from admission.telemetry import catalogue as m
from hack.generate.monitoring.queries import clusters_seen, fresh, refusals

RUNBOOK = "docs/reference/runbook.md"

_JOB = "cluster, job_namespace, job_kind, job_name"
_NAME = "{{ $labels.job_kind }} {{ $labels.job_namespace }}/{{ $labels.job_name }}"
_IGNORED = f'{{cause="{Cause.SIGNAL_IGNORED}"}}'
_UNSAFE, _SAFE = (
    f'{m.JOB_TIME_LEFT.name}{{successor=~"{states}"}}' for states in ("none|awaited", "ready|not_due")
)


@dataclass(frozen=True)
class Alert:
    name: str
    severity: str
    minutes: int
    expression: str
    summary: str
    description: str
    first_steps: tuple[str, ...]
    """For the runbook."""

    def rule(self) -> Json:
        return {
            "alert": self.name,
            "expr": self.expression,
            "for": f"{self.minutes}m",
            "labels": {"severity": self.severity},
            "annotations": {
                "summary": self.summary,
                "description": self.description,
                "runbook_url": f"{RUNBOOK}#{self.name.lower()}",
            },
        }


def _lately(gauge: m.Definition, by: str = "cluster", matchers: str = "") -> str:
    """Bridges the half minute or so for which a failover leaves nobody reporting."""
    return f"max by ({by}) (last_over_time({gauge.name}{matchers}[2m]))"


def _billed_idle(window: str) -> str:
    return f"sum by ({_JOB}) (increase({m.JOB_BILLED_IDLE.name}[{window}]))"


def _blocked(reason: Reason) -> str:
    return _lately(m.JOB_BLOCKED, _JOB, f'{{reason="{reason}"}}') + " > 0"


ALERTS = (
    Alert(
        "FlexkeeperQuotaSaturated",
        "warning",
        60,
        f"{_lately(m.LINE_LENGTH)} > 0 and {_lately(m.ACTIVE)} >= 0.9 * {_lately(m.EFFECTIVE_LIMIT)}",
        "Jobs have waited an hour on a full resize-request quota.",
        "{{ $value }} jobs are in line for a slot.",
        (
            "If the slots are flexkeeper's own, ask Google to raise `ACTIVE_RESIZE_REQUESTS`, and then raise "
            "`spec.limit`.",
            "If the effective limit in `kubectl get resizerequestquota` is lower than the limit, the cause is "
            "`spec.headroom` or a refusal by Google.",
            "If others hold many slots, find them with `kubectl get provisioningrequests -A`.",
            "If one accelerator or namespace holds most, cap it so that other jobs pass.",
        ),
    ),
    Alert(
        "FlexkeeperGoogleRefusing",
        "warning",
        5,
        f"{refusals()} >= 3",
        "Google keeps refusing requests for lack of quota.",
        "{{ $value }} requests failed with {{ $labels.reason }} in the last hour.",
        (
            "For `ResizeQuotaExceeded`, lower `spec.limit` so that the clusters' shares add up to the quota. "
            "`status.refusal.fitted` is what Google allowed.",
            "For `CloudQuotaExceeded`, the claims' messages name the quota. Have it raised, or lower the "
            "ClusterQueue's quota to match.",
        ),
    ),
    Alert(
        "FlexkeeperExpiryWithoutSuccessor",
        "warning",
        2,
        # Bridging a failover also keeps the series of a job whose successor has just come.
        f"min by ({_JOB}) (last_over_time({_UNSAFE}[2m])) < 1800 unless on ({_JOB}) {fresh(_SAFE)}",
        "A job's nodes end within half an hour, and no fresh ones have come.",
        "The nodes of {{ $labels.job_kind }} {{ $labels.job_namespace }}/{{ $labels.job_name }} end in "
        "{{ $value | humanizeDuration }}.",
        (
            "If the job does not renew, its pods will be killed. Have its owner write a checkpoint, or turn "
            "renewal on if it can resume.",
            "If it renews, it is stopped in time and resumes when nodes come. Mend what its reason names, and "
            "lengthen the lead time if this recurs.",
            "Jobs that are meant to finish just before their nodes raise it too, so route it to owners by "
            "`job_namespace`.",
        ),
    ),
    Alert(
        "FlexkeeperNodeLost",
        "warning",
        5,
        _lately(m.JOB_LOST_NODES, _JOB, '{repair="none"}') + " > 0",
        "A job has lost a node, and is not being repaired.",
        "{{ $labels.job_kind }} {{ $labels.job_namespace }}/{{ $labels.job_name }} lacks {{ $value }} of its "
        "nodes. The rest are billed.",
        (
            "If the job does not renew, turn renewal on to repair it, or delete it to stop paying.",
            "If its queue is on Hold, end the Hold, or the repair waits for up to an hour.",
            "If it has restarted often without progress, mend the job.",
        ),
    ),
    Alert(
        "FlexkeeperCreateRefused",
        "warning",
        10,
        # The gauge dips at each fresh try.
        f"max by (cluster, job_namespace, object) (max_over_time({m.REFUSED.name}[3m])) > 0",
        "The API server keeps refusing what flexkeeper must create for jobs.",
        "The {{ $labels.object }} cannot be created for {{ $value }} of the jobs in {{ $labels.job_namespace }}.",
        (
            "Read the server's answer in `kubectl -n NAMESPACE get events --field-selector reason=FailedCreate`.",
            "Let flexkeeper's ServiceAccount through the policy, webhook or ResourceQuota. The jobs then go on by "
            "themselves.",
        ),
    ),
    Alert(
        "FlexkeeperIdleCapacityHeld",
        "warning",
        30,
        f"{_lately(m.IDLE, 'cluster, accelerator')} > 0",
        "Accelerators have been billed and idle for half an hour.",
        "{{ $value }} {{ $labels.accelerator }} are held for jobs that cannot start on them yet.",
        (
            "`kubectl get capacityclaims -A` says which nodes have come and until when they are held. Spares do "
            "not raise this alert.",
            "For a Multislice job, check that each missing slice has a free node pool.",
            "For a successor, look for a pod that does not terminate, a queue on Hold, or a requeued job that "
            "waits for quota.",
            "If a job often waits for a lost node, give it a spare.",
        ),
    ),
    Alert(
        "FlexkeeperBilledNotTraining",
        "warning",
        2,
        # Time is added up, as a job that crashes trains for a moment at each restart.
        f"{_billed_idle('1h')} > 1800 and {_billed_idle('10m')} > 0",
        "A job has been billed, and has not trained, for over half of the last hour.",
        _NAME
        + " has had accelerators without training for {{ $value | humanizeDuration }} of the last hour.",
        (
            "`explain` names the pod and the cause, and `usage` shows the cost. Short spells add up, so repeated "
            "crashes raise it too.",
            "Only Ready pods count as training, so check the readiness probe of a pod that runs.",
            "Have the owner mend the job, or delete it to stop paying.",
        ),
    ),
    Alert(
        "FlexkeeperPurchasesStopped",
        "warning",
        2,
        _blocked(Reason.NO_PROGRESS),
        "Nothing more is bought for a job that made no progress on its last nodes.",
        _NAME + " waits for its back-off to end, or for flexkeeper retry.",
        (
            "The usual causes are an image that cannot be pulled and pods that do not fit the nodes.",
            "Mend the job, and end its wait with `flexkeeper retry`.",
        ),
    ),
    Alert(
        "FlexkeeperWriteRefused",
        "warning",
        10,
        _blocked(Reason.WRITE_REFUSED),
        "The API server keeps refusing a write that a job needs.",
        "The claim of " + _NAME + " names the write and the server's answer.",
        (
            "If the answer names a webhook or a policy, let flexkeeper's ServiceAccount through it.",
            "If it names a permission, run `flexkeeper doctor` and apply the manifests again.",
        ),
    ),
    Alert(
        "FlexkeeperHealthSignalIgnored",
        "warning",
        2,
        f"sum by (cluster) ({_lately(m.NODE_ISSUES, 'cluster, accelerator', _IGNORED)}) > 0",
        "A health signal fires on too many nodes to be believed.",
        "{{ $value }} nodes show it, and none is replaced for it.",
        (
            "The claims' `status.nodeIssues` list the nodes and the signal, under the cause `SignalIgnored`.",
            "If the nodes are well, mend the agent or switch its signal off in the policy. Otherwise use "
            "`flexkeeper replace`.",
        ),
    ),
    Alert(
        "FlexkeeperNoLeader",
        "critical",
        5,
        f"(max by (cluster) {fresh(m.LEADER.name)} or {clusters_seen(m.LEADER.name)}) == 0 "
        f"or absent_over_time({m.LEADER.name}[1d])",
        "No replica of flexkeeper leads.",
        "No job is admitted or renewed until one does.",
        (
            "Run `kubectl -n flexkeeper-system get pods,lease`. If the Lease has a live holder, check "
            "Prometheus's targets.",
            "A pod that keeps restarting gives the cause in its last log line. If it was `OOMKilled`, raise its "
            "memory limit.",
            "The alert lasts for a day after a cluster's last report, so silence it when you remove one.",
        ),
    ),
    Alert(
        "FlexkeeperReconcileErrors",
        "warning",
        15,
        f'sum by (cluster, queue) (increase({m.RECONCILES.name}{{result=~"error|crash"}}[5m])) > 0',
        "flexkeeper keeps failing to reconcile.",
        "Reconciles of {{ $labels.queue }} have been failing for 15 minutes.",
        (
            "For `reconcile failed` in the logs, mend the permission, webhook or API server that the entry names.",
            "`reconcile crashed` is a bug. Report its traceback.",
        ),
    ),
    Alert(
        "FlexkeeperWatchErrors",
        "warning",
        15,
        f"sum by (cluster, resource) (increase({m.WATCH_FAILURES.name}[5m])) > 0",
        "flexkeeper cannot watch the cluster.",
        "Its view of {{ $labels.resource }} may be stale.",
        (
            "The `watch failed` log entries give the server's answer.",
            "`flexkeeper doctor` finds a missing permission or CRD. Otherwise look for a conversion webhook that "
            "is down.",
        ),
    ),
)


def rule_documents() -> dict[str, Json]:
    plain = {
        "groups": [{"name": "flexkeeper", "interval": "30s", "rules": [alert.rule() for alert in ALERTS]}]
    }
    metadata = {"name": "flexkeeper", "namespace": names.DEFAULT_NAMESPACE}
    return {
        "manifests/components/prometheus-operator/prometheusrule.yaml": {
            "apiVersion": "monitoring.coreos.com/v1",
            "kind": "PrometheusRule",
            "metadata": metadata,
            "spec": plain,
        },
        "manifests/components/managed-prometheus/rules.yaml": {
            "apiVersion": "monitoring.googleapis.com/v1",
            "kind": "Rules",
            "metadata": metadata,
            "spec": plain,
        },
        "dashboards/alerts.rules.yaml": plain,
    }
