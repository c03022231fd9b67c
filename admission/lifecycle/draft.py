"""A decision in the making.

The steps of the lifecycle edit a copy of the claim's status and say what the check should show. `writes`
compares both with the snapshot, so a step never has to ask whether anything changed.
"""

from datetime import datetime

from admission.api.conditions import ConditionType
from admission.api.phases import Reason
from admission.api.times import stamp
from admission.api.workload import CheckEntry, CheckState, PodSetUpdate, Workload
from admission.health.issues import NodeIssue
from admission.health.pods import PodProblem
from admission.lifecycle.actions import Action, RecordEvent
from admission.lifecycle.inputs import Inputs
from admission.lifecycle.reuse.fit import Want
from admission.lifecycle.snapshot import Snapshot
from admission.quota.displacement import Displaceable
from admission.quota.line import Ask

_MAX_WARNINGS = 20


class Draft(Inputs):
    def __init__(self, snapshot: Snapshot, workload: Workload, now: datetime) -> None:
        super().__init__(snapshot, workload, now)
        self.ask: Ask | None = None
        self.displaceable: Displaceable | None = None
        self.reuse_want: Want | None = None
        self.creations: list[Action] = []
        self.steps: list[Action] = []
        self.awaited_lock: str | None = None
        self.ready_first = False
        self.maintenance_at: datetime | None = None
        self.notice_at: datetime | None = None
        """When the pods of a job that nobody moves will lose their nodes."""
        self.issues: dict[int, list[NodeIssue]] = {}
        """Those of each capacity that was observed, by its generation."""
        self.awaited_pod: PodProblem | None = None
        """The pod that holds a handover up."""
        self.pausing = False
        self.wanted_entry: CheckEntry | None = None
        self.events: list[RecordEvent] = []
        self.wake_at: datetime | None = None
        self.reported = False
        """The phase was set. Only then do the conditions and the current warnings below replace the stored ones."""
        self.conditions: dict[ConditionType, tuple[str, str]] = {}
        self.current_warnings: list[str] = []

    def set_condition(self, kind: ConditionType, reason: str, message: str = "") -> None:
        """The first cause that a decision finds is the one shown."""
        self.conditions.setdefault(kind, (str(reason), message))

    def has_condition(self, kind: ConditionType) -> bool:
        return kind in self.conditions if self.reported else self.recorded.condition(kind) is not None

    def stop_asking(self) -> None:
        """Take back what this decision has asked the allocator and GKE for."""
        self.ask = self.displaceable = None
        self.creations.clear()

    def leave_line(self) -> None:
        """Wait for no slot. An offer that this decision has taken up stays, as it must count until that is stored."""
        if self.status.grants == self.recorded.grants:
            self.ask = None

    def set_check(self, state: CheckState, updates: tuple[PodSetUpdate, ...] = (), message: str = "") -> None:
        """Set what the Workload shows: by default, the claim's message."""
        if self.entry:
            same_state = self.entry.state is state and self.entry.last_transition_time
            self.wanted_entry = CheckEntry(
                name=self.entry.name,
                state=state,
                message=message or self.status.message,
                last_transition_time=self.entry.last_transition_time if same_state else stamp(self.now),
                pod_set_updates=updates,
            )

    def pause(self, updates: tuple[PodSetUpdate, ...]) -> None:
        self.set_check(CheckState.PENDING, updates)
        self.pausing = True

    def warn(self, reason: str, message: str) -> None:
        """Tell the job's owner something once in the claim's life."""
        if message not in self.status.warnings and len(self.status.warnings) < _MAX_WARNINGS:
            self.status.warnings.append(message)
            self.job_event(reason, message, warning=True, once=message)

    def warn_while(self, reason: str, message: str, since: datetime | None = None) -> None:
        """Tell the job's owner once, and show it on the claim for as long as each decision repeats it."""
        if message not in self.current_warnings and len(self.current_warnings) < _MAX_WARNINGS:
            self.current_warnings.append(message)
            if message not in self.recorded.warnings:
                self.job_event(reason, message, warning=True, once=f"{message}/{since}")

    def job_event(
        self,
        reason: Reason | str,
        message: str,
        *,
        warning: bool = False,
        once: str | None = None,
        routine: bool = False,
    ) -> None:
        about = self.job_reference or self.workload_reference
        occasion = once and f"{self.snapshot.key.workload_uid}/{self.snapshot.key.check}/{once}"
        self.events.append(RecordEvent(about, str(reason), message, warning, occasion, routine))

    def workload_event(self, reason: str, message: str, *, warning: bool = False) -> None:
        self.events.append(RecordEvent(self.workload_reference, reason, message, warning))

    def wake_by(self, *deadlines: datetime | None) -> None:
        """Have the claim looked at again at the first of these that lies ahead."""
        for deadline in deadlines:
            if deadline and self.now < deadline:
                self.wake_at = min(deadline, self.wake_at or deadline)

    def wait_until(self, deadline: datetime) -> bool:
        """Set the timer. Returns whether there is anything to wait for."""
        self.wake_by(deadline)
        return self.now < deadline
