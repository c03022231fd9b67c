"""The objects that Workloads stand for, of every kind that is watched."""

from collections import ChainMap
from collections.abc import Iterator, Mapping
from dataclasses import replace

from admission.api.base import Owner
from admission.api.core import Job
from admission.api.workload import Workload
from admission.jobs.kind import JobKind
from admission.jobs.registry import KINDS, kind_of
from admission.kube.client import KubeClient
from admission.kube.informer import Informer
from admission.kube.resources import Resource

WATCHED = {kind: Resource(kind.api_version, kind.kind, kind.plural) for kind in KINDS if kind.plural}


class Jobs:
    def __init__(self, client: KubeClient) -> None:
        self._client = client
        self.informers: dict[JobKind, Informer[Job]] = {
            kind: Informer(
                client,
                resource,
                kind.read,
                labels=kind.label,
                optional=kind.optional,
                metadata_only=kind.metadata_only,
            )
            for kind, resource in WATCHED.items()
        }
        self._by_parent = [
            informer.index(lambda job: [job.parent.uid] if job.parent else [])
            for informer in self.informers.values()
        ]

    def of(self, workload: Workload, fetched: Mapping[str, Job]) -> Job | None:
        """With the settings of its parent, which win, and of the other pods of a group."""
        jobs = self._owners(workload, fetched)
        if not jobs:
            return None
        parent = self._get(jobs[0].parent, workload, fetched)
        if parent is None and len(jobs) == 1:
            return jobs[0]
        return replace(jobs[0], annotations=dict(ChainMap(*(j.annotations for j in (parent, *jobs) if j))))

    async def fetch_uncached(self, workload: Workload) -> dict[str, Job]:
        """A Workload can reach us before its job does, and the job's settings must count from the start."""
        fetched: dict[str, Job] = {}
        if not self._owners(workload, fetched):
            await self._fetch(workload.owner, workload, fetched)
        for job in self._owners(workload, fetched)[:1]:
            if self._get(job.parent, workload, fetched) is None:
                await self._fetch(job.parent, workload, fetched)
        return fetched

    def with_children(self, uid: str) -> Iterator[str]:
        yield uid
        yield from (child.uid for index in self._by_parent for child in index[uid])

    def _owners(self, workload: Workload, fetched: Mapping[str, Job]) -> list[Job]:
        owners = filter(kind_of(workload.owner).owns, workload.metadata.owner_references)
        return [job for owner in owners if (job := self._get(owner, workload, fetched))]

    def _get(self, owner: Owner | None, workload: Workload, fetched: Mapping[str, Job]) -> Job | None:
        informer = self.informers.get(kind_of(owner))
        if owner is None or informer is None:
            return None
        job = informer.get(owner.name, workload.metadata.namespace)
        return job if job and job.uid == owner.uid else fetched.get(owner.uid)

    async def _fetch(self, owner: Owner | None, workload: Workload, into: dict[str, Job]) -> None:
        kind = kind_of(owner)
        if owner and kind in WATCHED:
            found = await self._client.find(WATCHED[kind], owner.name, workload.metadata.namespace)
            into |= {found["metadata"]["uid"]: kind.read(found)} if found else {}
