"""The names and values that GKE puts on the wire.

They are spelled out here, not shared with the controller, so that a typo on either side fails a test.
"""

import hashlib
import re
from datetime import UTC, datetime
from typing import Any

Json = dict[str, Any]

QUEUED_CLASS = "queued-provisioning.gke.io"
OBTAINABILITY = "OBTAINABILITY"
SLOT_QUOTA = "ACTIVE_RESIZE_REQUESTS"
REGION = "us-central1"
MIN_RUN_SECONDS = 600
MAX_RUN_SECONDS = 604_800

GPU = "nvidia.com/gpu"
TPU = "google.com/tpu"

HOSTNAME = "kubernetes.io/hostname"
ZONE = "topology.kubernetes.io/zone"
NODE_POOL = "cloud.google.com/gke-nodepool"
GPU_ACCELERATOR = "cloud.google.com/gke-accelerator"
TPU_ACCELERATOR = "cloud.google.com/gke-tpu-accelerator"
TPU_TOPOLOGY = "cloud.google.com/gke-tpu-topology"
QUEUED = "cloud.google.com/gke-queued"
FLEX_START = "cloud.google.com/gke-flex-start"
PROVISIONING = "cloud.google.com/gke-provisioning"
RUN_DURATION = "cloud.google.com/gke-max-run-duration-seconds"
RECYCLE_LEAD_TIME = "cloud.google.com/gke-node-recycle-lead-time-seconds"
MAINTENANCE_TIME = "cloud.google.com/scheduled-maintenance-time"
REQUEST_LABEL = "autoscaling.gke.io/provisioning-request"

TOPOLOGY_MODE = "cloud.google.com/gke-accelerator-topology-mode"
PROVISION_ONLY = "PROVISION_ONLY"
BLOCK = "cloud.google.com/gce-topology-block"
RESERVATION = "cloud.google.com/reservation-name"
TPU_SLICE = "cloud.google.com/gke-tpu-slice"
SLICE_FINALIZER = "accelerator.gke.io/slice-finalizer"
RETRY_ON_FAILURE = "slice.gke.io/retry-on-failure"

TERMINATION = "node.gke.io/machine-termination-datetime"
SCALE_DOWN_DISABLED = "cluster-autoscaler.kubernetes.io/scale-down-disabled"
SAFE_TO_EVICT = "cluster-autoscaler.kubernetes.io/safe-to-evict"
CONSUME_PREFIXES = ("autoscaling.x-k8s.io", "cluster-autoscaler.kubernetes.io")

NOT_READY = "node.kubernetes.io/not-ready"
UNREACHABLE = "node.kubernetes.io/unreachable"
TO_BE_DELETED = "ToBeDeletedByClusterAutoscaler"
DEFRAG = "autoscaling.gke.io/defrag-candidate"
DEFRAG_SOFT = "autoscaling.gke.io/defrag-soft-candidate"
QUEUED_TOLERATION: Json = {"key": QUEUED, "operator": "Equal", "value": "true", "effect": "NoSchedule"}

# The pod label that names each kind of job. A JobSet's pods have both.
JOB_LABELS = {"jobset": "jobset.sigs.k8s.io/jobset-name", "job": "batch.kubernetes.io/job-name"}
XID_CONDITION = "XidCriticalError"

# The simulator's own.
FIELD_MANAGER = "gke-simulator"
NODE_PREFIX = "gke-sandbox-"
RUN_SECONDS = "sandbox.flexkeeper.dev/run-seconds"
# Short enough to be part of a node's name.
SHORT_NAME = re.compile(r"[a-z0-9]([-a-z0-9]{0,28}[a-z0-9])?")


def partition_label(size: str, part: str) -> str:
    return f"cloud.google.com/gke-tpu-partition-{size}-{part}"


def resize_request_name(namespace: str, name: str) -> str:
    digest = hashlib.sha256(f"{namespace}/{name}".encode()).hexdigest()
    return f"gke-{namespace[:20]}-{name[:20]}-{digest[:16]}"


def consumed_request(pod: Json) -> str | None:
    """The queued ProvisioningRequest that a pod consumes. It takes both annotations."""
    annotations = pod["metadata"].get("annotations") or {}
    for prefix in CONSUME_PREFIXES:
        name: str | None = annotations.get(f"{prefix}/consume-provisioning-request")
        if name and annotations.get(f"{prefix}/provisioning-class-name") == QUEUED_CLASS:
            return name
    return None


def format_time(instant: float) -> str:
    return datetime.fromtimestamp(instant, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def parse_time(text: str) -> float:
    return datetime.fromisoformat(text).timestamp()
