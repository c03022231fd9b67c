"""The objects that an admin writes: Kueue's, ours, and GKE's ComputeClass. Each is checked, and jobs refer to them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from admission import preflight
from admission.accelerators.catalogue import Catalogue
from admission.api import names
from admission.api.base import Json
from admission.api.compute_class import ComputeClassSpec
from admission.api.names import SourceName
from admission.api.policy import PolicySpec
from admission.api.quota import QuotaSpec
from admission.cli.common.manifests.manifests import Manifest
from admission.cli.lint.fields import spec_as, unreadable
from admission.cli.lint.inputs import Inputs
from admission.preflight import Finding, Subject, compute_class, labels, node_labels, queues, unmatched
from admission.preflight.queues import CapacityCheck, Flavor, Queue

Verdict = tuple[SourceName | None, Iterable[Finding]]
"""The source that an object was checked for, and what was found."""


@dataclass(frozen=True)
class QueueSetup:
    """A ClusterQueue, with those of its checks and flavors that are among the inputs."""

    queue: Queue
    checks: Mapping[str, CapacityCheck | None]
    flavors: Mapping[str, Flavor]
    dispatches: bool = False
    """It is the queue of a MultiKueue manager."""


def read_compute_class(manifest: Manifest, _: Inputs) -> ComputeClassSpec:
    return spec_as(ComputeClassSpec, manifest)


def read_queue(manifest: Manifest, inputs: Inputs) -> QueueSetup:
    try:
        queue = Queue.of(_named(manifest))
    except ValueError as error:
        raise unreadable(manifest, error) from error
    checks = {
        name: inputs.read(found, _read_check)
        for name in queue.flavors_by_check
        if (found := inputs.find("AdmissionCheck", name, manifest))
    }
    flavors = {
        name: flavor
        for name in queue.flavors
        if (flavor := inputs.read(inputs.find("ResourceFlavor", name, manifest), _read_flavor))
    }
    controllers = (
        found.get("spec", "controllerName")
        for name in checks
        if (found := inputs.find("AdmissionCheck", name, manifest))
    )
    return QueueSetup(queue, checks, flavors, names.MULTIKUEUE_CONTROLLER in controllers)


def read_policy(manifest: Manifest, _: Inputs) -> PolicySpec:
    return spec_as(PolicySpec, manifest)


def _read_flavor(manifest: Manifest, _: Inputs) -> Flavor:
    try:
        return Flavor.read(manifest.body)
    except ValueError as error:
        raise unreadable(manifest, error) from error


def _read_check(manifest: Manifest, inputs: Inputs) -> CapacityCheck | None:
    try:
        return queues.capacity_check(
            _named(manifest), lambda kind, name: inputs.read(inputs.find(kind, name, manifest), read_policy)
        )
    except ValueError as error:
        raise unreadable(manifest, error) from error


def _named(manifest: Manifest) -> Json:
    return {"metadata": {"name": manifest.name}, "spec": manifest.get("spec") or {}}


def _compute_class(manifest: Manifest, inputs: Inputs) -> Verdict:
    spec = read_compute_class(manifest, inputs)
    source = SourceName.NODE_BY_NODE if spec.offers_flex_start else None
    return source, compute_class.check(spec, inputs.catalogue)


def _policy(manifest: Manifest, inputs: Inputs) -> Verdict:
    spec = read_policy(manifest, inputs)
    source = spec.source if spec.provisioning_class_name == names.QUEUED_CLASS else None
    subject = parameters_subject(spec.parameters, source, PolicySpec(run_duration=spec.run_duration))
    names_in_it = unmatched.check_policy(spec, _catalogue(inputs))
    return source, [*preflight.check(subject, inputs.catalogue), *names_in_it]


def _quota(manifest: Manifest, inputs: Inputs) -> Verdict:
    namespaces = [each.name for each in inputs.every("Namespace")] or None
    return None, unmatched.check_quota(spec_as(QuotaSpec, manifest), _catalogue(inputs), namespaces)


def _catalogue(inputs: Inputs) -> Catalogue:
    """With the TPUs that any policy adds, since caps hold for the whole cluster."""
    policies = filter(None, (inputs.read(each, read_policy) for each in inputs.every("CapacityPolicy")))
    known = [generation.spec for generation in inputs.catalogue.generations]
    return Catalogue.extended([*known, *(each for policy in policies for each in policy.tpu_generations)])


def parameters_subject(
    parameters: Mapping[str, str], source: SourceName | None, policy: PolicySpec
) -> Subject:
    """An object's `spec.parameters`, as the annotations by which a job would give them."""
    return Subject(
        [],
        {names.PARAMETER_PREFIX + key: value for key, value in parameters.items()},
        source,
        policy=policy,
        annotation_paths={names.PARAMETER_PREFIX + key: ("spec", "parameters", key) for key in parameters},
    )


def _flavor(manifest: Manifest, inputs: Inputs) -> Verdict:
    given = _read_flavor(manifest, inputs).spec.node_labels
    source = None
    if given.get(names.QUEUED_LABEL) == "true":
        source = SourceName.QUEUED
    elif labels.names_flex_start(given):
        source = SourceName.NODE_BY_NODE
    written_at = {key: ("spec", "nodeLabels", key) for key in given}
    return source, node_labels.check(
        manifest.name, given, written_at, inputs.catalogue, on_flex_start=source is not None
    )


def _queue(manifest: Manifest, inputs: Inputs) -> Verdict:
    setup = read_queue(manifest, inputs)
    return None, queues.check(setup.queue, setup.checks, setup.flavors)


def _check(manifest: Manifest, inputs: Inputs) -> Verdict:
    _read_check(manifest, inputs)
    return None, ()


CHECKERS: dict[tuple[str, str], Callable[[Manifest, Inputs], Verdict]] = {
    ("cloud.google.com", "ComputeClass"): _compute_class,
    (names.GROUP, "CapacityPolicy"): _policy,
    (names.GROUP, "ResizeRequestQuota"): _quota,
    (names.KUEUE_GROUP, "ProvisioningRequestConfig"): _policy,
    (names.KUEUE_GROUP, "ResourceFlavor"): _flavor,
    (names.KUEUE_GROUP, "ClusterQueue"): _queue,
    (names.KUEUE_GROUP, "AdmissionCheck"): _check,
    (names.KUEUE_GROUP, "LocalQueue"): lambda _manifest, _inputs: (
        None,
        (),
    ),  # It only leads jobs to the rest.
}
