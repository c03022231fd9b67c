"""Kueue's and GKE's versions against their floors. Pure."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from admission.cli.doctor.findings import Finding, Level, finding
from admission.cli.doctor.setup import Setup


class Floor(NamedTuple):
    version: str
    purpose: str
    level: Level = Level.ERROR


KUEUE_FLOOR = "0.15.0"
_FLEX_START = [
    Floor("1.32.2-gke.1652000", "flex-start GPUs"),
    Floor("1.33.0-gke.1712000", "flex-start TPUs", Level.WARNING),
]
GKE_FLOORS = {
    "Queued": _FLEX_START,
    "NodeByNode": _FLEX_START,
    "DynamicSlice": [
        Floor("1.35.2-gke.1842000", "slices of 4x4x4 and larger"),
        Floor("1.36.0-gke.3712000", "slices smaller than 4x4x4", Level.WARNING),
    ],
}
"""By source, lowest first."""


def parse(version: str) -> tuple[int, ...] | None:
    match = re.match(r"v?([0-9]+)\.([0-9]+)\.([0-9]+)(?:-gke\.([0-9]+))?", version)
    return tuple(int(part or 0) for part in match.groups()) if match else None


def _below(version: str, floor: str) -> bool:
    return (parse(version) or ()) < (parse(floor) or ())


def kueue_version(setup: Setup) -> Iterator[Finding]:
    tags = (image.partition("@")[0].rpartition("/")[2].partition(":") for image in setup.kueue_images)
    version = next((tag for name, _, tag in tags if name == "kueue" and parse(tag)), None)
    fix = f"Install Kueue {KUEUE_FLOOR} or later."
    if version and _below(version, KUEUE_FLOOR):
        yield finding("Kueue", Level.ERROR, f"Kueue {version} is older than {KUEUE_FLOOR}.", fix)
    elif not setup.kueue_served:
        yield finding("Kueue", Level.ERROR, "The cluster does not serve Kueue's v1beta2 API.", fix)
    elif version:
        yield finding("Kueue", Level.OK, f"Kueue {version} serves v1beta2.")
    else:
        yield finding("Kueue", Level.OK, f"Kueue's v1beta2 API is served, as from {KUEUE_FLOOR}.")


def gke_version(version: str, sources: Collection[str]) -> Iterator[Finding]:
    if "-gke." not in version:
        fix = "Ignore this in a sandbox or on kind. Otherwise choose the GKE cluster with --context."
        yield finding("GKE", Level.WARNING, f"Kubernetes {version} is not GKE, so no floor applies.", fix)
        return
    for source in sorted(sources):
        floors = GKE_FLOORS.get(source, [])
        unmet = next((floor for floor in floors if _below(version, floor.version)), None)
        if unmet:
            message = f"Source {source} needs GKE {unmet.version} for {unmet.purpose}, and this is {version}."
            fix = f"Upgrade the control plane and the node pools to {unmet.version} or later."
            yield finding("GKE", unmet.level, message, fix)
        elif floors:
            yield finding("GKE", Level.OK, f"{version} is recent enough for source {source}.")
        else:
            yield finding("GKE", Level.OK, f"No floor is known for source {source}.")
