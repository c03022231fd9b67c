"""A manifest as the preflight rules see it, including whether it is meant for flex-start."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from admission.api import names
from admission.api.compute_class import ComputeClassSpec
from admission.api.names import SourceName
from admission.api.policy import PolicySpec
from admission.api.settings import (
    EXECUTION_LIMIT_LABEL,
    KUEUE_LABELS,
    OWN_SETTINGS,
    QUEUE_SETTINGS,
    SETTINGS,
    FieldPath,
    metadata_keys,
    misplaced_in,
)
from admission.cli.common.manifests.manifests import Manifest
from admission.cli.lint import placement
from admission.cli.lint.cluster_objects import parameters_subject
from admission.cli.lint.fields import count_at, items_at, number_at, strings_at, template_at
from admission.cli.lint.inputs import Inputs
from admission.cli.lint.kinds.registry import Kind, wrapped_in
from admission.demand.groups import is_compact
from admission.demand.templates import Template
from admission.preflight import PodSet, Subject, labels
from admission.preflight.subject import Number


def job_subject(
    manifest: Manifest, kind: Kind, inputs: Inputs, source: SourceName | None, policy: PolicySpec | None
) -> Subject:
    """`source` and `policy` are the options, which win over what the inputs show."""
    pod_sets = list(kind.read(manifest, inputs))
    metadata = (*kind.job_at, "metadata")
    annotations = strings_at(manifest, (*metadata, "annotations"))
    named = manifest.get(*metadata, "labels", names.QUEUE_LABEL)
    queue = named if isinstance(named, str) else None
    if queue is None and (kind.serves or not any(pods.template.accelerators for pods in pod_sets)):
        source = None  # A chart's other objects, such as a web server or a migration, never reach the gate.

    classes = [placement.class_of(pods, manifest, inputs) for pods in pod_sets]
    setup = placement.queue_of(queue, manifest, inputs)
    of_queue = setup and placement.policy_in(setup, pod_sets)
    pod_sets = [placement.with_node_labels(*pair, setup) for pair in zip(pod_sets, classes, strict=True)]
    pod_sets = [
        replace(pods, compact=is_compact(pods.template.annotations.get(labels.KUEUE_REQUIRED_TOPOLOGY)))
        for pods in pod_sets
    ]
    policy_known = bool(policy or of_queue)
    policy = policy or of_queue or PolicySpec()
    keys = [*annotations, *(key for pods in pod_sets for key in pods.template.annotations)]
    source = source or (_source_of(policy) if of_queue else _source_by_annotations(keys, policy))
    if source is None:
        source, pod_sets = _source_by_selectors(pod_sets, classes)
    recycled = any(c.recycles for c in classes) or any(
        p.template.selects(names.LEAD_TIME_LABEL) for p in pod_sets
    )

    name = manifest.get("metadata", "name") if manifest.kind == "JobSet" else None
    limits = (kind.deadline, (*metadata, "labels", EXECUTION_LIMIT_LABEL))
    return Subject(
        pod_sets,
        {
            key: value
            for key, value in annotations.items()
            if kind.reads_own_settings or key not in OWN_SETTINGS
        },
        source,
        recycling=recycled and source == SourceName.NODE_BY_NODE,
        name=name if isinstance(name, str) else None,
        policy=policy,
        policy_known=policy_known,
        annotation_paths={key: (*metadata, "annotations", key) for key in annotations},
        kind=manifest.kind if kind.is_job else None,
        queue=queue,
        dispatched=manifest.get(*kind.job_at, "spec", "managedBy") == names.MULTIKUEUE_CONTROLLER
        or bool(setup and setup.dispatches),
        elastic=annotations.get(names.ELASTIC_ANNOTATION) == "true",
        misplaced=list(_misplaced(manifest, kind)),
        deadline=min(_numbers(manifest, limits), key=lambda limit: limit.value, default=None),
        other_deadlines=_numbers(
            manifest,
            [
                kind.other_deadline,
                *(p.beside_template("activeDeadlineSeconds") for p in pod_sets if p.job.parallelism),
            ],
        ),
    )


def request_subject(manifest: Manifest, inputs: Inputs) -> tuple[Subject, dict[str, Manifest]]:
    """A hand-written ProvisioningRequest, and its PodTemplates by the title with which paths into them start."""
    pod_sets, templates = [], {}
    for path in items_at(manifest, ("spec", "podSets")):
        name = str(manifest.get(*path, "podTemplateRef", "name"))
        count = count_at(manifest, (*path, "count"), 1)
        found = inputs.find("PodTemplate", name, manifest)
        if found and found.file == manifest.file and (template := inputs.read(found, _pod_template)):
            templates[found.title] = found
            pod_sets.append(PodSet(name, count, None, template, template_path=(found.title, "template")))
    queued = manifest.get("spec", "provisioningClassName") == names.QUEUED_CLASS
    parameters = strings_at(manifest, ("spec", "parameters"))
    subject = parameters_subject(parameters, SourceName.QUEUED if queued else None, PolicySpec())
    return replace(subject, pod_sets=pod_sets), templates


def _pod_template(manifest: Manifest, _: Inputs) -> Template:
    return template_at(manifest, ("template",), manifest.name)


def _numbers(manifest: Manifest, paths: Iterable[FieldPath | None]) -> list[Number]:
    return [found for path in paths if path and (found := number_at(manifest, path))]


def _misplaced(manifest: Manifest, kind: Kind) -> Iterator[FieldPath]:
    job = manifest.get(*kind.job_at)
    yield from ((*kind.job_at, *path) for path in misplaced_in(job))
    if not kind.reads_own_settings:
        yield from metadata_keys(job, kind.job_at, annotations=OWN_SETTINGS)
    unset = tuple(
        key for key in KUEUE_LABELS if manifest.get(*kind.job_at, "metadata", "labels", key) is None
    )
    for path in [()] if kind.job_at else wrapped_in(manifest):
        yield from metadata_keys(manifest.get(*path), path, SETTINGS + unset, SETTINGS + unset)


def _source_of(policy: PolicySpec) -> SourceName | None:
    return policy.source if policy.provisioning_class_name == names.QUEUED_CLASS else None


def _source_by_annotations(keys: Iterable[str], policy: PolicySpec) -> SourceName | None:
    keys = set(keys)
    if not keys.isdisjoint(names.CONSUME_ANNOTATIONS) or any(
        key.startswith(names.PARAMETER_PREFIX) for key in keys
    ):
        return SourceName.QUEUED if policy.provisioning_class_name == names.QUEUED_CLASS else None
    return None if keys.isdisjoint(QUEUE_SETTINGS) else policy.source


def _source_by_selectors(
    pod_sets: list[PodSet], classes: Sequence[ComputeClassSpec]
) -> tuple[SourceName | None, list[PodSet]]:
    """A selector speaks only for its own pods, so the others are marked as running elsewhere."""
    source = SourceName.QUEUED
    chosen = [pods.template.selects(names.QUEUED_LABEL) == "true" for pods in pod_sets]
    if not any(chosen):
        source, chosen = SourceName.NODE_BY_NODE, list(map(_selects_flex_start, pod_sets, classes))
    if not any(chosen):
        return None, pod_sets
    return source, [replace(pods, elsewhere=not on) for pods, on in zip(pod_sets, chosen, strict=True)]


def _selects_flex_start(pods: PodSet, compute_class: ComputeClassSpec) -> bool:
    selects = pods.template.selects
    # Through a ComputeClass, pods that insist on Spot get one of its other priorities.
    by_class = compute_class.offers_flex_start and not (
        selects(labels.SPOT) or selects(names.RESERVATION_LABEL)
    )
    by_label = labels.names_flex_start(pods.template.required_labels) or selects(names.LEAD_TIME_LABEL)
    return bool(by_class or by_label)
