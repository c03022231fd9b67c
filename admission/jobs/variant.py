"""A variant under Kueue's concurrent admission. Its owner is the job's Workload, which is evicted if it is."""

from admission.api import names
from admission.api.base import Owner
from admission.jobs.kind import JobKind


class Variant(JobKind):
    why_unsupported = why_not_restartable = (
        "Under concurrent admission Kueue passes no admission check's updates on to the job, so its pods could "
        "not be sent to their nodes, and none are requested. Ask an admin to remove the ClusterQueue's "
        "concurrentAdmissionPolicy, or use another queue."
    )

    def owns(self, owner: Owner) -> bool:
        return owner.kind == "Workload" and owner.api_version.startswith(f"{names.KUEUE_GROUP}/")
