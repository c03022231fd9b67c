"""The GPUs that GKE offers, by their cloud.google.com/gke-accelerator label."""

# The largest machine of each, as GKE's autoscaler lists them.
GPUS_PER_NODE = {
    "nvidia-tesla-k80": 8,
    "nvidia-tesla-p4": 4,
    "nvidia-tesla-p100": 4,
    "nvidia-tesla-v100": 8,
    "nvidia-tesla-t4": 4,
    "nvidia-tesla-a100": 16,
    "nvidia-a100-80gb": 8,
    "nvidia-l4": 8,
    "nvidia-h100-80gb": 8,
    "nvidia-h100-mega-80gb": 8,
    "nvidia-h200-141gb": 8,
    "nvidia-b200": 8,
    "nvidia-gb200": 4,
    "nvidia-gb300": 4,
    "nvidia-rtx-pro-6000": 8,
}


def gpus_per_node(accelerator: str | None) -> int | None:
    """The most that one node has. None if the label is not known."""
    return GPUS_PER_NODE.get((accelerator or "").removesuffix("-vws"))  # The same GPU, as a workstation.


def most_gpus_per_node(accelerator: str | None) -> int:
    """An upper bound, also for a pod that selects no type or an unknown one."""
    return gpus_per_node(accelerator) or max(GPUS_PER_NODE.values())
