"""docs/reference/limits.md."""

from admission.api import names, policy, record
from admission.cli.common.manifests import documents, files
from admission.cli.replay import limits, trace
from admission.demand import selection, slices, templates
from admission.forecast import history
from admission.preflight import flex_start
from admission.sources.dynamic_slice import fleet
from hack.generate.markdown import page, table

_MIB = 2**20
_OF_A_JOB = (
    ("Shortest run, in seconds", names.MIN_RUN_SECONDS, "GKE"),
    ("Longest run, in seconds", names.MAX_RUN_SECONDS, "GKE"),
    ("VMs in one request", flex_start.MAX_VMS, "GKE"),
    ("Chips in a dynamic slice", fleet.MAX_CHIPS, "GKE"),
    ("Parameters of a request", policy.MAX_PARAMETERS, "The ProvisioningRequest's schema"),
    ("Characters in a parameter", policy.MAX_PARAMETER_LENGTH, "The ProvisioningRequest's schema"),
    ("Pod templates", selection.MAX_POD_SETS, "Kueue, which allows only 8 in version 0.17"),
    ("TPU slices", slices.MAX_SLICES, "The claim, which must fit one etcd value"),
    ("Kinds of resource that one pod requests", templates.MAX_RESOURCES, "The claim, likewise"),
)
_OF_A_FILE = (
    ("Size of a file, in MiB", files.MAX_BYTES // _MIB),
    ("Keys and values in one YAML or JSON file", documents.MAX_VALUES),
    ("Levels of nesting", documents.MAX_DEPTH),
    ("What the aliases of one file expand to, in MiB", documents.MAX_ALIAS_BYTES // _MIB),
    ("Lines in a file of waits", trace.MAX_LINES),
    ("Work of one `replay`, which grows with its runs, requests and nodes", limits.MAX_WORK),
)
_KEPT = (
    ("Days of waits", history.MAX_AGE.days, "Older ones are dropped."),
    ("Waits", history.MAX_WAITS, "Older ones are dropped."),
    ("Waits of one accelerator and size", history.MAX_WAITS_PER_CLASS, "Older ones are dropped."),
    ("Periods in a UsageRecord", record.MAX_PERIODS, "Short and old ones are merged, and totals stay exact."),
    ("Nodes in a UsageRecord", record.MAX_NODES, "Those with an issue and the latest are kept."),
    ("Records of ended jobs in a namespace", record.KEPT_IN_NAMESPACE, "The oldest are summed by day."),
    ("Records of ended jobs in the cluster", record.KEPT_IN_CLUSTER, "The oldest are summed by day."),
    ("Days after a job's end", record.KEPT_DAYS, "Its record is deleted."),
)


def limit_reference() -> str:
    return page(
        "Limits",
        "A job or a file that is past a limit is refused with a message that names it. Settings have their ranges "
        "in the [API reference](api.md).",
        "## A job",
        table(("What", "Limit", "Set by"), ((what, f"{most:,}", why) for what, most, why in _OF_A_JOB)),
        "## Files",
        table(("What", "Limit"), ((what, f"{most:,}") for what, most in _OF_A_FILE)),
        "## What the controller keeps",
        table(("What", "Limit", "Beyond it"), ((what, f"{most:,}", then) for what, most, then in _KEPT)),
    )
