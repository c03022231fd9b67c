"""How a MultiKueue manager and its workers are put together. Pure."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from shlex import quote

from admission.api.base import Json, Metadata, find_condition
from admission.api.kueue import AdmissionCheckStatus
from admission.api.names import MULTIKUEUE_CONTROLLER, SourceName
from admission.api.text import counted, listed, sentence
from admission.cli.common.regions.workers import Reading
from admission.cli.doctor.checks import capacity_checks, gates
from admission.cli.doctor.findings import Finding, Level, finding, unseen
from admission.cli.doctor.kueue_config import feature_gate
from admission.cli.doctor.pods_ready import recovery_on_workers
from admission.cli.doctor.setup import Setup, name_of
from admission.cli.doctor.versions import KUEUE, below, version_in
from admission.preflight.queues import Queue

_TOPIC = "MultiKueue"
_GATE, _GATE_FROM, _GATE_LOCKED_FROM = "MultiKueueWaitForWorkloadAdmitted", "0.16.0", "0.18.0"
_WINS_AT_ONCE = "wins a race as soon as it has quota, with no nodes"


def is_manager(setup: Setup) -> bool:
    return bool(_workers_by_check(setup))


def workers_of(setup: Setup) -> set[str]:
    return {worker for workers in _workers_by_check(setup).values() for worker in workers or ()}


def manager(
    setup: Setup, workers: Mapping[str, Reading[Setup]], diagnose: Callable[[Setup], Iterable[Finding]]
) -> Iterator[Finding]:
    """`diagnose` gives what the doctor would find if it were run against a worker."""
    if not is_manager(setup):
        if setup.checks is None and not setup.installed:
            yield unseen(
                _TOPIC, "list AdmissionChecks, to tell whether this is a manager, which needs no CRDs"
            )
        return
    faults = [*_checks(setup), *_clusters(setup), *_queues(setup), *_what_wins(setup)]
    faults += recovery_on_workers(setup, _TOPIC)
    connected = f"This is the manager of {listed(sorted(workers_of(setup)))}, and all are connected."
    yield from faults or [finding(_TOPIC, Level.OK, connected)]
    for name, reading in workers.items():
        if reading.found is None or reading.context is None:
            yield finding(_TOPIC, Level.UNKNOWN, f"Worker {name} is not checked. {reading.problem}")
        else:
            yield from _of_worker(setup, name, reading.context, reading.found, diagnose)


def worker(setup: Setup) -> Iterator[Finding]:
    """A cluster does not know its manager, so it counts as a worker by the jobs that it has been sent."""
    if sent := setup.queues_of_copies:
        faults = list(_serves(setup, sent))
        yield from faults or [
            finding(_TOPIC, Level.OK, "This is a worker, and it admits jobs only with nodes.")
        ]


def _workers_by_check(setup: Setup) -> dict[str, list[str] | None]:
    """None stands for a MultiKueueConfig that is missing or hidden."""
    configs = {name_of(raw): raw["spec"].get("clusters", []) for raw in setup.multikueue_configs or ()}
    return {
        name_of(raw): configs.get((raw["spec"].get("parameters") or {}).get("name", ""))
        for raw in setup.checks or ()
        if raw.get("spec", {}).get("controllerName") == MULTIKUEUE_CONTROLLER
    }


def _why_inactive(raw: Json) -> str | None:
    active = find_condition(AdmissionCheckStatus.read(raw.get("status") or {}).conditions, "Active", None)
    if active is None:
        return "Kueue has not taken it up."
    return None if active.status == "True" else sentence(active.message or active.reason)


def _checks(setup: Setup) -> Iterator[Finding]:
    ours = _workers_by_check(setup)
    for raw in setup.checks or ():
        if (name := name_of(raw)) in ours and (why := _why_inactive(raw)):
            fix = f"Mend its MultiKueueConfig and that one's clusters. See: kubectl describe admissioncheck {name}"
            yield finding(_TOPIC, Level.ERROR, f"Check {name} is inactive, so it admits nothing: {why}", fix)


def _clusters(setup: Setup) -> Iterator[Finding]:
    if setup.multikueue_configs is None or setup.multikueue_clusters is None:
        yield unseen(_TOPIC, "list MultiKueueConfigs and MultiKueueClusters")
        return
    clusters = {name_of(raw): raw for raw in setup.multikueue_clusters}
    for name in sorted(workers_of(setup)):
        if name not in clusters:
            message = f"A MultiKueueConfig names {name}, but there is no such MultiKueueCluster."
            yield finding(_TOPIC, Level.ERROR, message, "Create it, or take it out of the MultiKueueConfig.")
        elif why := _why_inactive(clusters[name]):
            fix = f"Check the manager's credentials for it. See: kubectl describe multikueuecluster {name}"
            yield finding(
                _TOPIC, Level.ERROR, f"Worker {name} is not connected, so it gets no jobs: {why}", fix
            )


def _queues(setup: Setup) -> Iterator[Finding]:
    if setup.queues is None or setup.local_queues is None:
        yield unseen(_TOPIC, "list ClusterQueues and LocalQueues")
        return
    checks, known = _workers_by_check(setup), capacity_checks(setup)
    sending = [
        queue for queue in map(Queue.of, setup.queues) if queue.flavors_by_check.keys() & checks.keys()
    ]
    if not sending:
        fix = f"Add {listed(sorted(checks))} to a ClusterQueue's spec.admissionChecksStrategy."
        yield finding(_TOPIC, Level.WARNING, "No ClusterQueue sends jobs to workers.", fix)
    for queue in sending:
        under = queue.flavors_by_check
        sent = {flavor for name in under.keys() & checks.keys() for flavor in under[name]}
        for name in sorted(under):
            if (check := known.get(name)) and check.ours and under[name] & sent:
                message = (
                    f"ClusterQueue {queue.name} sends jobs to workers, and also has flexkeeper's check {name}. "
                    "Its jobs wait for nodes on the manager, where they never run."
                )
                yield finding(_TOPIC, Level.ERROR, message, f"Keep {name} on the workers' queues only.")


def _what_wins(setup: Setup) -> Iterator[Finding]:
    version = version_in(setup.kueue_images, "kueue")
    outcome = f"the first worker {_WINS_AT_ONCE}, and the others stop asking"
    if version and below(version, _GATE_FROM):
        yield finding(_TOPIC, Level.ERROR, f"Under Kueue {version}, {outcome}.", f"Install Kueue {KUEUE}.")
    elif feature_gate(setup, _GATE) is False and (not version or below(version, _GATE_LOCKED_FROM)):
        message = f"Kueue's feature gate {_GATE} is off, so {outcome}."
        yield finding(_TOPIC, Level.ERROR, message, "Turn it on, and restart Kueue.")


def _of_worker(
    setup: Setup, name: str, context: str, there: Setup, diagnose: Callable[[Setup], Iterable[Finding]]
) -> Iterator[Finding]:
    checks = {check for check, workers in _workers_by_check(setup).items() if name in (workers or ())}
    sending = {
        queue.name for queue in map(Queue.of, setup.queues or ()) if queue.flavors_by_check.keys() & checks
    }
    sent = [local for local, queue in _local_queues(setup).items() if queue in sending]
    faults = list(_serves(there, sent))
    if gates(there):
        faults += (each for each in diagnose(there) if each.level is Level.ERROR and each.topic != _TOPIC)
    for each in faults:
        fix = each.fix and each.fix.replace("kubectl ", f"kubectl --context {quote(context)} ")
        yield finding(_TOPIC, each.level, f"On worker {name}: {each.message}", fix)
    if not faults:
        message = (
            f"Worker {name} serves the manager's {counted(len(sent), 'LocalQueue')}, and has no error. "
            f"For its warnings: flexkeeper doctor --context {quote(context)}"
        )
        yield finding(_TOPIC, Level.OK, message)


def _rights(setup: Setup) -> Iterator[Finding]:
    account = f"ServiceAccount {setup.namespace}/{setup.service_account}"
    if setup.denied_as_worker is None:
        yield unseen(_TOPIC, f"ask what {account} may do")
    elif setup.denied_as_worker:
        message = f"{account} may not {listed(setup.denied_as_worker)}, so it cannot renew or repair a manager's jobs."
        fix = "Set the chart's multiKueue.worker to true, or add manifests/components/multikueue-worker."
        yield finding(_TOPIC, Level.ERROR, message, fix)


def _local_queues(setup: Setup) -> dict[str, str]:
    """From namespace/name to its ClusterQueue."""
    return {
        f"{Metadata.read(raw['metadata']).namespace}/{name_of(raw)}": raw.get("spec", {}).get(
            "clusterQueue", ""
        )
        for raw in setup.local_queues or ()
    }


def _serves(setup: Setup, sent: Iterable[str]) -> Iterator[Finding]:
    """Whether a worker runs the jobs of these LocalQueues, and admits them only once they have nodes."""
    if setup.local_queues is None or setup.queues is None or setup.checks is None or setup.policies is None:
        yield unseen(_TOPIC, "list LocalQueues, ClusterQueues, AdmissionChecks and CapacityPolicies")
        return
    local, existing = _local_queues(setup), set(map(name_of, setup.queues))
    if missing := sorted(name for name in sent if local.get(name) not in existing):
        message = f"LocalQueue {listed(missing)} is missing or has no ClusterQueue, so its jobs never start."
        fix = "Give each worker the manager's namespaces and LocalQueues, under the same names."
        yield finding(_TOPIC, Level.ERROR, message, fix)
    if gates(setup):
        yield from _rights(setup)
        yield from recovery_on_workers(setup, _TOPIC)
    used, known = {local.get(name) for name in sent}, capacity_checks(setup)
    for queue in (each for each in map(Queue.of, setup.queues) if each.name in used):
        ours = [check for name in sorted(queue.flavors_by_check) if (check := known.get(name)) and check.ours]
        if not ours:
            message = f"ClusterQueue {queue.name} has no check of flexkeeper's, so nothing renews or repairs its jobs."
            if not any(map(known.get, queue.flavors_by_check)):
                message += f" It {_WINS_AT_ONCE} asked for."
            fix = "Unless its nodes are always there, give it one, as manifests/examples/queue.yaml does."
            yield finding(_TOPIC, Level.WARNING, message, fix)
        for check in ours:
            if check.policy and check.policy.source is SourceName.NODE_BY_NODE:
                message = (
                    f"{check.name} refuses a manager's jobs, as source NodeByNode would win without nodes."
                )
                yield finding(
                    _TOPIC, Level.ERROR, message, "Use source Queued for jobs that a manager sends."
                )
