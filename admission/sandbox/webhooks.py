"""Registers admission webhooks that are served on loopback."""

from collections.abc import Iterable
from dataclasses import dataclass

from admission.kube.client import Json
from admission.kube.resources import Resource
from admission.sandbox.credentials import Certificate
from admission.sandbox.ports import LOOPBACK

_API = "admissionregistration.k8s.io/v1"
MUTATING = Resource(_API, "MutatingWebhookConfiguration", "mutatingwebhookconfigurations", namespaced=False)
VALIDATING = Resource(
    _API, "ValidatingWebhookConfiguration", "validatingwebhookconfigurations", namespaced=False
)


@dataclass(frozen=True)
class Hook:
    resource: Resource
    operations: tuple[str, ...] = ("CREATE",)
    with_status: bool = False
    only_with_label: str = ""
    only_without_label: str = ""


def hook_path(configuration: Resource, resource: Resource) -> str:
    """The path at which controller-runtime serves a kind's webhook."""
    verb = "mutate" if configuration == MUTATING else "validate"
    version = resource.api_version.rpartition("/")[2]
    return f"/{verb}-{resource.group.replace('.', '-')}-{version}-{resource.kind.lower()}"


def webhook_configuration(
    configuration: Resource,
    name: str,
    hooks: Iterable[Hook],
    port: int,
    certificate: Certificate,
    failure_policy: str = "Fail",
) -> Json:
    def webhook(hook: Hook) -> Json:
        resource = hook.resource
        labels = {"Exists": hook.only_with_label, "DoesNotExist": hook.only_without_label}
        selector = [{"key": key, "operator": operator} for operator, key in labels.items() if key]
        return {
            "name": f"{resource.kind.lower()}.{name}.sandbox",
            "admissionReviewVersions": ["v1"],
            "sideEffects": "None",
            "failurePolicy": failure_policy,
            "clientConfig": {
                "url": f"https://{LOOPBACK}:{port}{hook_path(configuration, resource)}",
                "caBundle": certificate.ca_bundle,
            },
            "objectSelector": {"matchExpressions": selector},
            "rules": [
                {
                    "apiGroups": [resource.group],
                    "apiVersions": [resource.api_version.rpartition("/")[2]],
                    "operations": list(hook.operations),
                    "resources": [resource.plural, *[f"{resource.plural}/status"] * hook.with_status],
                }
            ],
        }

    return {"metadata": {"name": name}, "webhooks": [webhook(hook) for hook in hooks]}
