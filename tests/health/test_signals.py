"""Which conditions, labels and taints make a node unhealthy, and when they are distrusted."""

from random import Random

import pytest

from admission.api.core import Node
from admission.api.policy import Repair
from tests.support.health import Watched, node, raw_node

XID, CHECK, AUTOPILOT = (
    "XidCriticalError",
    "cloud.google.com/health-check-status",
    "autopilot.ibm.com/gpuhealth",
)
FATAL, WARNING, NOTHING = {("a", "UnhealthySignal"): 30}, {("a", "SignalWarning"): 0}, {}
FELL_OFF = {"conditions": {XID: '{"79":true}'}}


def condition(kind, reason=""):
    return {"conditions": {kind: reason}}


def signals(*entries):
    return {"unhealthy": {"signals": list(entries)}}


SHIPPED = [
    *((condition(XID, f'{{"{xid}":true}}'), FATAL) for xid in (48, 64, 79, 119, 120, 123, 140)),
    *((condition(XID, f'{{"{xid}":true}}'), WARNING) for xid in (63, 13, 31, 43, 45, 68, 109)),
    (condition(XID, '{"63":true,"64":true}'), FATAL),
    (condition(XID), FATAL),
    ({"labels": {CHECK: "failure"}}, FATAL),
    ({"labels": {CHECK: "fatal"}}, FATAL),
    ({"labels": {CHECK: "warning"}} | condition("GPUUnhealthy"), WARNING),
    (condition("GPUUnhealthy"), NOTHING),
    *((condition(f"SysLogs{kind}"), FATAL) for kind in ("XIDError", "SXIDError", "GPUFallenOff")),
    (condition("GpuMemWatch"), FATAL),
    (condition("GpuNvlinkWatch"), FATAL),
    (condition("GpuDcgmConnectivityFailure"), NOTHING),
    ({"labels": {AUTOPILOT: "EVICT"}}, FATAL),
    *(({"labels": {AUTOPILOT: value}}, NOTHING) for value in ("PASS", "WARN", "TESTING")),
    *((condition(kind), FATAL) for kind in ("KernelDeadlock", "XfsShutdown", "CperHardwareErrorFatal")),
    *((condition(kind), FATAL) for kind in ("ReadonlyFilesystem", "ReadOnlyRootFileSystem")),
    (condition("SysctlChanged"), NOTHING),
]


@pytest.mark.parametrize(("shown", "expected"), SHIPPED, ids=str)
def test_the_shipped_table(shown, expected):
    job = Watched(node("b"), node("a", **shown))

    assert job.decide(0) == job.decide(20) == expected


POLICIES = {
    "switched off": ({"name": "gke-xid", "action": "Ignore"}, FELL_OFF, NOTHING),
    "the others stay": ({"name": "gke-xid", "action": "Ignore"}, condition("KernelDeadlock"), FATAL),
    "only warns": ({"name": "gke-xid", "action": "Warn"}, FELL_OFF, WARNING),
    "at once": ({"name": "gke-xid", "tolerationSeconds": 0}, FELL_OFF, {("a", "UnhealthySignal"): 0}),
    "no harmless code": ({"name": "gke-xid", "harmlessCodes": []}, condition(XID, '{"63":true}'), FATAL),
    "a taint": ({"name": "mine", "taint": "example.com/bad"}, {"taints": ["example.com/bad"]}, FATAL),
    "any value": ({"name": "mine", "label": "bad"}, {"labels": {"bad": ""}}, FATAL),
    "a pattern": ({"name": "mine", "conditions": ["Nic*"]}, condition("NicDown"), FATAL),
}


@pytest.mark.parametrize(("entry", "shown", "expected"), POLICIES.values(), ids=POLICIES)
def test_a_policy_changes_the_table_by_entry(entry, shown, expected):
    assert Watched(node("b"), node("a", **shown), repair=signals(entry)).decide(0) == expected


@pytest.mark.parametrize(
    ("entry", "error"),
    [
        ({"name": "gke-xids", "action": "Ignore"}, "one of these names: gke-xid, "),
        ({"name": "mine", "taint": "bad", "values": ["yes"]}, "needs a label"),
    ],
)
def test_an_entry_that_could_never_match_is_refused(entry, error):
    with pytest.raises(ValueError, match=f"unhealthy.signals: .*{error}"):
        Repair.read(signals(entry))


def test_the_message_names_the_node_and_the_signal_as_plain_text():
    job = Watched(node("a", **condition("KernelDeadlock", "Hung\x1b[2J")))
    job.decide(0)

    assert job.issues[0].message == "Node a is unhealthy: it shows the condition KernelDeadlock (Hung [2J)."


def test_a_heartbeat_leaves_a_node_equal_and_nodes_share_their_conditions():
    raw = raw_node("a", conditions={"SysctlChanged": "Changed", "Swap": "On"})
    raw["status"]["conditions"].append({"type": XID, "status": "False"})
    before = Node.read(raw)
    raw["status"]["conditions"] = [
        each | {"lastHeartbeatTime": "2030-01-01T00:00:00Z", "message": "new"}
        for each in raw["status"]["conditions"]
    ][::-1]

    assert Node.read(raw) == before
    assert Node.read(raw).conditions is before.conditions
    assert Watched(before).decide(0) == NOTHING


@pytest.mark.parametrize(
    ("showing", "nodes", "trusted"),
    [(2, 2, True), (3, 3, False), (3, 14, False), (3, 15, True), (21, 100, False)],
)
def test_a_signal_on_over_a_fifth_of_the_nodes_and_three_is_distrusted(showing, nodes, trusted):
    others = [node(f"n{n}", **(FELL_OFF if n < showing else {})) for n in range(1, nodes)]

    assert Watched(node("a", **FELL_OFF), others=others).decide(0) == (
        FATAL if trusted else {("a", "SignalIgnored"): 0}
    )


def test_other_signals_and_warnings_do_not_add_up_and_a_distrusted_one_hides_none():
    mixed = [
        node(name, **shown)
        for name in "bc"
        for shown in (condition(XID, '{"63":true}'), condition("XfsShutdown"))
    ]
    assert Watched(node("a", **FELL_OFF), others=mixed).decide(0) == FATAL

    both = node("a", conditions=FELL_OFF["conditions"] | {"XfsShutdown": ""})
    job = Watched(both, others=[node(name, **FELL_OFF) for name in "bc"])
    assert job.decide(0) == job.decide(20) == FATAL | {("a", "SignalIgnored"): 0}


def test_the_last_nodes_of_a_mended_agent_get_time_to_clear():
    job = Watched(node("a", **FELL_OFF), others=[node(name, **FELL_OFF) for name in "bc"])
    job.decide(0)
    job.others = [node("b"), node("c")]

    assert job.decide(100) == job.decide(200) == {("a", "UnhealthySignal"): 700}


@pytest.mark.parametrize("seed", range(20))
def test_a_node_is_judged_the_same_beside_any_others(seed):
    random = Random(seed)
    cases = random.sample(SHIPPED, 12)
    nodes = [node(f"n{n}", **shown) for n, (shown, _) in enumerate(cases)]
    job = Watched(*random.sample(nodes, len(nodes)), others=[node("well")] * 60)

    assert job.decide(0) == {
        (f"n{n}", cause): due for n, (_, expected) in enumerate(cases) for (_, cause), due in expected.items()
    }
