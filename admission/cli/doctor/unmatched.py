"""Caps and prices whose names match nothing in this cluster. Pure."""

from collections.abc import Iterator
from contextlib import suppress

from admission.api.quota import QuotaSpec
from admission.cli.doctor.checks import catalogue_in, policies_in
from admission.cli.doctor.findings import Finding, Level, finding
from admission.cli.doctor.setup import Setup, name_of
from admission.preflight import unmatched as rules


def unmatched_names(setup: Setup) -> Iterator[Finding]:
    catalogue = catalogue_in(setup)
    # A type that is newer than the catalogue is known by the flavor that selects it.
    selected = {v for raw in setup.flavors or () for v in raw.get("spec", {}).get("nodeLabels", {}).values()}
    found = [
        (f"CapacityPolicy {name}", rules.check_policy(policy, catalogue, selected))
        for name, policy in policies_in(setup).items()
    ]
    for raw in setup.quotas or ():
        with suppress(ValueError):
            quota = QuotaSpec.read(raw.get("spec") or {})
            faults = rules.check_quota(quota, catalogue, setup.namespaces, selected)
            found.append((f"ResizeRequestQuota {name_of(raw)}", faults))
    for subject, faults in found:
        for fault in faults:
            yield finding("Names", Level.WARNING, f"{subject}: {fault.message}", fault.fix)
