"""The rule for pods that get their devices by resource claims."""

from collections.abc import Iterator

from admission.api import names
from admission.api.names import SourceName
from admission.api.text import quoted
from admission.demand.selection import selected_accelerator, tolerates_accelerator
from admission.demand.templates import GPU_RESOURCE, Template
from admission.preflight.findings import Finding, Rule, Severity
from admission.preflight.subject import Subject

BY_CLAIM = Rule(
    "accelerator-by-claim",
    Severity.ERROR,
    "Pods have `resourceClaims` and request no accelerator. A ProvisioningRequest cannot carry claims, so the "
    "devices would not come. A warning for pods that get CPU nodes.",
)


def has_only_claims(template: Template) -> bool:
    return bool(template.spec.get("resourceClaims")) and not template.accelerators


def check(subject: Subject) -> Iterator[Finding]:
    """A template does not say what kind of device a claim is for, so each may be for an accelerator."""
    if subject.source != SourceName.QUEUED:
        return
    chosen = subject.selection
    for index, pods in enumerate(subject.pod_sets):
        template = pods.template
        if not has_only_claims(template) or pods.count == 0 or pods.elsewhere or index in chosen.colocated:
            continue
        on_cpu_nodes = index in chosen.with_nodes and not _may_use_accelerator_nodes(template)
        yield BY_CLAIM.finding(
            pods.in_spec("resourceClaims"),
            f"{quoted(pods.name)} has resource claims and requests no accelerator. GKE cannot queue for what a "
            "claim asks, so no nodes with such devices would come.",
            f"Request {GPU_RESOURCE} or {names.TPU_RESOURCE} in its limits, and keep claims for the network. If "
            "its nodes exist already, use a queue without this check.",
            certain=not (on_cpu_nodes or pods.incomplete),
        )


def _may_use_accelerator_nodes(template: Template) -> bool:
    return selected_accelerator(template) is not None or any(
        tolerates_accelerator(template, resource) for resource in names.DEVICE_RESOURCES
    )
