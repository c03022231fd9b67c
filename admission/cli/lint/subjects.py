"""A manifest as the preflight rules see it, including whether it is meant for flex-start."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from admission.api import names
from admission.api.policy import PolicySpec, SourceName
from admission.cli.lint.kinds import InvalidFieldError, count_at, items_at, template_at
from admission.cli.lint.manifests import Manifest
from admission.preflight import PodSet, Subject, labels
from admission.preflight.compute_class import ComputeClass
from admission.preflight.findings import FieldPath


def job_subject(
    manifest: Manifest,
    pod_sets: list[PodSet],
    source: SourceName | None,
    policy: PolicySpec,
    classes: Mapping[str, ComputeClass],
) -> Subject:
    def class_of(pods: PodSet) -> ComputeClass:
        return classes.get(pods.template.selects(labels.COMPUTE_CLASS) or "", ComputeClass())

    def selects_flex_start(pods: PodSet) -> bool:
        selects = pods.template.selects
        by_label = selects(labels.FLEX_START) == "true" or selects(labels.PROVISIONING) == "flex-start"
        # Through a ComputeClass, pods that insist on Spot get one of its other priorities.
        by_class = class_of(pods).offers_flex_start and not (
            selects(labels.SPOT) or selects(labels.RESERVATION_NAME)
        )
        return by_label or by_class or bool(selects(labels.RECYCLE_LEAD_TIME))

    annotations = _strings_at(manifest, ("metadata", "annotations"))
    keys = [*annotations, *(key for pods in pod_sets for key in pods.template.annotations)]
    source = source or _source_by_annotations(keys, policy)
    if source is None:
        # A selector speaks only for its own pods.
        queued = [pods.template.selects(names.QUEUED_LABEL) == "true" for pods in pod_sets]
        chosen = queued if any(queued) else list(map(selects_flex_start, pod_sets))
        if any(chosen):
            source = SourceName.QUEUED if any(queued) else SourceName.NODE_BY_NODE
            pod_sets = [replace(pods, elsewhere=not on) for pods, on in zip(pod_sets, chosen, strict=True)]
    recycled = any(class_of(p).recycles or p.template.selects(labels.RECYCLE_LEAD_TIME) for p in pod_sets)
    name = manifest.get("metadata", "name") if manifest.kind == "JobSet" else None
    return Subject(
        pod_sets,
        annotations,
        source,
        recycling=recycled and source == SourceName.NODE_BY_NODE,
        name=name if isinstance(name, str) else None,
        policy=policy,
    )


def request_subject(manifest: Manifest, templates: Mapping[str, Manifest]) -> Subject:
    """A hand-written ProvisioningRequest. Paths into a PodTemplate start with its title, a key of `templates`."""
    pod_sets = []
    for path in items_at(manifest, ("spec", "podSets")):
        name = str(manifest.get(*path, "podTemplateRef", "name"))
        count = count_at(manifest, (*path, "count"), 1)
        if template := templates.get(f"PodTemplate/{name}"):
            pods = template_at(template, ("template",), name)
            pod_sets.append(PodSet(name, count, None, pods, template_path=(template.title, "template")))
    parameters = _strings_at(manifest, ("spec", "parameters"))
    queued = manifest.get("spec", "provisioningClassName") == names.QUEUED_CLASS
    return Subject(
        pod_sets,
        {names.PARAMETER_PREFIX + key: value for key, value in parameters.items()},
        SourceName.QUEUED if queued else None,
        annotation_paths={names.PARAMETER_PREFIX + key: ("spec", "parameters", key) for key in parameters},
    )


def _source_by_annotations(keys: Iterable[str], policy: PolicySpec) -> SourceName | None:
    keys = set(keys)
    if names.CONSUME_ANNOTATION in keys or any(key.startswith(names.PARAMETER_PREFIX) for key in keys):
        return SourceName.QUEUED if policy.provisioning_class_name == names.QUEUED_CLASS else None
    return policy.source if keys & {names.LEAD_TIME_ANNOTATION, names.RENEW_ANNOTATION} else None


def _strings_at(manifest: Manifest, path: FieldPath) -> dict[str, str]:
    found = manifest.get(*path) or {}
    if not isinstance(found, dict) or not all(isinstance(value, str | None) for value in found.values()):
        raise InvalidFieldError(
            path, f"{path[-1]} is not a mapping of strings.", 'Write each as key: "value".'
        )
    return {key: value or "" for key, value in found.items()}
