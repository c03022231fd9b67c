"""All of the doctor's rules, and those about flexkeeper's own installation. Pure."""

from collections.abc import Iterator, Mapping
from datetime import datetime

from admission.api.base import Json
from admission.api.crds import KINDS, definition_of
from admission.api.names import SourceName
from admission.api.text import listed
from admission.cli.common.lease import why_silent
from admission.cli.common.regions.workers import Reading
from admission.cli.doctor import multikueue
from admission.cli.doctor.autopilot import autopilot
from admission.cli.doctor.checks import checks, sources_in_use
from admission.cli.doctor.defaults import old_defaults
from admission.cli.doctor.findings import Diagnosis, Finding, Level, finding, unseen
from admission.cli.doctor.google import in_google
from admission.cli.doctor.isolation import isolation
from admission.cli.doctor.pods_ready import pods_ready
from admission.cli.doctor.project import Project
from admission.cli.doctor.queues import queues
from admission.cli.doctor.setup import Setup
from admission.cli.doctor.unmatched import unmatched_names
from admission.cli.doctor.versions import gke_version, jobset_version, kueue_version
from admission.cli.doctor.way_back import way_back
from admission.controller.prerequisites import HOW_TO_INSTALL


def diagnose(
    setup: Setup,
    now: datetime,
    project: Project | None = None,
    workers: Mapping[str, Reading[Setup]] | None = None,
) -> Diagnosis:
    if multikueue.is_manager(setup) and not (sources_in_use(setup) or setup.leases):
        # A manager needs no flexkeeper of its own.
        findings = [*kueue_version(setup), *jobset_version(setup), *pods_ready(setup, gating=True)]
        findings += in_google(setup, project) if project else ()
    else:
        findings = _of_installation(setup, now, project)
    findings += multikueue.manager(setup, workers or {}, lambda there: _of_installation(there, now, None))
    return Diagnosis(ok=all(one.level is not Level.ERROR for one in findings), findings=findings)


def _of_installation(setup: Setup, now: datetime, project: Project | None) -> list[Finding]:
    sources = sources_in_use(setup)
    return [
        *_crds(setup),
        *kueue_version(setup),
        *jobset_version(setup),
        *gke_version(setup.version, sources or {SourceName.QUEUED}),
        *autopilot(setup, project),
        *_permissions(setup),
        *_controller(setup, now),
        *checks(setup),
        *queues(setup),
        *way_back(setup),
        *unmatched_names(setup),
        *old_defaults(setup),
        *isolation(setup),
        *pods_ready(setup, gating=bool(sources)),
        *multikueue.worker(setup),
        *in_google(setup, project),
    ]


def _crds(setup: Setup) -> Iterator[Finding]:
    faults = []
    for problem in setup.missing_apis:
        cause, _, remedy = problem.partition(". ")
        faults.append(finding("CRDs", Level.ERROR, f"{cause[0].upper()}{cause[1:]}.", remedy))
    for wanted in map(definition_of, KINDS):
        kind = wanted["spec"]["names"]["kind"]
        if kind in setup.crds and (lacking := sorted(_fields(wanted) - _fields(setup.crds[kind]))):
            message = f"The {kind} CRD is older than this flexkeeper, and would drop {listed(lacking, 3)}."
            faults.append(finding("CRDs", Level.ERROR, message, f"Upgrade it: {HOW_TO_INSTALL}"))
    yield from faults or [finding("CRDs", Level.OK, "flexkeeper's, Kueue's and GKE's are served.")]


def _fields(crd: Json) -> set[str]:
    def below(schema: Json, prefix: str) -> Iterator[str]:
        for name, field in schema.get("items", schema).get("properties", {}).items():
            yield prefix + name
            yield from below(field, f"{prefix}{name}.")

    return {path for v in crd["spec"]["versions"] for path in below(v["schema"]["openAPIV3Schema"], "")}


def _permissions(setup: Setup) -> Iterator[Finding]:
    account = f"ServiceAccount {setup.namespace}/{setup.service_account}"
    if setup.denied is None:
        yield unseen("Permissions", f"ask what {account} may do")
    elif setup.denied:
        message = f"{account} may not {listed(setup.denied)}."
        yield finding("Permissions", Level.ERROR, message, f"Install flexkeeper's RBAC: {HOW_TO_INSTALL}")
    else:
        yield finding("Permissions", Level.OK, f"{account} has all that it needs.")


def _controller(setup: Setup, now: datetime) -> Iterator[Finding]:
    if setup.leases is None:
        yield unseen("Controller", f"read Leases in {setup.namespace}")
        return
    fix = f"See why: kubectl -n {setup.namespace} describe pods"
    lease = setup.leases[0].get("spec", {}) if setup.leases else None
    if lease is None:
        message = f"There is no Lease in {setup.namespace}: it has never run, or runs with --no-leader-elect."
        yield finding("Controller", Level.WARNING, message, fix)
    elif silence := why_silent(setup.leases[0], now):
        yield finding("Controller", Level.ERROR, silence, fix)
    else:
        yield finding("Controller", Level.OK, f"{lease['holderIdentity']} leads.")
