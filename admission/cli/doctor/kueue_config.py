"""Kueue's own configuration, from its ConfigMaps and its arguments. Pure."""

import re
from collections.abc import Iterator

import yaml

from admission.api.base import Json
from admission.cli.doctor.setup import Setup, name_of


def configuration_of(setup: Setup) -> tuple[str, Json]:
    """Returns where it is, and what it says."""
    return next(_configurations(setup), ("Kueue's configuration", {}))


def feature_gate(setup: Setup, name: str) -> bool | None:
    """None if it is left at its default."""
    match configuration_of(setup)[1].get("featureGates"):
        case dict(switches) if isinstance(switches.get(name), bool):
            return bool(switches[name])
    given = re.findall(rf"\b{name}=(\w+)", " ".join(setup.kueue_arguments))
    return given[-1].lower() in ("true", "t", "1") if given else None


def _configurations(setup: Setup) -> Iterator[tuple[str, Json]]:
    for config_map in setup.kueue_config_maps or ():
        for text in (config_map.get("data") or {}).values():
            try:
                found = yaml.safe_load(text)
            except (yaml.YAMLError, RecursionError):
                continue  # Kueue would not start with it.
            if isinstance(found, dict) and (
                "waitForPodsReady" in found or found.get("kind") == "Configuration"
            ):
                yield f"ConfigMap {config_map['metadata']['namespace']}/{name_of(config_map)}", found
