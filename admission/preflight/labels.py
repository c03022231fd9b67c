"""Labels and annotations that only the rules read."""

from collections.abc import Mapping

from admission.api import names

REGION = "topology.kubernetes.io/region"

PROVISIONING = "cloud.google.com/gke-provisioning"
SPOT = "cloud.google.com/gke-spot"
PREEMPTIBLE = "cloud.google.com/gke-preemptible"
RESERVATION_AFFINITY = "cloud.google.com/reservation-affinity"
RUN_DURATION = "cloud.google.com/gke-max-run-duration-seconds"
# Autopilot's own classes are selected by the same label as custom ones.
AUTOPILOT_CLASSES = ("Accelerator", "Balanced", "Performance", "Scale-Out")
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
KUEUE_REQUIRED_TOPOLOGY = "kueue.x-k8s.io/podset-required-topology"
KUEUE_SLICE_TOPOLOGY = "kueue.x-k8s.io/podset-slice-required-topology"

# By convention only: Google's examples put these on the pools of one Multislice group.
GROUP = "MultisliceGroup"
GROUP_SIZE = "MultisliceGroupSize"


def names_flex_start(node_labels: Mapping[str, str]) -> bool:
    return node_labels.get(names.FLEX_START_LABEL) == "true" or node_labels.get(PROVISIONING) == "flex-start"
