"""Label, annotation and other well-known names, ours and other people's."""

from enum import StrEnum

GROUP = "flexkeeper.dev"
VERSION = "v1alpha1"
API_VERSION = f"{GROUP}/{VERSION}"
CONTROLLER_NAME = f"{GROUP}/capacity"
QUOTA_NAME = "default"
DEFAULT_NAMESPACE = "flexkeeper-system"

# Set by a job's author.
LEAD_TIME_ANNOTATION = f"{GROUP}/lead-time-seconds"
RENEW_ANNOTATION = f"{GROUP}/renew"
SPARE_NODES_ANNOTATION = f"{GROUP}/spare-nodes"
MAX_WAIT_ANNOTATION = f"{GROUP}/max-wait-seconds"
FALLBACK_QUEUE_ANNOTATION = f"{GROUP}/fallback-queue"
PORTABLE_ANNOTATION = f"{GROUP}/portable-checkpoints"
GROUP_TOPOLOGY_ANNOTATION = f"{GROUP}/tpu-topology"
GROUP_INSTANCES_ANNOTATION = f"{GROUP}/tpu-instances"
GROUP_MACHINE_ANNOTATION = f"{GROUP}/tpu-machine-type"
SLICE_TOPOLOGY_ANNOTATION = "cloud.google.com/gke-tpu-slice-topology"
PARAMETER_PREFIX = "provreq.kueue.x-k8s.io/"

# Set by an operator. Each value names what it is about, so that it acts once.
RENEW_REQUEST_ANNOTATION = f"{GROUP}/renew-request"
RETRY_ANNOTATION = f"{GROUP}/retry"
REPLACE_NODES_ANNOTATION = f"{GROUP}/replace-nodes"

# How a line of a container's termination message begins, if it calls its own node bad.
BAD_NODE_MESSAGE = f"{GROUP}/bad-node"

# Set by flexkeeper.
CLAIM_UID_LABEL = f"{GROUP}/claim-uid"
WORKLOAD_UID_LABEL = f"{GROUP}/workload-uid"
POD_SET_LABEL = f"{GROUP}/pod-set"
DISPATCHED_LABEL = f"{GROUP}/dispatched"
CAPACITY_LABEL = f"{GROUP}/capacity"
NAMESPACE_LABEL = f"{GROUP}/namespace"
HELD_UNTIL_ANNOTATION = f"{GROUP}/held-until"
HANDOVER_ANNOTATION = f"{GROUP}/handover-at"
CLAIM_ANNOTATION = f"{GROUP}/claim"
REQUEST_ANNOTATION = f"{GROUP}/request"
INSTANCE_GROUP_ANNOTATION = f"{GROUP}/instance-group"
GROUP_NAME_ANNOTATION = f"{GROUP}/instance-group-name"
GROUP_ZONE_ANNOTATION = f"{GROUP}/instance-group-zone"
# The autoscaler takes a taint with this prefix for a passing state, and not for a property of the pool.
ENDING_TAINT = "status-taint.cluster-autoscaler.kubernetes.io/flexkeeper-ending"
# How the check's message begins when there is no claim to hold it.
CLAIM_REFUSED = "Cannot create the job's CapacityClaim"

# The Job controller's.
JOB_TRACKING_FINALIZER = "batch.kubernetes.io/job-tracking"

# JobSet's.
JOBSET_UID_LABEL = "jobset.sigs.k8s.io/jobset-uid"
JOBSET_LABEL = "jobset.sigs.k8s.io/jobset-name"
REPLICATED_JOB_LABEL = "jobset.sigs.k8s.io/replicatedjob-name"
EXCLUSIVE_TOPOLOGY_ANNOTATION = "alpha.jobset.sigs.k8s.io/exclusive-topology"

# The autoscaler's.
NO_SCALE_DOWN_ANNOTATION = "cluster-autoscaler.kubernetes.io/scale-down-disabled"
SCALE_DOWN_TAINT = "ToBeDeletedByClusterAutoscaler"
SAFE_TO_EVICT_ANNOTATION = "cluster-autoscaler.kubernetes.io/safe-to-evict"

# Kueue's.
KUEUE_GROUP = "kueue.x-k8s.io"
LOWEST_PRIORITY = -(2**31)
QUEUE_LABEL = f"{KUEUE_GROUP}/queue-name"
MANAGED_LABEL = f"{KUEUE_GROUP}/managed"
DEACTIVATED_BY_CHECK = "DeactivatedDueToAdmissionCheck"
PREBUILT_WORKLOAD = f"{KUEUE_GROUP}/prebuilt-workload-name"
MULTIKUEUE_CONTROLLER = f"{KUEUE_GROUP}/multikueue"
MULTIKUEUE_ORIGIN_LABEL = f"{KUEUE_GROUP}/multikueue-origin"
ELASTIC_ANNOTATION = f"{KUEUE_GROUP}/elastic-job"
MIN_PARALLELISM_ANNOTATION = f"{KUEUE_GROUP}/job-min-parallelism"
STOPPING_ANNOTATION = f"{KUEUE_GROUP}/stopping"
REPLACEMENT_ANNOTATION = f"{KUEUE_GROUP}/workload-slice-replacement-for"

# ProvisioningRequests on GKE.
QUEUED_CLASS = "queued-provisioning.gke.io"
RESIZE_QUOTA = "ACTIVE_RESIZE_REQUESTS"
RUN_DURATION_PARAMETER = "maxRunDurationSeconds"
MIN_RUN_SECONDS = 600
MAX_RUN_SECONDS = 7 * 24 * 3600
VALID_UNTIL_PARAMETER = "ValidUntilSeconds"
STRATEGY_PARAMETER = "capacitySearchStrategy"
OBTAINABILITY = "OBTAINABILITY"
WARDEN_LABEL = "cloud.google.com/apply-warden-policies"
CONSUME_ANNOTATION = "autoscaling.x-k8s.io/consume-provisioning-request"
# GKE still reads the older prefix.
CONSUME_ANNOTATIONS = (CONSUME_ANNOTATION, "cluster-autoscaler.kubernetes.io/consume-provisioning-request")
CLASS_ANNOTATION = "autoscaling.x-k8s.io/provisioning-class-name"

# GKE's nodes.
REQUEST_NODE_LABEL = "autoscaling.gke.io/provisioning-request"
POOL_LABEL = "cloud.google.com/gke-nodepool"
QUEUED_LABEL = "cloud.google.com/gke-queued"
GPU_LABEL = "cloud.google.com/gke-accelerator"
TPU_LABEL = "cloud.google.com/gke-tpu-accelerator"
TPU_TOPOLOGY_LABEL = "cloud.google.com/gke-tpu-topology"
# A4X pools grow in bulk, without resize requests, and only as a whole.
BULK_ACCELERATORS = frozenset({"nvidia-gb200", "nvidia-gb300"})
TPU_RESOURCE = "google.com/tpu"
DEVICE_RESOURCES = ("nvidia.com/gpu", "amd.com/gpu", TPU_RESOURCE)
TERMINATION_ANNOTATION = "node.gke.io/machine-termination-datetime"
FLEX_START_LABEL = "cloud.google.com/gke-flex-start"
COMPUTE_CLASS_LABEL = "cloud.google.com/compute-class"
LEAD_TIME_LABEL = "cloud.google.com/gke-node-recycle-lead-time-seconds"
RECYCLING_TAINT = "autoscaling.gke.io/defrag-candidate"
RESERVATION_LABEL = "cloud.google.com/reservation-name"
ZONE_LABEL = "topology.kubernetes.io/zone"
MAINTENANCE_TIME_LABEL = "cloud.google.com/scheduled-maintenance-time"
ACTIVE_MAINTENANCE_LABEL = "cloud.google.com/active-node-maintenance"
MAINTENANCE_TAINTS = (
    "cloud.google.com/impending-node-termination",
    "cloud.google.com/maintenance-window-started",
)
SLICE_LABEL = "cloud.google.com/gke-tpu-slice"
CUBE_LABEL = "cloud.google.com/gke-tpu-partition-4x4x4-id"

# What the sources put on pods to send them to their capacity.
BINDING_ANNOTATIONS = (
    CONSUME_ANNOTATION,
    CLASS_ANNOTATION,
    SAFE_TO_EVICT_ANNOTATION,
    INSTANCE_GROUP_ANNOTATION,
    GROUP_NAME_ANNOTATION,
    GROUP_ZONE_ANNOTATION,
)
BINDING_SELECTORS = (CAPACITY_LABEL, NAMESPACE_LABEL, REQUEST_NODE_LABEL, SLICE_LABEL)


# Not in policy.py, as shell completion needs it and must not wait for pydantic.
class SourceName(StrEnum):
    QUEUED = "Queued"
    NODE_BY_NODE = "NodeByNode"
    DYNAMIC_SLICE = "DynamicSlice"
    INSTANCE_GROUP = "InstanceGroup"
