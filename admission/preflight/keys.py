"""Rules for settings that are misspelt, or written where nothing reads them."""

import difflib
import re
from collections.abc import Iterator
from itertools import chain, islice

from admission.api import names
from admission.api.settings import KUEUE_LABELS, PARAMETERS, SETTINGS, FieldPath, metadata_keys
from admission.api.text import plain
from admission.preflight import labels
from admission.preflight.findings import Finding, Rule, Severity
from admission.preflight.subject import Annotation, Subject

MISSPELT = Rule(
    "annotation-misspelt",
    Severity.WARNING,
    "An annotation looks like a setting but is none, or a setting is where nothing reads it: among labels or "
    "selectors, on a JobSet's Job template, or on a kind whose own annotations are not read. Also one of "
    "Kueue's labels that is written as an annotation or on a template.",
)
RULES = (MISSPELT,)

_OPERATIONS = (names.RENEW_REQUEST_ANNOTATION, names.RETRY_ANNOTATION, names.REPLACE_NODES_ANNOTATION)
# What an operator or flexkeeper itself puts on jobs and pods.
_NOT_SETTINGS = (
    *_OPERATIONS,
    names.HANDOVER_ANNOTATION,
    *names.BINDING_ANNOTATIONS,
)
# Comparing spellings is slow, so it is kept to a few keys that have something of a setting in them.
_SUSPECT = re.compile(
    r"^provreq|^flex-?keeper|max.?run.?dur|valid.?until.?s|capacity.?search|/lead.?time.?s|exclusive.?top"
    r"|\.dev/(renew|spare.?nodes|max.?wait.?seconds|fall.?back.?queue)$",
    re.IGNORECASE,
)
# Under any other domain a key is some other tool's, and renaming it could break that tool.
_RELATED_DOMAIN = re.compile(
    r"^[^/]*$|^[^/]*(prov|kueue|flex|keeper|jobset|leaderworker|autoscal|gke|google)", re.I
)
_MAX_SUSPECTS = 16
_EXCLUSIVE_KEYS: dict[str, tuple[str, ...]] = {
    "JobSet": (names.EXCLUSIVE_TOPOLOGY_ANNOTATION,),
    "LeaderWorkerSet": labels.GROUP_EXCLUSIVE_TOPOLOGY,
}


def check(subject: Subject) -> Iterator[Finding]:
    yield from _misspellings(subject)
    on_pods = (
        chain(
            metadata_keys(pods.template.body, pods.path, labels=SETTINGS),
            [pods.selector_path(key) for key in SETTINGS if key in pods.template.node_selector],
        )
        for pods in subject.pod_sets
    )
    for path in dict.fromkeys(chain(subject.misplaced, *on_pods)):
        if subject.setting(str(path[-1])) is None or path[-1] in KUEUE_LABELS:  # Else it is only a copy.
            yield _misplaced(path, subject)


def _misplaced(path: FieldPath, subject: Subject) -> Finding:
    *_, part, key = path
    job = "CronJob's jobTemplate" if subject.kind == "CronJob" else subject.kind or "job"
    if part == "labels":
        where = "on this part of the job" if key in KUEUE_LABELS else "as a label"
    elif part == "annotations":
        where = "as an annotation" if key in KUEUE_LABELS else "on this part of the job"
    else:
        where = "as a node selector"
    if len(path) == 3 and where.startswith("on"):
        where = f"on the {subject.kind} itself"
    fix = (
        f"Make it a label of the {job}."
        if key in KUEUE_LABELS
        else "Make it an annotation of the pod template."
    )
    return MISSPELT.finding(path, f"{key} has no effect {where}.", fix)


def _misspellings(subject: Subject) -> Iterator[Finding]:
    # Each of these two kinds has a key of its own for exclusive topology, and ignores the other's.
    exclusive = _EXCLUSIVE_KEYS.get(subject.kind or "", ())
    meant = (*SETTINGS, *_OPERATIONS, *exclusive)
    known = {*meant, *_NOT_SETTINGS}
    suspects = (
        a
        for a in subject.all_annotations
        if a.key not in known and _SUSPECT.search(a.key) and _RELATED_DOMAIN.match(a.key)
    )
    for annotation in islice(suspects, _MAX_SUSPECTS):
        if fix := _fix(annotation, meant, subject):
            message = f"Annotation {plain(annotation.key, 317)} is not a known setting."
            yield MISSPELT.finding(annotation.path, message, fix)


def _fix(annotation: Annotation, meant: tuple[str, ...], subject: Subject) -> str | None:
    # The part after the slash decides: a long prefix in common would make any two keys look alike.
    by_tail = {_tail(key).lower(): key for key in meant}
    if close := difflib.get_close_matches(_tail(annotation.key).lower()[:63], by_tail, n=1, cutoff=0.7):
        return f"Rename it to {by_tail[close[0]]}."
    if annotation.key.startswith(f"{names.GROUP}/"):
        return f"Remove it, or use {names.LEAD_TIME_ANNOTATION} or {names.RENEW_ANNOTATION}."
    if annotation.key.startswith(names.PARAMETER_PREFIX) and subject.on_flex_start:
        return (
            f"Remove it, unless GKE has gained this parameter. It reads {', '.join(map(_tail, PARAMETERS))}."
        )
    return None


def _tail(key: str) -> str:
    return key.rpartition("/")[2]
