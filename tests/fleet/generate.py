"""Draws a story from a seed. Each has only a few troubles, as in a crowd of them one hides another."""

from dataclasses import replace
from random import Random

from admission.api import names
from admission.simulation.machines import Sickness
from admission.simulation.queued_job import FALLBACK_QUEUE
from admission.simulation.scenario import JobSpec, Kind
from tests.fleet.play import SLICE_HOSTS
from tests.fleet.records import DAY, HOUR, MINUTE
from tests.fleet.story import Story, Submission, Trouble
from tests.fleet.troubles import FAILURES, WRITES

_RUN_DURATION = names.PARAMETER_PREFIX + names.RUN_DURATION_PARAMETER
_WAITS = (
    (MINUTE, 5 * MINUTE, 20 * MINUTE),
    (MINUTE, 20 * MINUTE, 50 * MINUTE, 2 * HOUR),
    (5 * MINUTE, 90 * MINUTE, 4 * HOUR, 9 * HOUR),
    (10 * MINUTE, 3 * HOUR, 14 * HOUR, 30 * HOUR),
)
_LENGTHS = (8, 5 * MINUTE, 25 * MINUTE, 2 * HOUR, 9 * HOUR, 30 * HOUR, 4 * DAY)
_AIMS = {"": 5, "renewal": 3, "successor": 2, "notice": 2, "stop": 3, "repair": 5, "delivery": 1}
_WEIGHTS = {
    "lost-node": 6,
    "unready-node": 4,
    "flapping-node": 2,
    "sick-node": 5,
    "maintenance": 6,
    "maintenance-called-off": 2,
    "maintenance-wave": 2,
    "nodes-without-accelerators": 2,
    "dying-nodes": 1,
    "stock-out": 6,
    "failing-requests": 6,
    "quota-taken": 1,
    "foreign-request": 1,
    "request-deleted": 1,
    "hold": 6,
    "preemption": 2,
    "deactivation": 1,
    "job-deleted": 1,
    "refused-writes": 7,
    "outage": 5,
    "late-pods": 1,
    "unplaceable-pods": 2,
    "missing-image": 1,
    "refused-pods": 1,
    "stuck-pod": 2,
    "copied-pod": 1,
    "bug": 2,
    "renewal-requested": 1,
    "spares-edited": 1,
    "typo": 0.5,
    "policy-edited": 1,
    "limit-edited": 1,
}
_AT_ONCE = (
    "lost-node",
    "sick-node",
    "maintenance-called-off",
    "maintenance-wave",
    "nodes-without-accelerators",
    "foreign-request",
    "request-deleted",
    "job-deleted",
    "copied-pod",
    "renewal-requested",
    "spares-edited",
    "typo",
    "policy-edited",
    "limit-edited",
)


def generate(seed, reuse=None):
    """`reuse` says whether the policy passes nodes on. By default, the seed does."""
    story, draw = _Draw(seed).story(), _Draw(f"{seed}/reuse")
    drawn = draw.chance(0.1)
    story = draw.with_reuse(story) if (drawn if reuse is None else reuse) else story
    return on_a_worker(story) if Random(f"{seed}/worker").random() < 0.12 else story


def on_a_worker(story):
    """Have MultiKueue dispatch the jobs that it can, to a cluster that is set up as the manual says."""

    def suits(spec):
        stays = names.FALLBACK_QUEUE_ANNOTATION not in spec.annotations
        return stays and spec.kind is not Kind.POD and not spec.elastic

    jobs = tuple(replace(job, spec=replace(job.spec, dispatched=suits(job.spec))) for job in story.jobs)
    policy = {key: value for key, value in story.policy.items() if key != "recycling"}
    return replace(story, jobs=jobs, policy=policy, pods_ready_seconds=None)


class _Draw(Random):
    def chance(self, share):
        return self.random() < share

    def weighted(self, weights):
        return self.choices(list(weights), list(weights.values()))[0]

    def story(self):
        crowded = self.chance(0.2)
        jobs = [self.job(index, crowded) for index in range(self.choice((3, 4) if crowded else (1, 2, 2, 3)))]
        troubles = [each for _ in range(self.choice((1, 2, 2, 3, 3, 4, 5))) for each in self.troubles(jobs)]
        troubles += [each for job in jobs if job.spec.elastic for each in self.resizes(job)]
        waits, nodes = self.choice(_WAITS[2:] if crowded else _WAITS), [job.spec.nodes for job in jobs]
        slices = max(job.spec.slices for job in jobs)
        story = Story(
            jobs=tuple(jobs),
            troubles=tuple(sorted(troubles, key=lambda each: each.at)),
            days=self.choice((8, 8, 9, 10)),
            waits=tuple(
                self.choice(waits) + self.randrange(MINUTE) for _ in range(self.choice((2, 3, 5, 7)))
            ),
            policy=self.policy(),
            limit=max(slices, self.choice((1, 1, 2))) if crowded else 100,
            gpu_pool_nodes=self.choice((max(nodes), sum(nodes), sum(nodes) + 1))
            if self.chance(0.08)
            else None,
            tpu_pools=slices + self.randrange(slices + 1)
            if slices and self.chance(0.1)
            else 24 * bool(slices),
            kueue_nodes=self.randint(max(nodes), sum(nodes)) if self.chance(0.15) else None,
            pods_ready_seconds=30 * MINUTE if self.chance(0.25) else None,
            driver_seconds=self.choice((0, 0, 0, 3 * MINUTE)),
            unready_seconds=self.choice((20 * MINUTE, 20 * MINUTE, HOUR, 4 * HOUR)),
        )
        return _affordable(story)

    def with_reuse(self, story):
        """Add jobs like one of the story's, which wait for its nodes, and troubles for the moment that they pass."""
        first = self.choice(story.jobs)
        jobs = [first]
        for name in "efg"[: self.choice((1, 2, 3))]:
            at = first.at + self.choice((0, 0, self.randrange(4 * DAY)))
            jobs.append(Submission(name, self.follower(first.spec), at))
        troubles = [each for _ in range(self.choice((0, 1, 2))) for each in self.troubles(jobs[1:])]
        troubles = [replace(each, aim="reuse", at=0) if self.chance(0.5) else each for each in troubles]
        if first.spec.run_seconds is None or self.chance(0.3):
            kind, at = (
                self.choice(("job-deleted", "preemption", "deactivation")),
                first.at + self.randrange(4 * DAY),
            )
            troubles.append(Trouble(kind, first.name, at, seconds=self.choice(_LENGTHS)))
        largest = max(job.spec.nodes for job in story.jobs)
        return _affordable(
            replace(
                story,
                jobs=(*story.jobs, *jobs[1:]),
                troubles=tuple(sorted((*story.troubles, *troubles), key=lambda each: each.at)),
                policy=story.policy | {"nodeReuse": "SameNamespace"},
                kueue_nodes=largest if self.chance(0.6) else story.kueue_nodes,
            )
        )

    def follower(self, like):
        life = self.choice((2 * HOUR, 8 * HOUR, DAY))
        spec = replace(like, renew=False, annotations={}, limit_seconds=None, run_seconds=life // 2)
        if self.chance(0.15):
            spec = replace(spec, namespace=self.choice(("vision", "speech")))
        if self.chance(0.2):
            spec = replace(spec, priority=200)
        if self.chance(0.2) and not spec.slices:
            spec = replace(spec, nodes=max(1, spec.nodes - 1))
        match self.weighted({"ends": 4, "outruns": 2, "limit": 0 if like.elastic else 2, "renews": 2}):
            case "limit":
                return replace(spec, limit_seconds=life)
            case "renews":
                return replace(spec, renew=True, run_seconds=self.choice((life, None)))
            case "outruns":
                spec = replace(spec, run_seconds=None)
        return replace(spec, annotations={_RUN_DURATION: str(life)})

    def policy(self):
        policy = {"recycling": {}, "repair": {}}
        for share, section, key, values in (
            (0.15, "recycling", "handover", ["Requeue"]),
            (0.05, "repair", "scope", ["AllNodes"]),
            (0.04, "repair", "unhealthy", [{"action": "Warn"}]),
            (0.08, "repair", "maxIdleSeconds", [2 * HOUR, DAY]),
            (0.06, None, "holdSeconds", [2 * HOUR, 12 * HOUR]),
            (0.06, None, "waitLimitSeconds", [3 * HOUR, 12 * HOUR]),
        ):
            if self.chance(share):
                (policy[section] if section else policy)[key] = self.choice(values)
        return {key: value for key, value in policy.items() if value}

    def job(self, index, crowded):
        shape = self.weighted({"Job": 9, "JobSet": 4, "stages": 2, "Multislice": 3, "elastic": 2, "Pod": 0.7})
        spec = JobSpec(
            nodes=self.weighted({1: 3, 2: 6, 3: 4, 4: 3, 8: 0.4, 16: 0.15}),
            renew=self.chance(0.85 if index == 0 else 0.6),
            spare_nodes=int(self.chance(0.2)),
            namespace=self.choice(("vision", "speech", "search")),
            priority=self.choice((0, 0, 0, 100)),
            retries=self.choice((None, None, None, 100, 6)),
            failure_policy=self.chance(0.4),
            peers_fail=self.chance(0.4),
        )
        if shape in ("JobSet", "stages", "Multislice"):
            spec = replace(spec, kind=Kind.JOBSET, restarts_together=self.chance(0.5))
        if shape == "stages":
            spec = replace(spec, stage_seconds=self.choice((5 * MINUTE, 25 * MINUTE, 2 * HOUR)))
        elif shape == "Multislice":
            slices = self.choice((1, 2, 2, 3))
            spec = replace(spec, slices=slices, nodes=slices * SLICE_HOSTS, spare_nodes=0)
        elif shape == "elastic":
            spec = replace(spec, elastic=True)
        elif shape == "Pod":
            spec = replace(spec, kind=Kind.POD, nodes=1, spare_nodes=0)
        at = self.randrange(5 * DAY if crowded or self.chance(0.3) else HOUR) if index else 0
        return Submission("abcd"[index], self.timed(spec, brief=index > 0), at)

    def timed(self, spec, *, brief):
        annotations = {}
        if not spec.renew and not spec.elastic and self.chance(0.4):
            limit = self.choice((4 * HOUR, DAY))
            return replace(spec, limit_seconds=limit, run_seconds=limit - 5 * MINUTE)
        if brief and spec.renew and self.chance(0.15):
            life = self.choice((2 * HOUR, 8 * HOUR))
            return replace(spec, annotations={_RUN_DURATION: str(life)}, run_seconds=3 * life)
        if self.chance(0.12):
            annotations[_RUN_DURATION] = str(3 * DAY)
        elif self.chance(0.12):
            annotations[names.LEAD_TIME_ANNOTATION] = str(self.choice((HOUR, 12 * HOUR)))
        if spec.kind is not Kind.POD and not spec.elastic and self.chance(0.07):
            annotations[names.MAX_WAIT_ANNOTATION] = str(self.choice((HOUR, 5 * HOUR)))
            annotations[names.FALLBACK_QUEUE_ANNOTATION] = FALLBACK_QUEUE
        seconds = self.randrange(HOUR, 5 * DAY) if self.chance(0.5 if brief else 0.05) else None
        return replace(spec, annotations=annotations, run_seconds=seconds)

    def resizes(self, job):
        at = job.at + self.randrange(HOUR, 7 * DAY)
        if self.chance(0.3):
            kind, detail = self.choice((("outage", ""), ("refused-writes", self.choice(WRITES))))
            yield Trouble(kind, job.name, at - 1, seconds=self.choice(_LENGTHS[:3]), detail=detail)
        for _ in range(self.choice((1, 2, 3))):
            yield Trouble("resize", job.name, at, amount=self.choice((1, 1, 2, -1)))
            at += self.choice((3, MINUTE, HOUR, DAY))

    def troubles(self, jobs):
        """One trouble, and whatever must happen first for it to find its moment."""
        job = jobs[0] if self.chance(0.6) else self.choice(jobs)
        kind, aim = self.weighted(_WEIGHTS), self.weighted(_AIMS)
        at = job.at + (1 if self.chance(0.12) else self.randrange(6 * DAY))
        if kind == "maintenance-called-off":
            aim = self.choice(("stop", "notice", "renewal", "successor"))
            yield Trouble("maintenance", job.name, at + 1, amount=self.choice((20 * MINUTE, 3 * HOUR)))
        elif aim == "repair" or (aim in ("stop", "delivery") and self.chance(0.4)):
            yield Trouble(self.choice(("lost-node", "lost-node", "unready-node")), job.name, at + 1)
        lasts = kind not in _AT_ONCE and not self.chance(0.03 if kind == "outage" else 0.15)
        trouble = Trouble(
            kind,
            job.name,
            at,
            aim,
            delay=self.choice((0, 1, 10, 50, 4 * MINUTE, 20 * MINUTE)) if aim else 0,
            seconds=self.choice(_LENGTHS) if lasts else None,
        )
        yield (trouble := replace(trouble, **self.particulars(kind, aim)))
        if kind == "maintenance" and self.chance(0.4):
            yield replace(trouble, node=trouble.node + 1, amount=2 * DAY, seconds=None)
        if kind.startswith("maintenance") and self.chance(0.3):
            yield Trouble("stock-out", job.name, at, self.choice(("", "successor")), seconds=30 * HOUR)

    def particulars(self, kind, aim):
        fresh = aim in ("successor", "notice", "stop", "delivery") and self.chance(0.7)
        node = -1 if fresh else self.randrange(3)
        match kind:
            case "lost-node" | "unready-node":
                return {"node": node}
            case "flapping-node":
                return {"node": node, "amount": self.choice((2 * MINUTE, 10 * MINUTE))}
            case "sick-node":
                return {"node": node, "detail": self.choice(list(Sickness)).value}
            case "maintenance":
                ahead = self.choice((20 * MINUTE, HOUR, 2 * HOUR, 9 * HOUR, 2 * DAY, 5 * DAY))
                return {"node": node, "amount": ahead} | ({"seconds": None} if self.chance(0.8) else {})
            case "maintenance-wave":
                return {"amount": self.choice((DAY, 3 * DAY))}
            case "nodes-without-accelerators":
                return {"amount": self.choice((1, 1, 2, 50))}
            case "dying-nodes" | "bug":
                return {"amount": self.choice((20, 2 * MINUTE, 5 * MINUTE)), "node": self.choice((-1, 0))}
            case "failing-requests":
                common = ("NodepoolInBackoff", "IPSpaceExhausted", "InternalError")
                return {"detail": self.choice(common if self.chance(0.4) else list(FAILURES))}
            case "quota-taken" | "spares-edited":
                return {"amount": self.randrange(2)}
            case "hold":
                return {
                    "amount": int(self.chance(0.25)),
                    "detail": "HoldAndDrain" if self.chance(0.12) else "",
                }
            case "refused-writes":
                return {"detail": self.choice(WRITES[:2] if self.chance(0.4) else WRITES)}
            case "late-pods":
                return {"amount": self.choice((5 * MINUTE, 20 * MINUTE, 50 * MINUTE))}
            case "stuck-pod":
                return {"amount": self.choice((5 * MINUTE, 2 * HOUR, 30 * DAY))}
            case "limit-edited":
                return {"amount": self.choice((3, 4, 50))}
        return {}


def _affordable(story):
    """Where requests fail for days, let the policy ask less often. Thousands of like failures show no more."""
    failing = any(
        each.kind in ("failing-requests", "quota-taken")
        or each.detail in ("ProvisioningRequest", "PodTemplate")
        for each in story.troubles
        if each.seconds is None or each.seconds > 12 * HOUR
    )
    if failing or (story.gpu_pool_nodes and len(story.jobs) > 1):
        return replace(story, policy=story.policy | {"retryStrategy": {"backoffMaxSeconds": 6 * HOUR}})
    return story
