"""The controller's writes to the simulated cluster, any kind of which can be refused, and garbage collection."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from admission.api import names
from admission.api.claim import CapacityClaim
from admission.api.core import Marks
from admission.api.provisioning import claim_uid_of
from admission.lifecycle import actions
from admission.lifecycle.actions import Action
from admission.lifecycle.execution import KINDS_WRITTEN
from admission.simulation.cluster import SimulatedCluster
from admission.simulation.gke import Gke
from admission.simulation.jobset import JobSet
from admission.simulation.kueue import Kueue
from admission.simulation.machines import Machines

REQUEST = "ProvisioningRequest"
_MARK_LABELS = (names.CLAIM_UID_LABEL, names.CAPACITY_LABEL, names.NAMESPACE_LABEL)
_KINDS = KINDS_WRITTEN | {actions.Delete: "Deletion", actions.RecordEvent: "Event"}


def kind_written(action: Action) -> str:
    """The kind of the object, but Deletion for the deletion of a request."""
    return str(action.body["kind"]) if isinstance(action, actions.Create) else _KINDS[type(action)]


def _nodes_taken(claim: CapacityClaim) -> list[str]:
    return [name for request in claim.status.requests() for name in request.nodes or ()]


class ApiServer:
    def __init__(self, cluster: SimulatedCluster, kueue: Kueue, gke: Gke, machines: Machines) -> None:
        self._cluster, self._kueue, self._gke, self._machines = cluster, kueue, gke, machines
        self._deleted_claims: list[str] = []
        self.refusing: Counter[str] = Counter()
        """The kinds of write that a webhook denies."""
        self.on_write: list[Callable[[str, Action, bool], None]] = []
        """Called before each, with the job, the write and whether it is refused."""

    def perform(self, job: str, action: Action) -> str | None:
        """Returns the message with which the write was refused, if it was."""
        refused = bool(self.refusing) and self.refusing[kind_written(action)] > 0
        for watcher in self.on_write:
            watcher(job, action, refused)
        if refused:
            return 'admission webhook "guard.example.com" denied the request'
        self._write(job, action)
        return None

    def collect_garbage(self, job: str) -> None:
        claims, workloads = self._cluster.claims[job], self._kueue.jobs[job].workloads
        for uid in [uid for uid in claims if uid not in workloads]:
            self._delete_claim(job, uid)

    def sweep_marks(self) -> None:
        """Take the marks of deleted claims off their nodes, as the controller's node loop does."""
        while self._deleted_claims and not self.refusing["Node"]:
            for node in self._cluster.nodes_labelled(names.CLAIM_UID_LABEL, self._deleted_claims.pop()):
                self._mark(node.name, None)

    def _mark(self, name: str, marks: Marks | None) -> None:
        if node := self._cluster.node(name):
            labels = {key: value for key, value in node.labels.items() if key not in _MARK_LABELS}
            if marks:
                values = (marks.claim_uid, marks.shared_label, marks.namespace)
                labels |= {key: value for key, value in zip(_MARK_LABELS, values, strict=True) if value}
            self._machines.edit(name, labels=labels, marks=marks)

    def _write(self, job: str, action: Action) -> None:
        queued = self._kueue.jobs[job]
        match action:
            case actions.SaveClaim(claim):
                claim.metadata.uid = f"claim-{claim.spec.workload.uid}"
                self._pass_nodes_on(job, claim)
                self._cluster.put_claim(job, claim.spec.workload.uid, claim)
            case actions.DeleteClaim(claim):
                self._delete_claim(job, claim.spec.workload.uid)
            case actions.SetCheck(entry):
                queued.set_check(entry)
            case actions.Pause(entry, execution_seconds):
                queued.pause(entry, execution_seconds)
                self._kueue.schedule_soon()  # A held queue takes the quota of a job that is not admitted.
            case actions.FinishWorkload():
                queued.job.end("Rejected")
            case actions.UntrackPod(pod):
                self._cluster.put_pod(job, pod.name, replace(pod, tracked=False))
            case actions.DeletePod(pod):
                queued.job.pods.delete(pod.name)
            case actions.MarkNode(node, marks):
                self._mark(node.name, marks)
            case actions.NotifyPod(pod, at):
                self._cluster.put_pod(
                    job, pod.name, replace(self._cluster.pods[job][pod.name], handover_at=at)
                )
            case actions.CleanChildJob(child, annotations, node_selector) if isinstance(queued.job, JobSet):
                queued.job.clean(child.name, annotations, node_selector)
            case actions.ReplaceChildJob() if isinstance(queued.job, JobSet):
                queued.job.restart()
            case actions.ChangeQueue(_, queue):
                queued.job.edit(replace(queued.job.view, queue=queue))
            case actions.DeleteWorkload():
                queued.delete_workload()
            case actions.Create(body):
                self._gke.create(job, body)
            case actions.Delete(child):
                self._gke.delete(job, child.name)
            case actions.RecordEvent() | actions.DryRunPodDeletion():
                pass
            case _:
                raise AssertionError(f"A simulated {queued.job.spec.kind} gives no cause for {action}.")

    def _pass_nodes_on(self, job: str, claim: CapacityClaim) -> None:
        had = {name for each in self._cluster.claims[job].values() for name in _nodes_taken(each)}
        for name in _nodes_taken(claim):
            if name not in had:
                self._machines.pass_on(name, job)

    def _delete_claim(self, job: str, workload_uid: str) -> None:
        uid = self._cluster.claims[job][workload_uid].metadata.uid
        self._deleted_claims.append(uid)
        self._cluster.put_claim(job, workload_uid, None)
        for name in [name for name, each in self._cluster.requests[job].items() if claim_uid_of(each) == uid]:
            self._gke.delete(job, name)
