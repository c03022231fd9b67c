"""The PromQL that dashboards and alerts share. It must be right on Google's Managed Prometheus too, which keeps
no staleness markers, drops a counter's first sample and matches metric names only exactly.
"""

from admission.telemetry import catalogue
from admission.telemetry.catalogue import Definition

HOUR = 3600
RANGE = "$__range"
FILTERS = {
    "cluster": ("Cluster", catalogue.BUILD),
    "accelerator": ("Accelerator", catalogue.JOBS),
    "job_namespace": ("Namespace", catalogue.JOBS),
    "instance": ("Replica", catalogue.BUILD),
}
"""By label: the name of its variable, and the metric that lists its values."""

_OF_EACH_REPLICA = {
    each for section in catalogue.SECTIONS if not section.leader_only for each in section.metrics
}


def series(metric: Definition, *matchers: str, suffix: str = "") -> str:
    """A selector with every dashboard filter that applies to the metric."""
    labels = ("cluster", *metric.labels, *(["instance"] if metric in _OF_EACH_REPLICA else []))
    filters = [f'{label}=~"${label}"' for label in labels if label in FILTERS]
    return f"{metric.name}{suffix}{{{', '.join([*filters, *matchers])}}}"


def fresh(selector: str) -> str:
    """Without a staleness marker, a series that has ended would be read for five minutes more."""
    return f"({selector} and last_over_time({selector}[90s]))"


def current(metric: Definition, *matchers: str) -> str:
    """A leader's gauge. Around a failover Prometheus may briefly hold it from two replicas."""
    return f"max by ({', '.join(('cluster', *metric.labels))}) {fresh(series(metric, *matchers))}"


def total(metric: Definition, *matchers: str, by: str = "") -> str:
    return _sum(current(metric, *matchers), by)


def or_zero(expression: str) -> str:
    """Nothing to count is 0, but only while there is a leader to say so."""
    return f"{expression} or 0 * {total(catalogue.LIMIT)}"


def grown(metric: Definition, window: str, *matchers: str, by: str = "", suffix: str = "") -> str:
    """This misses no event, because the controller's counters begin at zero."""
    return _sum(f"increase({series(metric, *matchers, suffix=suffix)}[{window}])", by)


def events(metric: Definition, window: str, *matchers: str, by: str = "", suffix: str = "") -> str:
    """increase() extrapolates, so it is seldom whole."""
    return f"round({grown(metric, window, *matchers, by=by, suffix=suffix)})"


def happened(metric: Definition, by: str, suffix: str = "") -> str:
    return f"{events(metric, RANGE, by=by, suffix=suffix)} > 0"


def quantile(share: float, metric: Definition, window: str, *matchers: str, by: str = "") -> str:
    buckets = grown(metric, window, *matchers, by=f"{by}, le" if by else "le", suffix="_bucket")
    return f"histogram_quantile({share}, {buckets}) >= 0"


def refusals(*matchers: str, reasons: str = "ResizeQuotaExceeded|CloudQuotaExceeded") -> str:
    """Requests, ours and other people's, that Google has refused in the last hour for lack of quota."""
    selected = ", ".join([*matchers, f'reason=~"{reasons}"'])
    ours, others = (
        f"increase({metric.name}{{{selected}}}[1h])"
        for metric in (catalogue.SETBACKS, catalogue.OTHERS_REFUSED)
    )
    # `or` would drop one of two series whose labels are alike.
    both = f'{ours} or label_replace({others}, "holder", "others", "", "")'
    return f"round({_sum(both, 'cluster, reason')})"


def clusters_seen(leader: str) -> str:
    """0 for each cluster that has reported lately. absent() cannot tell that one of several has gone."""
    return f"0 * max by (cluster) (last_over_time({leader}[1d]))"


def _sum(expression: str, by: str) -> str:
    return f"sum{f' by ({by}) ' if by else ''}({expression})"
