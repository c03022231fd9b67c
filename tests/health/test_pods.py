"""Whether a job trains, by its pods."""

from dataclasses import replace
from random import Random

import pytest

from admission.api.core import Exit, Node, Pod
from admission.health.pods import state_of
from tests.support.builders import START, at

NODES = {"up": Node("up"), "down": Node("down", ready=False, not_ready_since=at(5))}
GOOD = Pod("team", "a", "uid", "main", "up", running_since=at(1), ready_since=at(2))
OTHER = replace(GOOD, name="b")
STARTING = replace(OTHER, running_since=None, ready_since=None)
TROUBLES = {
    "PodUnscheduled": replace(STARTING, node=None),
    "NodeLost": replace(OTHER, node="down"),
    "PodCannotStart": replace(STARTING, waiting="ErrImagePull"),
    "PodCrashed": replace(STARTING, waiting="CrashLoopBackOff", exit=Exit(134, at(9))),
    "PodNotReady": replace(OTHER, ready_since=None),
    "PodStuck": replace(OTHER, deleting=True, grace_ends_at=at(30)),
}


def state(pods, wanted=2, staged=(), **others):
    return state_of(pods, {"main": wanted} | others, staged, NODES.get, at(60))


def test_a_job_trains_from_when_its_last_pod_was_ready():
    found = state([GOOD, replace(OTHER, ready_since=at(7))])
    assert (found.ready_since, found.running_since, found.problem) == (at(7), at(1), None)


@pytest.mark.parametrize(("reason", "pod"), TROUBLES.items())
def test_the_pod_that_is_in_the_way_is_named(reason, pod):
    found = state([GOOD, pod])
    assert (found.ready_since, found.problem.reason, found.problem.pod) == (None, reason, "b")
    assert "Pod b " in found.problem.message


def test_pods_that_are_never_ready_still_count_as_running():
    assert state([GOOD, TROUBLES["PodNotReady"]]).running_since == at(1)


def test_a_pod_within_its_grace_is_looked_at_again_when_that_ends():
    found = state([GOOD, replace(OTHER, deleting=True, grace_ends_at=at(90))])
    assert (found.problem.reason, found.unbound, found.look_again) == ("PodsMissing", 1, at(90))


def test_a_later_stage_is_not_missed_while_an_earlier_one_runs():
    assert state([GOOD], 1, ["later"], later=3).ready_since == at(2)
    assert state([GOOD], 1, later=3).unbound == 3


@pytest.mark.parametrize("seed", range(50))
def test_it_trains_exactly_when_nothing_is_wrong_whatever_the_order(seed):
    random = Random(seed)
    pods = [replace(random.choice([GOOD] * 9 + [*TROUBLES.values()]), name=f"p{i}") for i in range(4)]
    found = state(pods, 4)
    assert (found.ready_since is not None) == all(replace(pod, name="a") == GOOD for pod in pods)
    assert (found.problem is None) == (found.ready_since is not None)
    assert found.ready_since is None or found.ready_since >= START
    assert state(random.sample(pods, 4), 4) == found
