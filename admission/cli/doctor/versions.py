"""Kueue's, JobSet's and GKE's versions against those that are supported. Pure."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from admission.cli.doctor.findings import Finding, Level, finding
from admission.cli.doctor.setup import Setup


class Floor(NamedTuple):
    version: str
    purpose: str
    level: Level = Level.ERROR


class Range(NamedTuple):
    oldest: str
    newest: str
    """A minor version, with all of its patches."""

    def __str__(self) -> str:
        return f"{self.oldest} to {self.newest}"


KUEUE, JOBSET = Range("0.17.1", "0.19"), Range("0.10.1", "0.12")
_KUEUE_FLOOR = "0.15.0"
"""The first with the v1beta2 API."""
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


def below(version: str, floor: str) -> bool:
    return (parse(version) or ()) < (parse(floor) or ())


def version_in(images: Iterable[str], program: str) -> str | None:
    tags = (image.partition("@")[0].rpartition("/")[2].partition(":") for image in images)
    return next((tag for name, _, tag in tags if name == program and parse(tag)), None)


def kueue_version(setup: Setup) -> Iterator[Finding]:
    version = version_in(setup.kueue_images, "kueue")
    fix = f"Install Kueue {KUEUE}."
    if version and below(version, _KUEUE_FLOOR):
        yield finding("Kueue", Level.ERROR, f"Kueue {version} is older than {_KUEUE_FLOOR}.", fix)
    elif not setup.kueue_served:
        yield finding("Kueue", Level.ERROR, "The cluster does not serve Kueue's v1beta2 API.", fix)
    elif version:
        yield _within("Kueue", version, KUEUE)
    else:
        yield finding(
            "Kueue", Level.OK, f"Kueue serves v1beta2. Its version is not shown; {KUEUE} is supported."
        )


def jobset_version(setup: Setup) -> Iterator[Finding]:
    if version := version_in(setup.jobset_images, "jobset"):
        yield _within("JobSet", version, JOBSET)


def _within(program: str, version: str, supported: Range) -> Finding:
    newer = (parse(version) or ())[:2] > tuple(map(int, supported.newest.split(".")))
    if newer or below(version, supported.oldest):
        message = f"{program} {version} is not tested. The supported versions are {supported}."
        return finding(program, Level.WARNING, message, f"Install {program} {supported}.")
    return finding(program, Level.OK, f"{program} {version} is supported.")


def gke_version(version: str, sources: Collection[str]) -> Iterator[Finding]:
    if "-gke." not in version:
        fix = "Ignore this in a sandbox or on kind. Otherwise choose the GKE cluster with --context."
        yield finding("GKE", Level.WARNING, f"Kubernetes {version} is not GKE, so no floor applies.", fix)
        return
    for source in sorted(sources):
        floors = GKE_FLOORS.get(source, [])
        unmet = next((floor for floor in floors if below(version, floor.version)), None)
        if unmet:
            message = f"Source {source} needs GKE {unmet.version} for {unmet.purpose}, and this is {version}."
            fix = f"Upgrade the control plane and the node pools to {unmet.version} or later."
            yield finding("GKE", unmet.level, message, fix)
        elif floors:
            yield finding("GKE", Level.OK, f"{version} is recent enough for source {source}.")
        else:
            yield finding("GKE", Level.OK, f"No floor is known for source {source}.")
