"""A job on a MultiKueue worker, whose manager has no other region to send it to."""

from admission.api import names
from admission.api.workload import CheckEntry, CheckState, Workload
from admission.simulation.queued_job import QueuedJob


class DispatchedJob(QueuedJob):
    def set_check(self, entry: CheckEntry) -> None:
        super().set_check(entry)
        if entry.state is CheckState.REJECTED or (
            self.workload.admitted and entry.state is CheckState.PENDING
        ):
            self._agenda.later(1, self._dispatch_again, self.workload.metadata.uid)

    def pause(self, entry: CheckEntry, execution_seconds: int) -> None:
        super().pause(entry, execution_seconds)
        self._agenda.later(1, self._dispatch_again, self.workload.metadata.uid)

    def _dispatch_again(self, uid: str) -> None:
        """The manager deletes the job and its Workload here, and sends a new copy of the Workload."""
        if self.workload.metadata.uid == uid and not self.job.outcome:
            self.delete_workload()

    def _make_workload(self, replaces: Workload | None = None) -> None:
        active = not self._made or self.workload.spec.active
        super()._make_workload(replaces)
        workload = self.workload
        self._owners = workload.metadata.owner_references
        own = self.job.view.annotations
        copied = {key: value for key, value in own.items() if key.startswith(names.PARAMETER_PREFIX)}
        self._edit(owner_references=(), annotations=workload.metadata.annotations | copied)
        self._put(
            self.workload.model_copy(update={"spec": workload.spec.model_copy(update={"active": active})})
        )

    def _admit(self, entry: CheckEntry | None) -> None:
        self._edit(owner_references=self._owners)
        super()._admit(entry)

    def _release_quota(self, uid: str, reason: str) -> None:
        # Only a job's reconciler takes quota back, and a copy that has not won has no job.
        if self.workload.owner or not self.workload.spec.active:
            self._dispatch_again(uid)

    def _edit(self, **metadata: object) -> None:
        edited = self.workload.metadata.model_copy(update=metadata)
        self._put(self.workload.model_copy(update={"metadata": edited, "dispatched": True}))
