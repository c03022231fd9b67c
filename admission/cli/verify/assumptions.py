"""The assumptions that only a real cluster can settle, and what depends on each."""

from collections.abc import Callable
from dataclasses import dataclass

from admission.cli.verify import verdicts
from admission.cli.verify.observations import JobSeen, Seen
from admission.cli.verify.plan import Trial
from admission.cli.verify.verdicts import Verdict


@dataclass(frozen=True)
class Assumption:
    id: str
    statement: str
    needed_for: str


@dataclass(frozen=True)
class Check(Assumption):
    trials: tuple[Trial, ...]
    """The first of these that runs settles it. With none, it is about them all."""
    judge: Callable[[JobSeen, Seen], Verdict | None]


_ANY = (Trial.RENEWAL, Trial.REPAIR, Trial.HOLD)

CHECKS = (
    Check(
        "start",
        "GKE accepts flexkeeper's request, and a job runs on its nodes.",
        "every job",
        _ANY,
        lambda job, _: verdicts.start(job),
    ),
    Check(
        "consume",
        "The consume annotations give a pod a node selector and a toleration.",
        "every job with one request, and keeping tenants off each other's nodes",
        _ANY[:2],
        lambda job, _: verdicts.consume(job),
    ),
    Check(
        "node-labels",
        "Nodes carry their request's label and their end time.",
        "warnings, renewal, repair and usage",
        _ANY,
        lambda job, _: verdicts.node_labels(job),
    ),
    Check(
        "renewal",
        "A running job can get fresh nodes and move to them.",
        "jobs that outlast their nodes",
        (Trial.RENEWAL,),
        lambda job, _: verdicts.renewal(job),
    ),
    Check(
        "lost-node",
        "A single node can be replaced in its pool and zone.",
        "repair, maintenance and spare nodes",
        (Trial.REPAIR,),
        lambda job, _: verdicts.replacement(job),
    ),
    Check(
        "label-binding",
        "Pods bind by flexkeeper's label alone, also after the booking has expired.",
        "repair, spare nodes, Multislice and elastic jobs",
        (Trial.REPAIR,),
        lambda job, _: verdicts.binding(job),
    ),
    Check(
        "held-nodes",
        "scale-down-disabled keeps an idle queued node.",
        "spare nodes, a stopped job's other nodes, successors, and slices that come early",
        (Trial.HOLD,),
        verdicts.hold,
    ),
    Check(
        "node-end",
        "Nodes end at the time that they state.",
        "notice, and stopping a job before its nodes go",
        (Trial.HOLD,),
        lambda job, _: verdicts.node_end(job),
    ),
    Check(
        "reuse",
        "Another job can run on a node after its own job and its request have been deleted.",
        "nodeReuse: SameNamespace",
        (Trial.REUSE,),
        lambda job, seen: verdicts.reuse(job, seen.jobs[Trial.LEAVE]),
    ),
    Check(
        "clean-up",
        "A deleted job leaves no object, and the autoscaler removes the nodes that are released.",
        "paying only for nodes in use",
        (),
        lambda _, seen: verdicts.clean_up(seen),
    ),
)

UNTESTED = (
    Assumption("install", "The chart installs and TLS verifies, also on Autopilot.", "installing"),
    Assumption(
        "template", "GKE changes a PodTemplate as it would the pods.", "nodes that fit pods with sidecars"
    ),
    Assumption(
        "permissions", "The documented permissions suffice, and the quota has an id.", "doctor --project"
    ),
    Assumption(
        "quota", "The quota is regional, and deleting a request frees its slot.", "the line for slots"
    ),
    Assumption(
        "claims", "GKE cannot place a template that has resource claims.", "jobs with resource claims"
    ),
    Assumption("topology", "Each machine type's nodes have topology labels.", "topology-aware scheduling"),
    Assumption("outlive", "Nodes outlive their request.", "jobs whose request is deleted"),
    Assumption(
        "deleted-vm", "The Node of a deleted VM goes, and GKE does not replace it.", "noticing a lost node"
    ),
    Assumption("flex-start-slots", "Plain flex-start costs a slot for each VM.", "source NodeByNode"),
    Assumption("recycling", "GKE recycles a node despite flexkeeper's taint.", "source NodeByNode"),
    Assumption("tpu", "One request gives one TPU slice, and single hosts can queue.", "TPU jobs"),
    Assumption("regions", "A region that loses a MultiKueue race buys nothing.", "several regions"),
    Assumption(
        "maintenance", "A VM returns after maintenance.", "the longer wait for a node under maintenance"
    ),
)
