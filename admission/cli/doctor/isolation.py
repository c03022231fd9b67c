"""Finds pods that run, but that node isolation would refuse if they were made again. Pure."""

from collections.abc import Iterator

from admission.api import names
from admission.api.base import Json
from admission.api.text import counted, listed
from admission.cli.doctor.findings import Finding, Level, finding, unseen
from admission.cli.doctor.setup import Setup
from admission.preflight.isolation import EXEMPT, EXEMPTION_LABEL, is_refused


def would_be_refused(pod: Json) -> bool:
    metadata = pod["metadata"]
    if any(owner["kind"] in ("DaemonSet", "Node") for owner in metadata.get("ownerReferences", ())):
        return False
    # Its node was most likely the scheduler's choice, and the gate that Kueue gave it has been lifted since.
    as_made = pod["spec"] | {"nodeName": ""}
    if metadata.get("labels", {}).get(names.MANAGED_LABEL) == "true":
        as_made["schedulingGates"] = [{"name": f"{names.KUEUE_GROUP}/admission"}]
    return is_refused(pod | {"spec": as_made}, metadata["namespace"])


def isolation(setup: Setup) -> Iterator[Finding]:
    if setup.refused_pods is None:
        yield unseen("Isolation", "list pods and namespaces, to see whether node isolation would refuse any")
    elif setup.refused_pods:
        yield finding(
            "Isolation",
            Level.WARNING,
            f"Node isolation would refuse to replace {counted(len(setup.refused_pods), 'pod')} that could run on "
            f"another namespace's nodes: {listed(setup.refused_pods)}.",
            f"Remove the toleration that matches {names.QUEUED_LABEL}, or the {names.GROUP}/ selector. Or, if you "
            f"trust the namespace: kubectl label namespace NAME {EXEMPTION_LABEL}={EXEMPT}",
        )
