"""Ready nodes that cannot take their pod back: short of accelerators, cordoned, or refusing it."""

import pytest

from tests.support.builders import at, iso
from tests.support.health import Watched, ended, node, pod, running

FEWER, NEW = {("a", "FewerAccelerators"): 300}, {("a", "NoAcceleratorsYet"): 1700}
CORDONED, REFUSES = {("a", "Cordoned"): 300}, {("a", "RefusesPods"): 320}
RUNS, DONE, FAILED = pod("a", running(-50)), pod("a", ended(-50, -9, 0)), pod("a", ended(-50, -9))
LEAVING = pod("a", running(-50), metadata={"deletionTimestamp": iso(at(20))})
MAINTAINED = {"labels": {"cloud.google.com/active-node-maintenance": "ONGOING"}}

CASES = {
    "whole": ({}, [RUNS], {}, {}),
    "one unhealthy": ({"gpus": 7}, [RUNS], {}, FEWER),
    "one unhealthy that the pod could do without": ({"gpus": 7}, [RUNS], {"gpus": 4}, FEWER),
    "one gone from the capacity too": ({"gpus": 7, "has": 7}, [], {}, FEWER),
    "too few for its several pods": ({"gpus": 7, "has": 7}, [], {"gpus": 2, "pods_per_node": 4}, FEWER),
    "an old spare with none": ({"has": 0}, [], {}, FEWER),
    "a job that uses none": ({"gpus": 7}, [], {"gpus": 0}, {}),
    "drivers installing": ({"has": 0, "created": -100}, [], {}, NEW),
    "new, but the pod has run there": ({"gpus": 0, "created": -100}, [FAILED], {}, FEWER),
    "new, with some": ({"gpus": 7, "created": -100}, [], {}, FEWER),
    "restarting after maintenance": ({"has": 0} | MAINTAINED, [], {}, {}),
    "cordoned under its pod": ({"cordoned": True}, [RUNS], {}, {}),
    "drained": ({"cordoned": True}, [pod(None)], {}, CORDONED),
    "being drained": ({"cordoned": True}, [LEAVING], {}, CORDONED),
    "a cordoned spare": ({"cordoned": True}, [pod("b", running(-50))], {}, CORDONED),
    "cordoned, and its pod has finished": ({"cordoned": True}, [DONE], {}, {}),
    "the same, with a further pod to run": ({"cordoned": True}, [DONE, pod(None)], {}, CORDONED),
    "cordoned and full": ({"cordoned": True}, [RUNS, pod(None)], {}, {}),
    "one of its two pods is gone": (
        {"cordoned": True},
        [RUNS, pod(None)],
        {"gpus": 4, "pods_per_node": 2},
        CORDONED,
    ),
    "the autoscaler's drain": ({"cordoned": True, "taints": ["ToBeDeletedByClusterAutoscaler"]}, [], {}, {}),
    "cordoned for maintenance": ({"cordoned": True} | MAINTAINED, [], {}, {}),
}


@pytest.mark.parametrize(("shown", "pods", "options", "expected"), CASES.values(), ids=CASES)
def test_what_a_node_shows(shown, pods, options, expected):
    job = Watched(node("a", **shown), "b", **options)

    assert job.decide(0, *pods) == job.decide(2000, *pods) == expected


def test_a_new_node_that_has_had_its_accelerators_gets_no_time_for_drivers_when_its_pod_goes():
    job = Watched(node("a", gpus=0, created=-100))

    assert job.decide(0, RUNS) == job.decide(10) == FEWER


def test_nodes_whose_drivers_never_come_are_lost_on_time_however_many_they_are():
    job = Watched(*(node(name, has=0, created=0) for name in "abc"))

    assert job.decide(1800) == {(name, "NoAcceleratorsYet"): 1800 for name in "abc"}


def test_a_device_plugin_that_fails_everywhere_loses_no_node_but_no_job_starts_there():
    job = Watched(node("a", gpus=0), others=[node("b", has=0), node("c", gpus=0)])
    job.decide(0)
    assert job.decide(1000) == {("a", "SignalIgnored"): 0, ("a", "FewerAccelerators"): 1300}

    job.others = [node(name, has=0, created=900) for name in "bc"]
    assert job.decide(1100) == job.decide(1200) == {("a", "FewerAccelerators"): 1700}


def refused(seconds):
    return pod("a", phase="Failed", reason="UnexpectedAdmissionError", startTime=iso(at(seconds)))


def test_repeated_refusals_lose_a_node_though_each_pod_vanishes():
    job = Watched("a", "b")

    assert job.decide(0, refused(0), refused(0)) == job.decide(10) == {}
    assert job.decide(20, refused(20)) == job.decide(400) == REFUSES


def test_refusals_are_over_once_a_pod_starts_though_the_refused_pods_stay():
    job, stale = Watched("a", "b"), (refused(0), refused(20))
    assert job.decide(20, *stale) == REFUSES

    assert job.decide(60, *stale, pod("a", running(55))) == job.decide(900, *stale) == {}
    assert job.decide(1000, *stale, refused(1000)) == {}
