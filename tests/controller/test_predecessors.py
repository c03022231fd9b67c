"""The claim of a dispatched job's last copy is remembered for a while, and only for that job."""

from datetime import timedelta
from types import SimpleNamespace

from admission import clock
from admission.controller.predecessors import Predecessors
from tests.support.builders import CHECK, START
from tests.support.snapshots import snapshot, workload


def test_the_next_copy_finds_it_until_it_is_forgotten(monkeypatch):
    monkeypatch.setattr(clock, "now", lambda: START)
    watchers = []
    predecessors = Predecessors(SimpleNamespace(on_change=watchers.append))
    first, second, other = workload(), workload(), workload(name="other")
    second.metadata.uid = other.metadata.uid = "another"
    claim = snapshot(first, {"renewals": 3}).claim
    claim.spec.dispatched = True

    watchers[0](None, claim)
    assert [predecessors.of(each, CHECK) for each in (first, second, other)] == [None, claim.status, None]
    watchers[0](claim, None)
    assert predecessors.of(second, CHECK) == claim.status
    monkeypatch.setattr(clock, "now", lambda: START + timedelta(days=1))
    assert predecessors.of(second, CHECK) is None
