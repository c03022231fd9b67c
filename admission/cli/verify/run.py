"""Creates the jobs, watches them, and removes them whatever happens.

It writes only its own jobs and their priority class, and never a node: deleting a Node would not stop its VM.
A node is lost by having flexkeeper give it up, after which the autoscaler removes it with its VM.
"""

import asyncio
import signal
import time
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus

from admission import clock
from admission.api import names
from admission.api.base import Json
from admission.api.provisioning import node_label_of
from admission.api.text import counted, plain, span
from admission.cli.verify.assumptions import CHECKS
from admission.cli.verify.observations import JobSeen, Look, Seen, note
from admission.cli.verify.plan import RUN_LABEL, RUN_SECONDS, Plan, Trial, job_for, priority_class_for
from admission.cli.verify.report import Report, report_of, trial_of, verdict_on
from admission.cli.verify.verdicts import (
    OBJECT_PATIENCE,
    can_be_left,
    dead_end,
    node_to_give_up,
    nodes_to_await,
)
from admission.errors import UserError
from admission.kube import resources
from admission.kube.client import ApiError, KubeClient
from admission.kube.resources import Resource

_JOB_UID_LABEL = f"{names.KUEUE_GROUP}/job-uid"
# Looks become rarer as the run goes on.
_SHORTEST_PAUSE, _LONGEST_PAUSE = 1, 10


class Run:
    def __init__(self, client: KubeClient, plan: Plan, say: Callable[[str], None]) -> None:
        self._client, self._plan, self._say = client, plan, say
        self._seen = Seen({trial: JobSeen() for trial in plan.trials})
        self._began = time.monotonic()
        self._job_uids: dict[Trial, str] = {}
        self._claims: dict[Trial, Json] = {}
        """The metadata of each."""
        self._deleted: set[Trial] = set()
        self._deleted_requests: list[Json] = []
        self._said: dict[str, str] = {}
        self._stops = 0
        self._woken = asyncio.Event()

    def stop(self) -> None:
        """Go on to the clean-up. A second call ends the wait for the nodes, but never cuts a deletion short."""
        self._stops += 1
        self._woken.set()

    def stop_on_signals(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) is not signal.SIG_IGN:  # As under nohup.
                asyncio.get_running_loop().add_signal_handler(number, self.stop)

    async def to_the_end(self) -> Report:
        following = asyncio.create_task(self._follow_deletions())
        try:
            return await self._carry_out()
        finally:
            following.cancel()
            await asyncio.wait([following])

    async def _follow_deletions(self) -> None:
        """flexkeeper deletes a failed request at once, so no look would find it."""
        kind, namespace = resources.PROVISIONING_REQUESTS, self._plan.namespace
        while True:
            try:
                since = str(await self._client.version(kind, namespace))
                async for event, raw in self._client.watch(
                    kind, since, namespace=namespace, labels=names.CLAIM_UID_LABEL, seconds=RUN_SECONDS
                ):
                    if event == "DELETED":
                        self._deleted_requests.append(raw)
            except ApiError:
                await asyncio.sleep(_SHORTEST_PAUSE)

    async def _carry_out(self) -> Report:
        try:
            await self._create()
            await self._watch()
        finally:
            interrupted, self._stops = bool(self._stops), max(0, self._stops - 1)
            await self._remove()
            await self._await_removal()
        return report_of(self._plan, self._seen, interrupted=interrupted or bool(self._stops))

    async def _create(self) -> None:
        await self._client.create(resources.WORKLOAD_PRIORITY_CLASSES, priority_class_for(self._plan))
        for trial in self._plan.trials:
            if trial is not Trial.REUSE:
                await self._create_job(trial)

    async def _create_job(self, trial: Trial) -> None:
        # An earlier call may have got no answer.
        made = await self._client.find(resources.JOBS, self._plan.job_name(trial), self._plan.namespace)
        made = made or await self._client.create(resources.JOBS, job_for(self._plan, trial))
        self._job_uids[trial] = made["metadata"]["uid"]
        self._tell(trial, "Created, and waiting for Kueue.")

    async def _watch(self) -> None:
        while not self._stops and self._elapsed < self._plan.options.timeout_seconds:
            try:
                await self._look()
                await self._act()
            except ApiError as error:
                self._put_up_with(error)
            if len(self._deleted) == len(self._seen.jobs):
                return
            await self._pause()
        with suppress(ApiError):
            await self._look()  # The nodes of a request that was never seen could not be found.

    async def _act(self) -> None:
        for trial, job in self._seen.jobs.items():
            if trial in self._deleted:
                continue
            if trial not in self._job_uids:
                await self._follow_earlier_job(trial)
                continue
            name, namespace = self._plan.job_name(trial), self._plan.namespace
            checks = [check for check in CHECKS if trial_of(check, self._seen) is trial]
            ended = job.nodes and all(node.gone_at for node in job.nodes.values())
            why, settled = dead_end(trial, job), all(verdict_on(check, self._seen) for check in checks)
            settled = can_be_left(job) if trial is Trial.LEAVE else settled
            if why or settled or (ended and trial is Trial.HOLD):
                await self._client.delete(resources.JOBS, name, namespace, uid=self._job_uids[trial])
                self._deleted.add(trial)
                self._tell(trial, f"Deleted. {why if why and not settled else 'It has shown what it can.'}")
            elif trial is Trial.REPAIR and (node := node_to_give_up(job)):
                metadata = {
                    "uid": self._job_uids[trial],
                    "annotations": {names.REPLACE_NODES_ANNOTATION: node},
                }
                await self._client.patch(resources.JOBS, name, {"metadata": metadata}, namespace)
                job.given_up = node
                self._tell(trial, f"Giving up node {node}.")

    async def _follow_earlier_job(self, trial: Trial) -> None:
        if Trial.LEAVE not in self._deleted:
            return
        if can_be_left(self._seen.jobs[Trial.LEAVE]):
            await self._create_job(trial)
        else:
            self._deleted.add(trial)

    async def _remove(self) -> None:
        """By label, so that a job whose creation got no answer goes too."""
        since = time.monotonic()
        while True:
            try:
                for job in await self._list(resources.JOBS, RUN_LABEL, [self._plan.name]):
                    name, uid = job["metadata"]["name"], job["metadata"]["uid"]
                    await self._client.delete(resources.JOBS, name, self._plan.namespace, uid=uid)
                await self._client.delete(resources.WORKLOAD_PRIORITY_CLASSES, self._plan.name)
                self._deleted = set(self._seen.jobs)
                return
            except ApiError as error:
                if error.refused or self._stops or time.monotonic() - since > OBJECT_PATIENCE.total_seconds():
                    raise UserError(
                        f"the jobs could not be deleted: {plain(str(error))}. They stop by themselves. "
                        f"To remove them: {self._plan.removal}"
                    ) from error
                self._put_up_with(error)
                await self._pause()

    async def _await_removal(self) -> None:
        seen, since = self._seen, time.monotonic()
        answered = since
        while not self._stops and time.monotonic() - answered < OBJECT_PATIENCE.total_seconds():
            try:
                left = await self._look()
                left += Counter(await self._other_objects())
            except ApiError as error:
                self._put_up_with(error)
            else:
                answered = time.monotonic()
                seen.left, seen.left_for = dict(+left), timedelta(seconds=answered - since)
                nodes = nodes_to_await(seen)
                if not nodes and (not seen.left or seen.left_for >= OBJECT_PATIENCE):
                    break
                waiting = counted(len(nodes), "node") if nodes else "their objects"
                self._tell(
                    "clean-up", f"The jobs are deleted. Waiting for {waiting} to go. Ctrl-C ends the wait."
                )
            await self._pause()
        self._tell_verdicts()
        if there := [
            name for job in seen.jobs.values() for name, node in job.nodes.items() if not node.gone_at
        ]:
            self._tell("clean-up", f"These nodes are billed until GKE removes them: {', '.join(there)}")

    async def _look(self) -> Counter[str]:
        """Note how each job stands. Returns how many objects of each kind there are."""
        plan, seen = self._plan, self._seen
        jobs = await self._list(resources.JOBS, RUN_LABEL, [plan.name])
        claims = await self._read_claims()
        requests = await self._list(resources.PROVISIONING_REQUESTS, names.CLAIM_UID_LABEL, self._claim_uids)
        pods = await self._list(resources.PODS, RUN_LABEL, [plan.name])
        deleted = list(self._deleted_requests)
        labels = {
            trial: {request.node_label for request in job.requests.values()}
            | {node_label_of(plan.namespace, each["metadata"]["name"]) for each in self._of(trial, requests)}
            for trial, job in seen.jobs.items()
        }
        nodes = await self._list(resources.NODES, names.REQUEST_NODE_LABEL, set().union(*labels.values()))
        now = clock.now()
        del self._deleted_requests[: len(deleted)]
        for trial, job in seen.jobs.items():
            name, claim = plan.job_name(trial), claims.get(trial)
            # A node is in use for as long as the job that took it over runs there.
            users = {name, plan.job_name(Trial.REUSE)} if trial is Trial.LEAVE else {name}
            look = Look(
                now,
                next((each for each in jobs if each["metadata"]["name"] == name), None),
                claim,
                self._of(trial, requests),
                self._of(trial, deleted),
                [node for node in nodes if _label(node, names.REQUEST_NODE_LABEL) in labels[trial]],
                [pod for pod in pods if _label(pod, "batch.kubernetes.io/job-name") in users],
            )
            note(job, look, deleted=trial in self._deleted)
            if claim and trial not in self._deleted and (status := claim.get("status")):
                self._tell(trial, f"{status.get('phase')}: {status.get('message', '')}")
        self._tell_verdicts()
        return Counter(
            Job=len(jobs), CapacityClaim=len(claims), ProvisioningRequest=len(requests), Pod=len(pods)
        )

    async def _read_claims(self) -> dict[Trial, Json]:
        """The namespace may have thousands, so they are listed only while one of ours is yet to be found."""
        namespace, found = self._plan.namespace, {}
        for trial, known in self._claims.items():
            if claim := await self._client.find(resources.CAPACITY_CLAIMS, known["name"], namespace):
                found[trial] = claim
        if sought := {uid: trial for trial, uid in self._job_uids.items() if trial not in self._claims}:
            for claim in await self._client.list(resources.CAPACITY_CLAIMS, namespace):
                if (uid := claim["spec"].get("job", {}).get("uid")) in sought:
                    found[sought[uid]] = claim
        self._claims |= {trial: claim["metadata"] for trial, claim in found.items()}
        return found

    async def _other_objects(self) -> dict[str, int]:
        claims, jobs = self._claim_uids, self._job_uids.values()
        return {
            "Workload": len(await self._list(resources.WORKLOADS, _JOB_UID_LABEL, jobs)),
            "PodTemplate": len(await self._list(resources.POD_TEMPLATES, names.CLAIM_UID_LABEL, claims)),
            "marked Node": len(await self._list(resources.NODES, names.CLAIM_UID_LABEL, claims)),
        }

    async def _list(self, resource: Resource, label: str, values: Iterable[str]) -> list[Json]:
        listed = ",".join(sorted(values))
        return (
            await self._client.list(resource, self._plan.namespace, labels=f"{label} in ({listed})")
            if listed
            else []
        )

    def _of(self, trial: Trial, requests: list[Json]) -> list[Json]:
        uid = self._claims.get(trial, {}).get("uid")
        return [each for each in requests if _label(each, names.CLAIM_UID_LABEL) == uid]

    @property
    def _claim_uids(self) -> list[str]:
        return [metadata["uid"] for metadata in self._claims.values()]

    @property
    def _elapsed(self) -> float:
        return time.monotonic() - self._began

    async def _pause(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(min(max(self._elapsed / 120, _SHORTEST_PAUSE), _LONGEST_PAUSE)):
                await self._woken.wait()
        self._woken.clear()

    def _put_up_with(self, error: ApiError) -> None:
        """The control plane may be away for a while, and a job may go between two calls."""
        if error.refused or error.status == HTTPStatus.UNAUTHORIZED:
            raise error
        self._tell("cluster", f"Trying again: {error}")

    def _tell_verdicts(self) -> None:
        for check in CHECKS:
            if verdict := verdict_on(check, self._seen):
                self._tell(f"check {check.id}", verdict.result)

    def _tell(self, topic: str, news: str) -> None:
        if self._said.get(topic) != news:
            self._said[topic] = news
            self._say(f"{span(self._elapsed):>8}  {topic}: {news}")


def _label(obj: Json, key: str) -> str | None:
    value: str | None = obj["metadata"].get("labels", {}).get(key)
    return value
