"""Asks the claim's view, `status`, `explain` and the accounting about each job."""

from admission.accounting.usage import usage_at
from admission.cli.common.job.details import JobDetails, QueuedWorkload, Target
from admission.cli.common.job.verdicts import verdict_of
from admission.cli.common.overview.report import overview_of
from admission.cli.common.visible import VisibleObjects
from admission.views.claim import view_of
from admission.views.parts import RequestState, State
from tests.fleet.records import Reading


def readings(world, started):
    """Yields each job that has a claim, with its reading. `started` is when each first trained."""
    cluster, now, seconds = world.cluster, world.agenda.now, world.agenda.seconds
    visible = VisibleObjects(
        quota=world.controller.quota,
        claims=[claim for claims in cluster.claims.values() for claim in claims.values()],
        workloads={uid: each for job in world.jobs.values() for uid, each in job.workloads.items()},
        requests=cluster.all_requests(),
    )
    listed = {entry.claim for entry in overview_of(visible, None, now).running}
    for name, queued in world.jobs.items():
        job, workload = queued.job, queued.workload
        claim = cluster.claims[name].get(workload.metadata.uid)
        if claim is None or job.outcome or not workload.spec.active:
            continue
        view = view_of(claim, now)
        status = QueuedWorkload.model_fields["status"].annotation.model_construct(**vars(workload.status))
        details = JobDetails(
            Target(job.spec.kind.lower(), name),
            workload.metadata.namespace,
            workload=QueuedWorkload.model_construct(**vars(workload) | {"status": status}),
            claims=[claim],
            visible=visible,
        )
        verdict, training = verdict_of(details, now), job.training_since is not None
        trained = job.trained_seconds + (seconds - job.training_since if training else 0)
        say_training = {"the view": view.trains, "status": claim.metadata.name in listed}
        # A job is rightly called Degraded while it trains on a node that it is to leave.
        blamed = {node for request in claim.status.requests() for node in request.abandoned or ()}
        on_blamed = verdict.state == State.DEGRADED and any(pod.node in blamed for pod in job.pods.live)
        if not on_blamed and verdict.state not in (State.RENEWING, State.HANDING_OVER):
            say_training["explain"] = verdict.state == State.RUNNING
        # Each copy of a dispatched job's Workload has a claim that counts only its own stay on the worker.
        counts_all = not workload.dispatched or workload.metadata.name == name
        since = started.get(name, seconds) if counts_all else seconds
        yield (
            name,
            Reading(
                at=seconds,
                training=training,
                queued=sum(each.queued for each in cluster.requests[name].values()),
                goodput=trained / (seconds - since) if since < seconds else None,
                say_training=say_training,
                say_queued={"the view": len(view.requests_in(RequestState.QUEUED))},
                say_goodput=usage_at(claim.status, workload, now).goodput,
                why=verdict.why,
            ),
        )
