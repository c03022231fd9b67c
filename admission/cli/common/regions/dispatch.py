"""What MultiKueue records on a manager's Workload, which is all that a job's author may read of it."""

from admission.api import names
from admission.api.base import Json, View


class Dispatch(View):
    """Part of the Workload's status."""

    cluster_name: str | None = None
    """The worker that has won."""
    nominated_cluster_names: tuple[str, ...] = ()

    @property
    def workers(self) -> list[str]:
        return [self.cluster_name] if self.cluster_name else sorted(self.nominated_cluster_names)


def is_copy(workload: Json) -> bool:
    """Whether a manager has sent it here."""
    return names.MULTIKUEUE_ORIGIN_LABEL in (workload["metadata"].get("labels") or ())
