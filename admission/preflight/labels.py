"""Labels and annotations that only the rules read."""

from collections.abc import Mapping

ZONE = "topology.kubernetes.io/zone"
REGION = "topology.kubernetes.io/region"

FLEX_START = "cloud.google.com/gke-flex-start"
PROVISIONING = "cloud.google.com/gke-provisioning"
SPOT = "cloud.google.com/gke-spot"
PREEMPTIBLE = "cloud.google.com/gke-preemptible"
RESERVATION_NAME = "cloud.google.com/reservation-name"
RESERVATION_AFFINITY = "cloud.google.com/reservation-affinity"
RUN_DURATION = "cloud.google.com/gke-max-run-duration-seconds"
RECYCLE_LEAD_TIME = "cloud.google.com/gke-node-recycle-lead-time-seconds"
COMPUTE_CLASS = "cloud.google.com/compute-class"
# Autopilot's own classes are selected by the same label as custom ones.
AUTOPILOT_CLASSES = ("Accelerator", "Balanced", "Performance", "Scale-Out")
DYNAMIC_SLICE_TOPOLOGY = "cloud.google.com/gke-tpu-slice-topology"
GPU_COUNT = "cloud.google.com/gke-accelerator-count"
GPU_SHARING = (
    "cloud.google.com/gke-gpu-partition-size",
    "cloud.google.com/gke-gpu-sharing-strategy",
    "cloud.google.com/gke-max-shared-clients-per-gpu",
)

GROUP_EXCLUSIVE_TOPOLOGY = (
    "leaderworkerset.sigs.k8s.io/exclusive-topology",
    "leaderworkerset.sigs.k8s.io/subgroup-exclusive-topology",
)
EXCLUSIVE_TOPOLOGY = "alpha.jobset.sigs.k8s.io/exclusive-topology"
JOBSET_NAME = "jobset.sigs.k8s.io/jobset-name"
KUEUE_SLICE_TOPOLOGY = "kueue.x-k8s.io/podset-slice-required-topology"

# By convention only: Google's examples put these on the pools of one Multislice group.
GROUP = "MultisliceGroup"
GROUP_SIZE = "MultisliceGroupSize"


def names_flex_start(node_labels: Mapping[str, str]) -> bool:
    return node_labels.get(FLEX_START) == "true" or node_labels.get(PROVISIONING) == "flex-start"
