"""A new leader whose Workloads come from an API server's cache that is out of date, and calls that often fail."""

import random

import pytest

from admission.kube.resources import WORKLOADS


def stick(sim):
    sim.network.stale[WORKLOADS] = sim.store.version, sim.store.all(WORKLOADS)


@pytest.mark.parametrize("stuck", ["before it was made", "before it was reserved", "before it was admitted"])
def test_an_old_workload_does_not_disturb_its_running_job(sim, stuck):
    stick(sim)
    job = sim.submit("job", reserve=False)
    if stuck != "before it was made":
        stick(sim)
    sim.kueue.reserve(job)
    sim.run()
    if stuck == "before it was admitted":
        stick(sim)
    sim.gke.provision(job.request)
    sim.run(60)
    claim, writes = job.claim, len(sim.network.writes)

    sim.restart()
    sim.run(60)
    assert (job.admitted, job.claim, sim.network.writes[writes:]) == (True, claim, [])


def test_a_job_that_the_cache_still_shows_gets_no_request(simulate):
    sim = simulate(1)
    sim.stop()
    gone, finished = sim.submit("gone"), sim.submit("finished")
    stick(sim)
    gone.delete()
    sim.kueue.finish(finished)
    unseen = sim.submit("unseen")

    sim.restart()
    sim.run()
    assert (sim.gke.made, len(unseen.requests)) == (1, 1)


def test_an_old_workload_does_not_free_the_slot_of_its_request(simulate):
    sim = simulate(1, google_limit=1)
    second = sim.submit("second", reserve=False)
    stick(sim)
    first = sim.submit("first")
    sim.run()
    sim.kueue.reserve(second)
    request = first.request

    sim.restart()
    sim.run(120)
    assert (first.request, second.requests, sim.gke.made) == (request, [], 1)


@pytest.mark.parametrize("seed", range(5))
def test_jobs_get_through_when_one_call_in_three_fails(simulate, seed):
    sim, chance = simulate(2), random.Random(seed)
    sim.run()
    sim.gke.wait = lambda: 0
    sim.network.refuses = lambda: chance.random() < 1 / 3
    jobs = [sim.submit(f"job-{n}") for n in range(6)]
    sim.run(30)
    assert ([job.admitted for job in jobs], sim.gke.made) == ([True] * 6, 6)
