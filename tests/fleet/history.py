"""One job's records, and the questions about them that several checks ask."""

from bisect import bisect_right
from collections import Counter, defaultdict
from functools import cached_property
from math import inf
from typing import NamedTuple

from tests.fleet.records import HOUR, MINUTE, Request

ENTITLED = ("admitted", "reserved", "requeued")
"""The states in which a job is to keep its nodes and its requests."""
RESERVED = ("admitted", "reserved")
SCALE_DOWN = 10 * MINUTE
ESSENTIAL = ("CapacityClaim", "Workload")
"""Nothing can be done for a job without these writes."""
EVERY_WRITE = (*ESSENTIAL, "Node", "Pod", "Job", "ProvisioningRequest", "PodTemplate", "Deletion")
EDITS = ("resize", "spares-edited", "typo", "renewal-requested")
_MAINTENANCE = 3 * HOUR


class Finding(NamedTuple):
    kind: str
    job: str
    at: float
    text: str


def hours(seconds):
    return f"{seconds / HOUR:.1f} h"


def without(spans, gaps):
    for start, end in gaps:
        pieces = (
            ((a, min(b, start)), (max(a, end), b)) if start < b and end > a else ((a, b),) for a, b in spans
        )
        spans = [(a, b) for piece in pieces for a, b in piece if a < b]
    return spans


def touches(spans, start, end):
    return any(a <= end and b >= start for a, b in spans)


class History:
    def __init__(self, run, job):
        self.run, self.job, self.policy, self.frames = run, job, run.policy, job.frames
        self.requests = [each for each in run.requests if each.job == job.name]
        taken = Counter((each.at, each.node.request) for each in job.takings)
        self.deliveries = sorted(
            [
                *(each for each in self.requests if each.outcome == "Provisioned"),
                *(Request(label, job.name, n, at, label, at, "Taken") for (at, label), n in taken.items()),
            ],
            key=lambda each: each.ended,
        )
        self.failures = [
            each for each in self.requests if each.outcome not in ("", "Provisioned", "Cancelled")
        ]
        self._times = [frame.at for frame in job.frames]
        self._sets = {}
        self.runs = self.spans(lambda frame: frame.training)
        self.started = self.runs[0][0] if self.runs else inf
        self.stops = self.acts("stop")
        self.requeues = [start for start, _ in self.spans(lambda frame: frame.state == "requeued")]

    def finding(self, kind, at, text):
        return Finding(kind, self.job.name, at, text)

    def acts(self, kind):
        return [act for act in self.job.acts if act.kind == kind]

    def at(self, second):
        return self.frames[max(0, bisect_right(self._times, second) - 1)]

    def between(self, start, end):
        return self.frames[max(0, bisect_right(self._times, start) - 1) : bisect_right(self._times, end)]

    def spans(self, holds):
        """When something holds. For a frame, `holds` says whether it does, or from when to when."""
        found = []
        for frame, end in zip(self.frames, [*self._times[1:], self.run.end], strict=False):
            if not (answer := holds(frame)):
                continue
            start, end = (
                (max(frame.at, answer[0]), min(end, answer[1])) if type(answer) is tuple else (frame.at, end)
            )
            if found and found[-1][1] == start < end:
                found[-1] = (found[-1][0], end)
            elif start < end:
                found.append((start, end))
        return found

    def lasting(self, kind, spans, excuses, allowance, text):
        """A finding for each span that outlasts the allowance with no excuse."""
        long = [(start, end) for start, end in spans if end - start > allowance]
        for start, end in without(long, excuses() if long else ()):
            if end - start > allowance:
                yield self.finding(kind, start, f"{text}, for {hours(end - start)}.")

    def troubles(self, *kinds, after=0):
        return [
            (each.start, each.end + after)
            for each in self.run.troubles
            if each.kind in kinds and each.job in ("", self.job.name)
        ]

    def refused(self, *writes, after=0):
        refusals = (each for each in self.run.troubles if each.kind == "refused-writes")
        return [(each.start, each.end + after) for each in refusals if each.detail in writes]

    def obstructed(self, *writes, after=0):
        """When the controller was down, or these writes were refused."""
        return self.troubles("outage", after=after) + self.refused(*writes, after=after)

    def cannot_move(self):
        """When the job could not be moved. One on a single request needs no patch to a node or a pod for that."""
        job, spares = self.job, any(frame.spares for frame in self.frames)
        patched = job.elastic or spares or self.mended or job.slice_hosts
        if job.dispatched:
            return self.obstructed(*ESSENTIAL, "Node", "Pod")
        return self.obstructed(*ESSENTIAL, *["Node"] * bool(patched), *["Job"] * (job.kind == "JobSet"))

    @cached_property
    def mended(self):
        """Whether anything was ever wrong with one of its nodes."""
        nodes = (node for frame in self.frames for node in frame.nodes)
        return any(life.removal == "Failed" for life in self.job.nodes.values()) or any(
            node.sickness or node.maintenance or not node.ready or node.label for node in nodes
        )

    def held(self, after=0):
        return [(start, end + after) for start, end in self.spans(lambda frame: frame.held)]

    def blocked(self):
        return self.spans(lambda frame: bool(frame.claim.blocked))

    def paced(self):
        """From the third stop without progress, the next may wait for up to an hour."""
        stops = [act.at for act in self.stops]
        return [
            (last, last + HOUR)
            for first, last in zip(stops, stops[self.policy.attempts - 1 :], strict=False)
            if not self.progressed(first, last)
        ]

    def backing_off(self):
        """After a failed request, or nodes that ended unused, the policy's longest backoff may pass."""
        longest = max(self.policy.retry_backoff_max, HOUR)
        refused = self.obstructed("ProvisioningRequest", "PodTemplate", after=longest)
        used = {node.name for frame in self.frames for node in frame.nodes if node.pod}
        unused = [
            life.ends
            for life in self.job.nodes.values()
            if life.ends <= life.removed and life.name not in used
        ]
        failed = [(each.created, each.ended + longest) for each in self.failures]
        return failed + refused + [(at, at + longest) for at in unused]

    def requeued_too_often(self, second):
        """Whether Kueue has given up on its pods time after time, so that nothing is kept for it any more."""
        requeues = [start for start in self.requeues if start <= second]
        tries = sorted({*requeues, *(act.at for act in self.stops if act.at <= second)})[
            -self.policy.attempts :
        ]
        return (
            second in requeues
            and len(tries) == self.policy.attempts
            and not self.progressed(tries[0], second)
        )

    def had_no_room(self, second):
        """Whether a request failed just then for want of room, which makes the rest of its set useless."""
        return any(each.ended == second and each.outcome == "NodepoolSizeReached" for each in self.failures)

    def progressed(self, start, end):
        return any(min(b, end) - max(a, start) >= self.policy.progress for a, b in self.runs)

    def last_trained(self, second):
        return max((min(end, second) for start, end in self.runs if start <= second), default=-inf)

    def may_restart(self, frame):
        return frame.renews or (frame.at < self.started and frame.state != "admitted")

    def queued_at(self, second):
        return [each for each in self.run.requests if each.created <= second < each.ended]

    def limit_at(self, second):
        return [limit for since, limit in self.run.limits if since <= second][-1]

    @cached_property
    def families(self):
        """For each request, the set of nodes that it is part of: those that have shared a label."""
        if not (self.job.elastic or self.job.dispatched):
            return {node.request: node.label for frame in self.frames for node in frame.nodes if node.label}
        # All of such a job's sets have one label in turn. The next set is marked, and has yet to get it.
        families, had_label = {}, set()
        for frame in self.frames:
            labelled = {node.request for node in frame.nodes if node.label}
            had_label |= labelled
            # A stopped job may have two sets without it, so then nothing shows which belong together.
            marked = {node.request for node in frame.nodes if node.marked and labelled}
            for together in (labelled, marked - had_label):
                merged = {families.setdefault(request, request) for request in together}
                if len(merged) > 1:
                    families = {k: min(merged) if v in merged else v for k, v in families.items()}
        return families

    def family(self, node):
        # A job that takes over nodes which it has left itself gives them another label.
        relabelled = self.job.takings and not (self.job.elastic or self.job.dispatched)
        return (relabelled and getattr(node, "label", "")) or self.families.get(node.request, node.request)

    def used(self, life):
        frames = self.between(life.born, life.removed)
        return any(node.pod == "live" and node.name == life.name for each in frames for node in each.nodes)

    def mates(self, life):
        return [each for each in self.job.nodes.values() if self.family(each) == self.family(life)]

    def works(self, node, second, *, as_seen=False):
        """Whether a job could train on it. `as_seen` leaves out what the policy ignores, or nobody can see."""
        if not (node.ready and node.capable):
            return False
        if as_seen and not self.policy.replaces_unhealthy:
            return True
        if node.sickness and not (as_seen and node.sickness == "Silent"):
            return False
        life = self.job.nodes[node.name]
        return sum(start <= second for start, _ in (self.losses_of(life) if as_seen else life.dropouts)) < 2

    def losses_of(self, life):
        """The dropouts that count: those that were long, after the node's start-up, and while a controller saw them."""
        return [
            (start, end)
            for start, end in life.dropouts
            if end - start > self.policy.not_ready + MINUTE
            and start > life.born + 5 * MINUTE
            and not touches(self.obstructed("CapacityClaim"), start, end)
        ]

    @staticmethod
    def until(node, second):
        due = node.maintenance is not None and second < node.maintenance + _MAINTENANCE
        return min(node.ends, node.maintenance) if due else node.ends

    def in_use_until(self, frame):
        return min((self.until(node, frame.at) for node in frame.nodes if node.pod == "live"), default=-inf)

    def sets(self, frame, *, as_seen=False):
        """For each family with enough working nodes, until when it has."""
        key = (frame.at, frame.nodes, frame.need, as_seen)
        if key not in self._sets:
            ends = defaultdict(list)
            for node in self.working(frame, as_seen=as_seen):
                ends[self.family(node)].append(self.lasts_until(node, frame))
            self._sets[key] = {
                family: sorted(each)[-frame.need] for family, each in ends.items() if len(each) >= frame.need
            }
        return self._sets[key]

    def best(self, frame, *, as_seen=False):
        return max(self.sets(frame, as_seen=as_seen).values(), default=-inf)

    def working(self, frame, *, as_seen=False):
        """Without the hosts of a slice that is not whole, and those that an old pod will not leave."""
        nodes = [node for node in frame.nodes if self.works(node, frame.at, as_seen=as_seen)]
        if not as_seen and not frame.training:
            nodes = [node for node in nodes if node.pod != "leaving" or not self.stuck]
        if hosts := self.job.slice_hosts:
            requests = [node.request for node in nodes]
            return [node for node in nodes if requests.count(node.request) == hosts]
        return nodes

    @cached_property
    def stuck(self):
        return bool(self.troubles("stuck-pod"))

    def lasts_until(self, node, frame):
        """A host is of use only for as long as its whole slice is."""
        mates = (
            [each for each in frame.nodes if each.request == node.request] if self.job.slice_hosts else [node]
        )
        return min(self.until(each, frame.at) for each in mates)
