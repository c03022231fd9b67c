"""Resolving an AdmissionCheck's parameters to a policy."""

from collections.abc import Callable
from dataclasses import dataclass

from admission.api import names
from admission.api.kueue import AdmissionCheck
from admission.api.policy import PolicySpec
from admission.api.text import plain, quoted
from admission.demand.settings import policy_problem
from admission.preflight import RULES
from admission.sources.protocol import Cluster
from admission.sources.registry import SOURCES

PARAMETER_KINDS = {"CapacityPolicy": names.GROUP, "ProvisioningRequestConfig": names.KUEUE_GROUP}
_RULE_IDS = {rule.id for rules in RULES.values() for rule in rules}

Lookup = Callable[[str, str], PolicySpec | str | None]
"""From kind and name to the policy, or why it cannot be read, or None if there is none."""


@dataclass(frozen=True)
class Configuration:
    policy: PolicySpec
    """If it is broken, this is the last that worked or else the default, so that what is under way can carry on."""
    problem: str | None = None
    reason: str = "Active"
    note: str = ""

    @property
    def broken(self) -> bool:
        return self.reason in ("BadParametersRef", "InvalidPolicy")


def configuration_of(check: AdmissionCheck, lookup: Lookup, cluster: Cluster) -> Configuration | None:
    if check.spec.controller_name != names.CONTROLLER_NAME:
        return None
    reference = check.spec.parameters
    if reference is None or PARAMETER_KINDS.get(reference.kind) != reference.api_group:
        kinds = " or a ".join(f"{kind} (apiGroup {group})" for kind, group in PARAMETER_KINDS.items())
        return _inactive("BadParametersRef", f"spec.parameters must name a {kinds}.")
    named = f"{reference.kind} {reference.name}"
    return configuration_from(named, lookup(reference.kind, reference.name), cluster)


def configuration_from(named: str, policy: PolicySpec | str | None, cluster: Cluster) -> Configuration:
    if policy is None:
        return _inactive(
            "BadParametersRef", f"{named} does not exist. Create it, or correct spec.parameters."
        )
    if isinstance(policy, str):
        return _inactive("InvalidPolicy", f"{named} cannot be read: {policy}. Correct that field.")
    if problem := policy_problem(policy):
        return _inactive("InvalidPolicy", f"In {named}, {problem}.")
    if unknown := sorted(set(policy.preflight.disabled_rules) - _RULE_IDS):
        return _inactive(
            "InvalidPolicy", f"In {named}, {quoted(unknown[0])} is no preflight rule. Correct its id."
        )
    audit = SOURCES[policy.source].scheduler.audit(policy, cluster.hardware)
    return Configuration(
        policy, audit.problem, "PreconditionFailed" if audit.problem else "Active", audit.note
    )


def _inactive(reason: str, problem: str) -> Configuration:
    return Configuration(PolicySpec(), plain(problem), reason)
