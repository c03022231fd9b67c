"""The controller's side of an author's `retry`."""

import pytest

from admission.api.names import DEACTIVATED_BY_CHECK, QUEUE_LABEL, RETRY_ANNOTATION
from admission.kube.resources import JOBS, WORKLOADS
from tests.support.builders import DURATION, NAMESPACE, condition


@pytest.mark.parametrize(
    ("reason", "names_it", "deleted"),
    [(DEACTIVATED_BY_CHECK, True, True), (DEACTIVATED_BY_CHECK, False, False), ("Deactivated", True, False)],
    ids=["rejected", "an earlier Workload's annotation", "deactivated by an admin"],
)
def test_it_deletes_only_the_named_workload_and_only_if_a_check_deactivated_it(
    sim, reason, names_it, deleted
):
    metadata = {"name": "job", "namespace": NAMESPACE, "labels": {QUEUE_LABEL: "flex"}}
    owner = sim.store.create(
        JOBS, {"apiVersion": "batch/v1", "kind": "Job", "metadata": metadata, "spec": {}}
    )
    job = sim.submit_as([owner], annotations={DURATION: "soon"})
    sim.run()
    assert job.status.phase == "Rejected"
    sim.set_conditions(WORKLOADS, job.raw, condition("Evicted", reason=reason))
    sim.run()

    asked = {RETRY_ANNOTATION: job.uid if names_it else "earlier"}
    sim.store.patch(JOBS, "job", {"metadata": {"annotations": asked}}, NAMESPACE)
    sim.run()

    assert (job.raw is None) == deleted
