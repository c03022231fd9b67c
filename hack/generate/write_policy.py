"""The ValidatingAdmissionPolicy that narrows the controller's account to the writes that it makes.

RBAC grants a verb on a whole kind. Each rule here says which objects that verb may touch, and which fields.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from admission.api import names, unlabelled
from admission.api.base import Json
from admission.kube import resources as r
from admission.kube.resources import Resource

NAME = "flexkeeper-writes"
ACCOUNT = f"system:serviceaccount:{names.DEFAULT_NAMESPACE}:flexkeeper"

# What may differ between the old object and the new one, as a tree of keys. A key ending in `*` is a prefix.
Fields = Mapping[str, "Fields | None"]

_BY_THE_API_SERVER: Fields = dict.fromkeys(["generation", "managedFields", "resourceVersion"])
_REJECTED = f"oldObject.?status.?conditions.orValue([]).exists(c, c.reason == '{names.DEACTIVATED_BY_CHECK}')"
_OUR_KEYS = f"{names.GROUP}/*"


@dataclass(frozen=True)
class Rule:
    resource: Resource
    operations: tuple[str, ...]
    may: str
    """Completes "flexkeeper may only"."""
    fields: Fields | None = None
    conditions: tuple[str, ...] = ()
    subresource: str = ""

    @property
    def target(self) -> str:
        return "/".join(filter(None, [self.resource.plural, self.subresource]))


def _value(of: str, path: tuple[str, ...], absent: str = "{}") -> str:
    steps = "".join(f".?{key}" for key in path)
    return f"{of}{steps}.orValue({absent})" if path else of


def _labelled(key: str, of: str = "oldObject") -> str:
    return f"'{key}' in {_value(of, ('metadata', 'labels'))}"


def _list_kept(path: tuple[str, ...], unless: str) -> str:
    """The list's items stay as they are, but for those of which `unless` holds."""
    new, old = (f"{_value(of, path, '[]')}.filter(i, !({unless}))" for of in ("object", "oldObject"))
    return f"{new} == {old}"


def _only_shrinks(*path: str) -> str:
    new, old = _value("object", path), _value("oldObject", path)
    return f"{new}.all(k, k in {old} && {new}[k] == {old}[k])"


def _is(condition: str, of: str = "oldObject") -> str:
    conditions = _value(of, ("status", "conditions"), "[]")
    return f"{conditions}.exists(c, c.type == '{condition}' && c.status == 'True')"


def _of_a_claim(resource: Resource) -> Rule:
    subject = "variables.subject"
    owners = _value(subject, ("metadata", "ownerReferences"), "[]")
    owned = f"{owners}.exists(o, o.apiVersion.startsWith('{names.GROUP}/'))"
    return Rule(
        resource,
        ("CREATE", "DELETE"),
        f"create and delete the {resource.kind}s of its own claims",
        conditions=(f"({_labelled(names.CLAIM_UID_LABEL, subject)} || {owned})",),
    )


_IS_CHILD = _labelled(names.JOBSET_LABEL)
_IS_DISPATCHED = _labelled(names.DISPATCHED_LABEL)
_QUEUE_LABEL: Fields = {"labels": {names.QUEUE_LABEL: None}}
_STAYS_QUEUED = _labelled(names.QUEUE_LABEL), _labelled(names.QUEUE_LABEL, "object")
_SUSPENDED = "oldObject.spec.?suspend.orValue(false)"

# A write passes if any one rule allows it.
RULES = (
    Rule(
        r.NODES,
        ("UPDATE",),
        f"change a node's {names.GROUP}/ labels and annotations, its scale-down hold and the ending taint",
        {
            "metadata": {
                "labels": {_OUR_KEYS: None},
                "annotations": {_OUR_KEYS: None, names.NO_SCALE_DOWN_ANNOTATION: None},
            },
            "spec": {"taints": None},
        },
        (_list_kept(("spec", "taints"), f"i.key == '{names.ENDING_TAINT}' && i.effect == 'NoSchedule'"),),
    ),
    Rule(
        r.PODS,
        ("UPDATE",),
        f"change the annotation {names.HANDOVER_ANNOTATION}, on a pod that Kueue has started",
        {"metadata": {"annotations": {names.HANDOVER_ANNOTATION: None}}},
        (f"({_labelled(names.WORKLOAD_UID_LABEL)} || {_labelled(unlabelled.POD_SET_LABEL)})",),
    ),
    Rule(
        r.PODS,
        ("UPDATE",),
        "remove the Job controller's finalizer from a pod of a job that MultiKueue has dispatched",
        {"metadata": {"finalizers": None}},
        (_IS_DISPATCHED, _list_kept(("metadata", "finalizers"), f"i == '{names.JOB_TRACKING_FINALIZER}'")),
    ),
    Rule(
        r.PODS,
        ("DELETE",),
        "delete the pods of a job that MultiKueue has dispatched",
        conditions=(_IS_DISPATCHED,),
    ),
    Rule(
        r.JOBS,
        ("UPDATE",),
        "remove node selectors and its own annotations from the pod template of a JobSet's suspended Job",
        {
            "spec": {
                "template": {
                    "metadata": {"annotations": dict.fromkeys(names.BINDING_ANNOTATIONS)},
                    "spec": {"nodeSelector": None},
                }
            }
        },
        (
            _IS_CHILD,
            _SUSPENDED,
            _only_shrinks("spec", "template", "metadata", "annotations"),
            _only_shrinks("spec", "template", "spec", "nodeSelector"),
        ),
    ),
    Rule(
        r.JOBS,
        ("UPDATE",),
        "clear the start time of a JobSet's suspended Job",
        {"status": {"startTime": None}},
        (_IS_CHILD, _SUSPENDED, "!has(object.status.startTime)"),
        "status",
    ),
    Rule(r.JOBS, ("DELETE",), "delete the Jobs of a JobSet", conditions=(_IS_CHILD,)),
    *(
        Rule(
            kind,
            ("UPDATE",),
            f"move a suspended {kind.kind} to another queue",
            {"metadata": _QUEUE_LABEL},
            (_SUSPENDED, *_STAYS_QUEUED),
        )
        for kind in (r.JOBS, r.JOBSETS)
    ),
    Rule(
        r.WORKLOADS,
        ("UPDATE",),
        "answer a Workload's admission checks, and take its admission back to pause it",
        {"status": dict.fromkeys(["admissionChecks", "conditions", "accumulatedPastExecutionTimeSeconds"])},
        (
            _list_kept(("status", "conditions"), "i.type == 'Admitted'"),
            f"({_is('Admitted')} || !{_is('Admitted', 'object')})",
        ),
        "status",
    ),
    Rule(
        r.WORKLOADS,
        ("UPDATE",),
        "give back the quota of a Workload whose finished pods Kueue has counted, to pause it",
        {
            "status": dict.fromkeys(
                [
                    "admissionChecks",
                    "conditions",
                    "accumulatedPastExecutionTimeSeconds",
                    "admission",
                    "reclaimablePods",
                ]
            )
        },
        (
            "has(oldObject.status.reclaimablePods)",
            "!has(object.status.reclaimablePods) && !has(object.status.admission)",
            _list_kept(("status", "conditions"), "i.type in ['Admitted', 'QuotaReserved']"),
            f"!{_is('Admitted', 'object')} && !{_is('QuotaReserved', 'object')}",
        ),
        "status",
    ),
    Rule(
        r.WORKLOADS,
        ("UPDATE",),
        "finish a Workload that MultiKueue has dispatched",
        {"status": {"conditions": None}},
        (
            _labelled(names.MULTIKUEUE_ORIGIN_LABEL),
            _list_kept(("status", "conditions"), "i.type == 'Finished'"),
        ),
        "status",
    ),
    Rule(
        r.WORKLOADS,
        ("DELETE",),
        "delete a Workload that holds quota and waits for its admission checks, or that one has rejected",
        conditions=(f"({_is('QuotaReserved')} || {_REJECTED})", f"!{_is('Admitted')}"),
    ),
    Rule(
        r.ADMISSION_CHECKS,
        ("UPDATE",),
        "set the conditions of its own AdmissionChecks",
        {"status": {"conditions": None}},
        (f"oldObject.spec.controllerName == '{names.CONTROLLER_NAME}'",),
        "status",
    ),
    *map(_of_a_claim, (r.PROVISIONING_REQUESTS, r.POD_TEMPLATES, r.SLICES)),
)


def write_policy() -> list[Json]:
    alternatives: dict[tuple[str, str, tuple[str, ...]], list[Rule]] = {}
    for rule in RULES:
        alternatives.setdefault((rule.resource.group, rule.target, rule.operations), []).append(rule)
    matched = [
        # Any version, so that a newer API is no way round.
        {"apiGroups": [group], "apiVersions": ["*"], "resources": [target], "operations": list(operations)}
        for group, target, operations in alternatives
    ]
    variables = {"subject": "request.operation == 'CREATE' ? object : oldObject"}
    validations = [_validation(rules, variables) for rules in alternatives.values()]
    policy = {
        "failurePolicy": "Fail",
        "matchConstraints": {"resourceRules": matched},
        "matchConditions": [
            {"name": "flexkeeper", "expression": f"request.userInfo.username == '{ACCOUNT}'"}
        ],
        "variables": [{"name": name, "expression": value} for name, value in variables.items()],
        "validations": validations,
    }
    binding = {"policyName": NAME, "validationActions": ["Deny"]}
    return [
        {
            "apiVersion": "admissionregistration.k8s.io/v1",
            "kind": kind,
            "metadata": {"name": NAME},
            "spec": spec,
        }
        for kind, spec in (
            ("ValidatingAdmissionPolicy", policy),
            ("ValidatingAdmissionPolicyBinding", binding),
        )
    ]


def _validation(rules: list[Rule], variables: dict[str, str]) -> Json:
    first = rules[0]
    applies = (
        f"request.resource.resource == '{first.resource.plural}' && "
        f"request.?subResource.orValue('') == '{first.subresource}' && "
        f"request.operation in {list(first.operations)}"
    )
    allowed = [_with_variables(" &&\n  ".join(_terms(rule)), variables) for rule in rules]
    return {
        "expression": " ||\n".join([f"!({applies})", *(f"( {terms} )" for terms in allowed)]),
        "reason": "Forbidden",
        "message": "flexkeeper may only " + ", or ".join(rule.may for rule in rules),
    }


def _with_variables(expression: str, variables: dict[str, str]) -> str:
    """Gives each part of the object a name, for whoever reviews the policy."""

    def named(lookup: re.Match[str]) -> str:
        parts = [key[0].upper() + key[1:] for key in lookup[2].split(".?")[1:]]
        name = ("new" if lookup[1] == "object" else "old") + "".join(parts)
        variables[name] = lookup[0]
        return f"variables.{name}"

    return re.sub(r"\b(object|oldObject)((?:\.\?\w+)+)\.orValue\(\S\S\)", named, expression)


def _terms(rule: Rule) -> Iterator[str]:
    yield from rule.conditions
    if rule.fields is not None:
        metadata = {**_BY_THE_API_SERVER, **(rule.fields.get("metadata") or {})}
        yield from _unchanged_but_for({**rule.fields, "metadata": metadata}, ())


def _unchanged_but_for(fields: Fields, path: tuple[str, ...]) -> Iterator[str]:
    """Lists what may change, so that a field which Kubernetes adds later is protected too."""
    tests = [f"k.startsWith('{key[:-1]}')" for key in fields if key.endswith("*")]
    if exact := [key for key in fields if not key.endswith("*")]:
        tests.append(f"k in {exact}")
    free, new, old = " || ".join(tests), _value("object", path), _value("oldObject", path)
    yield f"{new}.all(k, {free} || (k in {old} && {new}[k] == {old}[k]))"
    yield f"{old}.all(k, {free} || k in {new})"
    for key, nested in fields.items():
        if nested is not None:
            yield from _unchanged_but_for(nested, (*path, key))
