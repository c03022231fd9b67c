"""The pods of jobs that already ran when a check was added to their queue."""

from collections.abc import Sequence

from admission.api import names
from admission.api.unlabelled import SELECTOR, UnlabelledPod
from admission.api.workload import CheckState, Workload
from admission.kube.client import KubeClient
from admission.kube.informer import Informer
from admission.kube.resources import PODS


class UnlabelledPods:
    def __init__(self, client: KubeClient, workloads: Informer[Workload]) -> None:
        self.informer = Informer(client, PODS, UnlabelledPod.read, labels=SELECTOR)
        self._workloads = workloads
        self._by_workload = self.informer.index(lambda pod: [(pod.namespace, pod.workload_name)])
        self.by_node = self.informer.index(lambda pod: filter(None, [pod.node]))

    def of(self, workload: Workload) -> Sequence[UnlabelledPod]:
        pods = self._by_workload[workload.metadata.namespace, workload.metadata.name]
        return pods if pods and _predates_a_check(workload) else ()

    def workload_of(self, pod: UnlabelledPod) -> Workload | None:
        workload = self._workloads.get(pod.workload_name, pod.namespace)
        return workload if workload and _predates_a_check(workload) else None


def _predates_a_check(workload: Workload) -> bool:
    """A job that we started can have such pods too, where it needs no nodes from us. Those are not our concern."""
    entries = workload.status.admission_checks
    return any(entry.state is not CheckState.READY for entry in entries) and not any(
        names.WORKLOAD_UID_LABEL in update.labels for entry in entries for update in entry.pod_set_updates
    )
