"""Settings of Kueue and GKE that stand in flexkeeper's way. Pure."""

from collections.abc import Iterator

import yaml

from admission.api import names
from admission.cli.doctor.findings import Finding, Level, finding, unseen
from admission.cli.doctor.setup import Setup, name_of

_AUTOPILOT_NODE_PREFIX = "gk3-"


def block_admission(setup: Setup, *, gating: bool) -> Iterator[Finding]:
    if setup.kueue_config_maps is None:
        yield unseen("Queues", "read Kueue's configuration, to see whether it sets blockAdmission")
    for config_map in setup.kueue_config_maps or ():
        if any(map(_blocks_admission, (config_map.get("data") or {}).values())):
            yield finding(
                "Queues",
                Level.ERROR if gating else Level.WARNING,
                "Kueue's waitForPodsReady.blockAdmission is on. A job that waits for capacity counts as not "
                "ready, so it keeps every other job in the cluster from getting quota.",
                f"Set it to false in ConfigMap {config_map['metadata']['namespace']}/{name_of(config_map)}, and "
                "restart Kueue.",
            )


def _blocks_admission(text: str) -> bool:
    try:
        configuration = yaml.safe_load(text)
    except (yaml.YAMLError, RecursionError):
        return False  # Kueue would not start with it.
    match configuration:
        case {"apiVersion": "config.kueue.x-k8s.io/v1beta1", "waitForPodsReady": dict(wait)}:
            # In that version, it is on by default once the feature is.
            return wait.get("enable") is True and wait.get("blockAdmission") is not False
        case {"waitForPodsReady": {"blockAdmission": True}}:
            return True
    return False


def autopilot(setup: Setup) -> Iterator[Finding]:
    if setup.node_name.startswith(_AUTOPILOT_NODE_PREFIX):
        yield finding(
            "GKE",
            Level.WARNING,
            "The node names are those of an Autopilot cluster. Autopilot is reported to deny custom node "
            f"selectors such as {names.CAPACITY_LABEL}, which Multislice, spare nodes and repair need.",
            "Run such jobs on a Standard cluster. A job with one request and no repair does not need that label.",
        )
