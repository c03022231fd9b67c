"""Kueue's waitForPodsReady, where it stands in flexkeeper's way. Pure."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from admission.api.names import SourceName
from admission.api.text import listed, span
from admission.cli.doctor.checks import gates
from admission.cli.doctor.findings import Finding, Level, finding, unseen
from admission.cli.doctor.kueue_config import configuration_of, feature_gate
from admission.cli.doctor.setup import Setup
from admission.cli.doctor.versions import below, version_in

_OLD_API = "config.kueue.x-k8s.io/v1beta1"
_ON_BY_DEFAULT_FROM = "0.19.0"
_OFF_SWITCH = "DisableWaitForPodsReady"
_DEFAULT_SECONDS, _OLD_DEFAULT_SECONDS = 1800, 300
_LONG_WAIT_SECONDS = 86400
_UNITS = {"h": 3600, "m": 60, "s": 1, "ms": 1e-3}


@dataclass(frozen=True)
class _Wait:
    where: str
    timeout: float
    recovery: float
    """0 means none."""
    blocks: bool = False


def pods_ready(setup: Setup, *, gating: bool) -> Iterator[Finding]:
    if setup.kueue_config_maps is None:
        yield unseen("Queues", "read Kueue's configuration, to check its waitForPodsReady")
    elif wait := _in_force(setup):
        if wait.blocks:
            yield finding(
                "Queues",
                Level.ERROR if gating else Level.WARNING,
                "Kueue's waitForPodsReady.blockAdmission is on. A job that waits for capacity counts as not "
                "ready, so it keeps every other job in the cluster from getting quota.",
                f"Set it to false in {wait.where}, and restart Kueue.",
            )
        yield from _timeouts(setup, wait)


def recovery_on_workers(setup: Setup, topic: str) -> Iterator[Finding]:
    """For a MultiKueue manager or worker, where a job that waits for a node stays admitted."""
    wait = None if setup.kueue_config_maps is None else _in_force(setup)
    if wait and wait.recovery:
        yield finding(
            topic,
            Level.WARNING,
            f"Kueue's waitForPodsReady.recoveryTimeout is {span(wait.recovery)}. A job that waits longer for a "
            "replacement is taken from its worker, and loses its other nodes.",
            f"Set it to 0s in {wait.where}, and restart Kueue.",
        )


def _timeouts(setup: Setup, wait: _Wait) -> Iterator[Finding]:
    """Under NodeByNode, Google's queue is inside both. The other sources stop a job before they wait."""
    first, again, repaired = {}, {}, {}
    for gate in gates(setup):
        if gate.policy.source is SourceName.NODE_BY_NODE:
            first[gate.check] = gate.policy.wait_limit_seconds or _LONG_WAIT_SECONDS
            again[gate.check] = _LONG_WAIT_SECONDS
        else:
            repaired[gate.check] = gate.policy.repair.not_ready_seconds
    for field, limit, needs, outcome in (
        ("timeout", wait.timeout, first, "whose nodes take longer to come (source NodeByNode)"),
        ("recoveryTimeout", wait.recovery, again, "that waits longer for a lost node (source NodeByNode)"),
        ("recoveryTimeout", wait.recovery, repaired, "with a NotReady node before a repair can begin"),
    ):
        if short := sorted(check for check, seconds in needs.items() if 0 < limit < seconds):
            enough = (
                span(max(needs.values()))
                if max(needs.values()) < 3600
                else f"{-(-max(needs.values()) // 3600)}h"
            )
            yield finding(
                "Queues",
                Level.WARNING,
                f"Kueue's waitForPodsReady.{field} is {span(limit)}, so under {listed(short)} it evicts a job "
                f"{outcome}.",
                f"Set it to {enough} or more in {wait.where}, and restart Kueue.",
            )


def _in_force(setup: Setup) -> _Wait | None:
    """As Kueue fills it in. A version that cannot be told is taken for the newest."""
    if feature_gate(setup, _OFF_SWITCH):
        return None
    where, configuration = configuration_of(setup)
    given, old = configuration.get("waitForPodsReady"), configuration.get("apiVersion") == _OLD_API
    if not isinstance(given, dict) or (old and given.get("enable") is not True):
        version = version_in(setup.kueue_images, "kueue")
        if version and below(version, _ON_BY_DEFAULT_FROM):
            return None
        return _Wait(where, _DEFAULT_SECONDS, _DEFAULT_SECONDS)
    timeout = _seconds(given.get("timeout")) or (_OLD_DEFAULT_SECONDS if old else _DEFAULT_SECONDS)
    recovery = _seconds(given.get("recoveryTimeout"))
    blocks = given.get("blockAdmission") is not False if old else given.get("blockAdmission") is True
    return _Wait(where, timeout, timeout if recovery is None else recovery, blocks)


def _seconds(duration: object) -> float | None:
    """Of a duration as Go writes it."""
    if duration is None:
        return None
    terms = re.findall(r"([0-9]{0,12}\.?[0-9]{1,12})(h|ms|m|s)", str(duration))
    return sum(float(amount) * _UNITS[unit] for amount, unit in terms)
