"""Learning how much of the quota is held where we cannot see it."""

from itertools import pairwise

import pytest

from admission.kube.resources import PROVISIONING_REQUESTS
from tests.support.builders import STRATEGY, pod_set

HOUR = 3600


def crowded(simulate, jobs=20, unseen=6, **fields):
    sim = simulate(10, google_limit=10, quota={"obtainabilityZones": 3})
    sim.gke.unseen = unseen
    submitted = [sim.submit(f"job-{number:02}", **fields) for number in range(jobs)]
    sim.run(10)
    return sim, submitted


def test_six_unseen_slots_cost_few_overflows_and_no_job_anything(simulate):
    sim, jobs = crowded(simulate)
    assert sim.quota_status["effectiveLimit"] == 4
    sim.run(HOUR)
    assert sim.gke.overflows <= 8
    sim.gke.wait = lambda: 60
    for request in sim.gke.accepted:
        sim.gke.provision(request)
    sim.run(HOUR)
    assert {(job.admitted, job.evictions, job.status.failures) for job in jobs} == {(True, 0, 0)}


def test_all_grants_pause_and_then_the_refused_job_is_first(simulate):
    sim, jobs = crowded(simulate)
    refused = [job for job in jobs if job.status.setback]
    sim.gke.provision(sim.gke.accepted[0])
    sim.run(30)
    assert len(sim.gke.queued) == 3
    sim.run(40)
    assert len(sim.gke.queued) == 4
    assert [job for job in refused if job.requests] == refused[:1]


def test_probes_go_one_at_a_time_and_ever_more_rarely(simulate):
    sim, _ = crowded(simulate)
    probes = [sim.now]
    sim.store.observers[PROVISIONING_REQUESTS].append(lambda old, _: old or probes.append(sim.now))
    sim.run(17 * HOUR)
    minutes = [round((later - earlier).total_seconds() / 60) for earlier, later in pairwise(probes)]
    assert minutes == [10, 20, 40, 80, 160, 240, 240]


def test_what_was_learnt_survives_a_restart(simulate):
    sim, _ = crowded(simulate)
    made = sim.gke.made
    sim.restart()
    sim.run(500)
    assert (sim.gke.made, sim.quota_status["effectiveLimit"]) == (made, 4)


@pytest.mark.parametrize(
    ("annotations", "slots"), [({}, 10), ({STRATEGY: "OBTAINABILITY"}, 9)], ids=["one slot", "three slots"]
)
def test_the_limit_recovers_once_the_others_have_gone(simulate, annotations, slots):
    sim, _ = crowded(simulate, annotations=annotations)
    sim.gke.unseen = 0
    sim.run(24 * HOUR)
    assert sim.gke.slots.total() == slots


def test_a_quota_that_others_hold_entirely_is_probed_until_it_frees(simulate):
    sim, (job,) = crowded(simulate, jobs=1, unseen=10)
    sim.run(3 * HOUR)
    sim.gke.unseen = 0
    sim.run(HOUR)
    assert (len(sim.gke.accepted), job.status.failures) == (1, 0)


def test_raising_the_limit_acts_even_on_a_learnt_one(simulate):
    sim, _ = crowded(simulate)
    sim.run(70)
    sim.gke.limit = 12
    sim.edit_quota(limit=12)
    sim.run()
    assert len(sim.gke.accepted) == 6


def test_a_gpu_quota_holds_back_only_the_job_it_concerns(simulate):
    sim = simulate(1)
    first, second = sim.submit("a"), sim.submit("b")
    sim.run()
    sim.gke.fail(first.request, "QuotaExceeded", "Quota 'GPUS_ALL_REGIONS' exceeded.  Limit: 0.0 globally.")
    sim.run()
    assert (first.status.reason, first.status.failures) == ("CloudQuotaExceeded", 0)
    assert second.requests
    assert "refusal" not in sim.quota_status


def test_a_job_cannot_pause_everyone_by_naming_a_resource_after_the_quota(sim):
    resource = "example.com/ACTIVE_RESIZE_REQUESTS"
    odd = sim.submit("odd", pod_set(requests={resource: "1"}))
    sim.run()
    message = f"Predicate checking errors: pool (Insufficient {resource})"
    sim.gke.fail(odd.request, "ProvisioningRequestNotSchedulableInNodepool", message)
    other = sim.submit("other")
    sim.run()
    assert "refusal" not in sim.quota_status
    assert (odd.status.phase, len(other.requests)) == ("BackingOff", 1)
