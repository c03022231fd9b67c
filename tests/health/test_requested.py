"""Nodes that a person or a pod names as bad, and the limit on them."""

from random import Random

import pytest

from tests.support.health import Watched, ended, pod, running

KEY, BAD, DAY = "flexkeeper.dev/replace-nodes", "flexkeeper.dev/bad-node", 86400
REPORTED = {("a", "ReportedByPod"): 10}


def says(on, message=BAD, seconds=9, **options):
    return pod(on, ended(0, seconds, message=message), **options)


def checker(state):
    return {"initContainerStatuses": [{"name": "check", **state}]}


REPORTS = {
    "its container": (says("a"), REPORTED),
    "a later line": (says("a", f"diag failed\n{BAD}: GPU 3"), REPORTED),
    "its init container": (pod("a", **checker({"state": ended(0, 9, message=BAD)})), REPORTED),
    "before a restart": (pod("a", running(9), last=ended(0, 9, message=BAD)), REPORTED),
    "a log that quotes the script": (says("a", f"+ echo {BAD}"), {}),
    "another word": (says("a", f"{BAD}s are rare"), {}),
    "a pod on another job's node": (says("theirs"), {}),
    "a pod that flexkeeper got no node for": (says("a", pod_set="head"), {}),
    "long ago": (says("a", seconds=-4000), {}),
}


@pytest.mark.parametrize(("reporter", "expected"), REPORTS.values(), ids=REPORTS)
def test_a_pod_names_its_own_node(reporter, expected):
    job = Watched("a", "b")

    assert job.decide(10, reporter) == job.decide(20) == expected


def test_a_pods_reason_is_short_plain_text():
    job = Watched("a")
    job.decide(10, says("a", f"{BAD}: {{node}}\x1b[2J" + "x" * 4000))

    assert job.issues[0].message.startswith("Node a was named as bad by pod on-a ({node} [2Jxx")
    assert len(job.issues[0].message) < 200


def test_a_person_names_only_the_jobs_own_nodes_and_each_counts_once():
    job = Watched("a", "b")
    job.annotations[KEY] = " a, theirs,a,Not A Name,"

    assert job.decide(0) == job.decide(3 * DAY) == {("a", "ReplaceRequested"): 0}
    assert [report.node for report in job.status.reported_nodes] == ["a", "theirs"]


def test_people_and_pods_share_the_limit_and_only_a_persons_word_waits_for_room():
    job, pods = Watched(*"abcde"), (says("b"), says("c"), says("d"))
    job.annotations[KEY] = "a"
    job.decide(10, *pods)
    job.annotations[KEY] = "e"

    accepted = {("a", "ReplaceRequested"): 10, ("b", "ReportedByPod"): 10, ("c", "ReportedByPod"): 10}
    assert job.decide(20, *pods) == accepted | {("d", "ReportIgnored"): 10, ("e", "ReportIgnored"): 20}
    assert job.decide(DAY + 10, *pods) == accepted | {("e", "ReplaceRequested"): DAY + 10}


@pytest.mark.parametrize("seed", range(10))
def test_no_forgery_gets_more_than_the_limit_in_any_day(seed):
    random, names = Random(seed), [f"n{n}" for n in range(200)]
    job, now, lost = Watched(*names), 0, {}
    for _ in range(150):
        now += random.choice((1, 600, 30_000))
        job.annotations[KEY] = ",".join(random.sample(names, random.choice((0, 1, 100))))
        pods = [says(name, seconds=now + random.choice((-9, DAY))) for name in random.sample(names, 3)]
        for name, cause in job.decide(now, *pods):
            if cause in ("ReplaceRequested", "ReportedByPod"):
                lost.setdefault(name, now)
                job.nodes = [each for each in job.nodes if each.name != name]

    times = sorted(lost.values())
    assert len(times) > 10
    assert all(fourth - first >= DAY for first, fourth in zip(times, times[3:], strict=False))
    assert len(job.status.reported_nodes) <= 64
