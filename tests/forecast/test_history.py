from datetime import timedelta

import pytest

from admission.api.provisioning import ProvisioningRequest
from admission.forecast.history import MAX_AGE, MAX_WAITS, MAX_WAITS_PER_CLASS, History, Wait, WaitClass
from admission.forecast.requests import wait_of
from admission.forecast.stored import StoredHistory
from tests.support.builders import at
from tests.support.waits import queued_request, waits

ACCEPTED = {"Accepted": 1}


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        ({}, None),
        ({"Failed": 1}, None),
        (ACCEPTED, (None, False)),
        (ACCEPTED | {"Provisioned": 70}, (70, True)),
        (ACCEPTED | {"Provisioned": 70, "BookingExpired": 670, "CapacityRevoked": 900}, (70, True)),
        (ACCEPTED | {"Failed": 50}, (50, False)),
    ],
)
def test_a_request_gives_a_wait_once_google_has_taken_it(conditions, expected):
    wait = wait_of(ProvisioningRequest.read(queued_request(pods=3, **conditions)), at(1000))

    assert (wait and (wait.seconds, wait.finished)) == expected
    assert wait is None or wait.wait_class == ("l4", "2-4")


def test_a_request_of_another_class_gives_none():
    raw = queued_request(Accepted=1)
    raw["spec"]["provisioningClassName"] = "check-capacity.autoscaling.x-k8s.io"

    assert wait_of(ProvisioningRequest.read(raw), at(10)) is None


def test_only_a_new_wait_or_its_end_is_news():
    history, wait = History(), Wait(id="a", accelerator="l4", pods=1, since=at(0))
    finished, cancelled = wait.ended(at(5), finished=True), wait.ended(at(9), finished=False)

    news = [history.record(each) for each in (wait, wait, finished, finished, cancelled, wait)]

    assert news == [True, False, True, False, False, False]
    assert list(history) == [finished]


def test_estimates_are_by_accelerator_and_size_and_a_wait_under_way_grows():
    history = History(
        [*waits([10] * 10), *waits([90] * 9 + [None], pods=8), *waits([50] * 9, accelerator="h100")]
    )

    estimates = history.estimates(at(1009))

    assert {key: one.median_seconds for key, one in estimates.items()} == {
        ("l4", "1"): 10,
        ("l4", "5-16"): 90,
    }
    assert estimates[WaitClass.of("l4", 16)].longest_seconds == 1000
    assert history.estimates(at(100) + MAX_AGE) == {}


def test_a_sweep_pushes_out_only_its_own_class():
    history = History(waits([5] * 12, accelerator="h100"))
    for wait in waits([1] * 3 * MAX_WAITS, start=100):
        history.record(wait)
    history.trim()

    kept = history.recent(at(10_000))

    assert {key.accelerator: len(each) for key, each in kept.items()} == {
        "h100": 12,
        "l4": MAX_WAITS_PER_CLASS,
    }
    assert kept["l4", "1"][-1].since == at(99 + 3 * MAX_WAITS)


def test_the_largest_history_fits_a_config_map_and_reads_back():
    history = History(wait for n in range(30) for wait in waits([10**6] * 100, accelerator=f"{n:063}"))
    history.trim()
    stored = StoredHistory(saved_at=at(0), waits=list(history))

    config_map = stored.to_config_map("ours")

    assert len(stored.waits) == MAX_WAITS
    assert len(str(config_map)) < 2**19
    assert StoredHistory.from_config_map(config_map) == stored


def test_old_waits_are_dropped_by_newer_ones():
    history = History([*waits([1]), *waits([2], start=(MAX_AGE + timedelta(days=1)).total_seconds())])
    history.trim()

    assert [wait.seconds for wait in history] == [2]


@pytest.mark.parametrize("data", [None, {}, {"history.json": "["}, {"history.json": '{"waits": 1}'}])
def test_a_spoilt_config_map_is_refused(data):
    with pytest.raises(ValueError, match=r"."):
        StoredHistory.from_config_map({"data": data})
