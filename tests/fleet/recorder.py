"""Writes down what happens in a simulated world, as plain records."""

from math import inf

from admission.api import names
from admission.api.conditions import ConditionType
from admission.api.core import Steering
from admission.api.policy import RepairScope
from admission.api.provisioning import RequestState, claim_uid_of
from admission.api.workload import CheckState
from admission.lifecycle import actions
from admission.simulation.agenda import EPOCH, Soon, Turn
from admission.simulation.api_server import kind_written
from admission.simulation.jobset import JobSet
from admission.simulation.queued_job import QUEUE
from admission.simulation.scenario import Kind
from admission.simulation.scheduler import POINTERS
from admission.simulation.workloads import WORKERS, pool_for
from tests.fleet import records
from tests.fleet.records import DAY, Act, Claim, Frame, NodeLife, Request, Taking

_PASSING_EVICTIONS = ("PodsReadyTimeout", "AdmissionCheck")
_RUN_DURATION = names.PARAMETER_PREFIX + names.RUN_DURATION_PARAMETER
_STARTUP_MARGIN = 900


def policy_record(policy):
    repair, limit = policy.repair, policy.purchase_limit
    return records.Policy(
        hold=policy.hold_seconds,
        max_idle=repair.max_idle_seconds,
        bind=policy.bind_seconds,
        not_ready=repair.not_ready_seconds,
        maintenance_not_ready=repair.maintenance_not_ready_seconds,
        retries=policy.retry_strategy.backoff_limit_count,
        retry_backoff_max=policy.retry_strategy.backoff_max_seconds,
        wait_limit=policy.wait_limit_seconds,
        attempts=limit.attempts,
        progress=limit.progress_seconds,
        brake_base=limit.backoff_base_seconds,
        brake_max=limit.backoff_max_seconds,
        max_renewals=policy.recycling.max_renewals,
        replaces_all=repair.scope is RepairScope.ALL_NODES,
        replaces_unhealthy=repair.unhealthy.action == "Replace",
        reuses=policy.node_reuse != "Never",
    )


def _seconds(time):
    return time and int((time - EPOCH).total_seconds())


class Recorder:
    def __init__(self, world, run, pools):
        self._world, self._run, self._pools = world, run, pools
        self._requests, self._vms, self._nodes, self._claims, self._dirty = {}, {}, {}, {}, {}
        self._frame_soon = Soon(world.agenda, self._take_frames, Turn.OBSERVER)
        self.probed_at = None
        """The second in which every claim was decided again, though nothing had changed."""
        self.started, self._occasions = {}, set()
        self._paused, self._refused = set(), set()
        """The Workloads of dispatched jobs, which show neither."""
        self.on_frame, self.on_request = [], []
        world.cluster.on_change.append(self._changed)
        world.cluster.on_node.append(self._node_changed)
        world.cluster.on_request.append(self._request_changed)
        world.cluster.on_pod.append(self._pod_moved)
        world.machines.on_passing.append(self._node_passed)
        world.api.on_write.append(self._written)

    def add(self, name, spec):
        pool, own = pool_for(spec), spec.annotations
        life = int(own.get(_RUN_DURATION, 7 * DAY))
        fitting = [each for each in self._pools if each.suits(pool.selector)]
        self._nodes[name] = {}
        self._run.jobs[name] = records.Job(
            name=name,
            namespace=spec.namespace,
            kind=spec.kind.value,
            priority=spec.priority,
            submitted=self._world.agenda.seconds,
            slice_hosts=pool.slice_hosts,
            elastic=spec.elastic,
            dispatched=spec.dispatched,
            stage=spec.stage_seconds,
            lead=int(own.get(names.LEAD_TIME_ANNOTATION, 0)) or min(3 * DAY, life / 2),
            execution_limit=spec.limit_seconds,
            wait_limit=int(own.get(names.MAX_WAIT_ANNOTATION, 0)) or self._run.policy.wait_limit,
            fits_pools=len(fitting) >= spec.slices if spec.slices else fitting[0].has_room(0, spec.nodes),
        )

    def _changed(self, job):
        if job:
            self._dirty[job] = None
            self._frame_soon()

    def _take_frames(self):
        dirty, self._dirty = self._dirty, {}
        for name in dirty:
            frames, frame = self._run.jobs[name].frames, self._frame(name)
            if frames and frames[-1][1:] == frame[1:]:
                continue
            before = frames[-1] if frames else None
            if before and before.at == frame.at:
                frames.pop()
            frames.append(frame)
            if frame.training:
                self.started.setdefault(name, frame.at)
            for watcher in self.on_frame:
                watcher(name, before, frame)

    def _frame(self, name):
        world = self._world
        queued, pods = world.jobs[name], world.cluster.pods[name]
        job, nodes = queued.job, []
        for record in self._nodes[name].values():
            pod = world.cluster.occupant(record.name)
            sickness = self._vms[record.name].sickness
            if pod or sickness:
                stay = pod and ("live" if pod in pods and not pods[pod].deleting else "leaving")
                record = record._replace(pod=stay or "", sickness=str(sickness or ""))
            nodes.append(record)
        annotations, live = job.view.annotations, job.pods.live
        claims, uid = world.cluster.claims[name], queued.workload.metadata.uid
        claim = self._claim(name, claims.get(uid))
        # The claim of an elastic job's earlier Workload tells of its own refused writes.
        blocked = (each.status.condition(ConditionType.BLOCKED) for key, each in claims.items() if key != uid)
        earlier = [each.message for each in blocked if each]
        return Frame(
            at=world.agenda.seconds,
            state=self._state(queued),
            training=job.training_since is not None,
            nodes=tuple(nodes),
            queued=sum(self._requests[each].outcome == "" for each in world.cluster.requests[name]),
            need=job.spec.nodes,
            renews=annotations[names.RENEW_ANNOTATION] == "true" and job.spec.kind is not Kind.POD,
            spares=0 if job.spec.slices else int(annotations.get(names.SPARE_NODES_ANNOTATION, 0)),
            held=world.kueue.stop_policy_of(queued) != "None",
            hindrance=self._hindrance(queued),
            notice=bool(live) and all(pod.handover_at for pod in live if pod.node),
            claim=claim._replace(text=" ".join([claim.text, *earlier])) if earlier else claim,
        )

    def _state(self, queued):
        workload = queued.workload
        if queued.job.outcome or workload.spec.queue_name != QUEUE:
            return "over"
        if workload.holds_quota and workload.metadata.uid in self._refused:
            return "released"
        if workload.holds_quota and workload.metadata.uid in self._paused:
            return "reserved"
        if workload.holds_quota:
            return "admitted" if workload.admitted or queued.growing else "reserved"
        evicted = workload.condition("Evicted")
        passes = evicted.reason in _PASSING_EVICTIONS if evicted else workload.status.conditions
        passes = passes and not (evicted and workload.dispatched)  # Its manager deletes it.
        return "requeued" if passes and workload.spec.active else "released"

    def _hindrance(self, queued):
        job = queued.job
        pods, hindrances, is_jobset = job.pods, job.pods.hindrances, isinstance(job, JobSet)
        if is_jobset and queued.workload.spec.queue_name != QUEUE:
            steerings = [child.steering for child in self._world.cluster.children[job.name].values()]
            stranded = any(
                names.CONSUME_ANNOTATION in each.annotations or each.node_selector.keys() & POINTERS
                for each in steerings
            )
            # A JobSet that restarts is deleting these child Jobs, and makes the next from its own templates.
            return "stranded" if stranded and not job.restarting else ""
        causes = {
            "stage": is_jobset and job.staging,
            "unplaceable": hindrances.unplaceable,
            "refused": hindrances.refused,
            "image": hindrances.waiting,
            "bug": job.bug,
            "crash loop": pods.rest_until > self._world.agenda.seconds,
            "old pod": pods.leaving and (job.spec.failure_policy or (is_jobset and job.restarting)),
            "late": hindrances.start_seconds,
        }
        return next((cause for cause, holds in causes.items() if holds), "")

    def _claim(self, name, claim):
        if claim is None:
            return Claim()
        if self._claims.get(name, (None,))[0] is not claim:
            status = claim.status
            others = [each for each in status.conditions if each.type != ConditionType.READY]
            blocked = status.condition(ConditionType.BLOCKED)
            texts = (
                status.message,
                *(each.message for each in others),
                status.stall and status.stall.message,
            )
            record = Claim(
                phase=status.phase.value,
                reason=status.reason,
                text=" ".join(dict.fromkeys(filter(None, texts))),
                trains=status.training_since is not None,
                in_line=bool(status.condition(ConditionType.IN_LINE)) or status.reason == "WaitingForSlot",
                blocked=blocked.reason if blocked else "",
                amiss=bool(others or status.stall),
            )
            self._claims[name] = claim, record
        return self._claims[name][1]

    def _node_changed(self, job, old, new):
        if not job:
            return
        name, now, lives = (old or new).name, self._world.agenda.seconds, self._run.jobs[job].nodes
        if new is None:
            lives[name].removed, lives[name].removal = now, self._vms.pop(name).removal.value
            del self._nodes[job][name]
            return
        request = new.labels[names.REQUEST_NODE_LABEL]
        if old is None:
            self._vms[name] = self._world.machines.vms[name]
            lives[name] = NodeLife(name, request, now, self._end_for(job, new))
        maintenance, dropouts = _seconds(new.maintenance_at), lives[name].dropouts
        if old and old.ready and not new.ready and maintenance != now:
            dropouts.append([now, float("inf")])
        elif new.ready and dropouts:
            dropouts[-1][1] = min(now, dropouts[-1][1])
        self._nodes[job][name] = records.Node(
            name=name,
            request=request,
            ready=new.ready,
            capable=self._vms[name].pool.resources.items() <= new.allocatable.items(),
            sickness="",
            ends=lives[name].ends,
            maintenance=maintenance,
            marked=new.marks is not None,
            held=bool(new.marks and new.marks.held_until),
            label=new.labels.get(names.CAPACITY_LABEL, ""),
            pod="",
        )

    def _run_duration(self, job, *, taken):
        """How long a job may use nodes that it is given now."""
        queued = self._world.jobs[job]
        spec, left = queued.job.spec, queued.workload.execution_seconds_left(self._world.agenda.now)
        if left is None or queued.workload.admitted:
            return int(spec.annotations.get(_RUN_DURATION, 7 * DAY))
        return (
            left
            + _STARTUP_MARGIN
            + self._run.policy.hold * ((spec.slices > 1 or spec.dispatched) and not taken)
        )

    def _end_for(self, job, node, *, taken=False):
        seconds = self._run.policy.reuses and self._run_duration(job, taken=taken)
        return min(_seconds(node.ends_at), self._world.agenda.seconds + (seconds or inf))

    def _node_passed(self, earlier, job, name):
        world, jobs, now = self._world, self._run.jobs, self._world.agenda.seconds
        node, left = world.cluster.node(name), next(n for n in self._frame(earlier).nodes if n.name == name)
        claims = world.cluster.claims[earlier].values()
        listed = (
            each for claim in claims for each in claim.status.requests() if each.node_label == left.request
        )
        jobs[job].takings.append(
            Taking(
                now,
                left._replace(ends=_seconds(node.ends_at)),
                0 if self._frame(job).renews else self._run_duration(job, taken=True),
                earlier,
                earlier_runs=any(pod.node == name for pod in world.jobs[earlier].job.pods.live),
                still_listed=any(listed),
            )
        )
        life = jobs[earlier].nodes[name]
        life.removed, life.removal = now, "Passed"
        life = jobs[job].nodes[name] = NodeLife(name, left.request, now, self._end_for(job, node, taken=True))
        self._nodes[job][name] = self._nodes[earlier].pop(name)._replace(ends=life.ends)
        self._changed(earlier)

    def _pod_moved(self, node):
        cluster = self._world.cluster
        if (pod := cluster.occupant(node)) and pod not in cluster.pods[self._vms[node].job]:
            job = next(name for name, pods in cluster.pods.items() if pod in pods)
            self._run.jobs[job].acts.append(Act(self._world.agenda.seconds, "trespass", node))

    def _request_changed(self, job, old, new):
        name, world = (old or new).metadata.name, self._world
        if old is None:
            self._requests[name] = Request(name, job, new.pods, world.agenda.seconds)
            self._run.requests.append(self._requests[name])
            for watcher in self.on_request:
                watcher(self._requests[name])
        record = self._requests[name]
        if record.outcome or (new and new.queued):
            return
        record.ended = world.agenda.seconds
        if new is None:
            record.outcome = "Deleted" if name in world.cluster.deleted_by_others else "Cancelled"
        elif failed := new.condition(RequestState.FAILED):
            record.outcome = failed.reason
            others = [vm for vm in world.machines.vms.values() if vm.job != job]
            others += [each for each in self._run.requests if each.job != job and not each.outcome]
            record.own_pool = (
                failed.reason == "NodepoolSizeReached" and bool(self._nodes.get(job)) and not others
            )
        else:
            record.outcome, record.label = "Provisioned", new.node_label

    def _written(self, name, action, refused):
        queued, now, acts = self._world.jobs[name], self._world.agenda.seconds, self._run.jobs[name].acts
        if refused:
            acts.append(Act(now, "refused", kind_written(action)))
            return
        if self.probed_at == now:
            acts.append(Act(now, "idle-write", type(action).__name__))
        if queued.workload.dispatched:
            self._dispatched_written(name, queued.workload.metadata.uid, action)
        match action:
            case actions.Pause(entry) | actions.SetCheck(entry):
                self._check_written(name, queued, entry, pause=isinstance(action, actions.Pause))
            case actions.RecordEvent(reason=reason, message=message, once=once) if (
                once not in self._occasions
            ):
                self._occasions.update(filter(None, [once]))
                acts.append(Act(now, "event", f"{reason}: {message}"))
            case actions.Delete(child) if not claim_uid_of(self._world.cluster.request("", child.name)):
                acts.append(Act(now, "delete-foreign", child.name))

    def _dispatched_written(self, name, uid, action):
        now, acts = self._world.agenda.seconds, self._run.jobs[name].acts
        status = action.claim.status if isinstance(action, actions.SaveClaim) else None
        if (
            isinstance(action, actions.DeletePod) or (status and status.pods_paused)
        ) and uid not in self._paused:
            acts.append(Act(now, "stop", "Pause", self._frame(name)))
            self._paused.add(uid)
        elif status and not (status.pods_paused or (status.handover and status.handover.stopping_since)):
            self._paused.discard(uid)
        if status and status.phase == "Rejected" and uid not in self._refused:
            acts.append(Act(now, "reject", status.message, self._frame(name)))
            self._refused.add(uid)
        elif status and status.phase != "Rejected":
            self._refused.discard(uid)
        if isinstance(action, actions.Pause):
            acts.append(Act(now, "stop", "Requeue", self._frame(name)))

    def _check_written(self, name, queued, entry, *, pause):
        now, acts = self._world.agenda.seconds, self._run.jobs[name].acts
        changes = queued.workload.check(entry.name).state is not entry.state
        runs = queued.workload.admitted or queued.growing
        if pause or (changes and runs and entry.state is CheckState.RETRY):
            acts.append(Act(now, "stop", "Pause" if pause else "Requeue", self._frame(name)))
        elif changes and entry.state is CheckState.REJECTED:
            acts.append(Act(now, "reject", entry.message, self._frame(name)))
        elif changes and entry.state is CheckState.READY:
            scheduler = queued.job.pods.scheduler
            update = next(each for each in entry.pod_set_updates if each.name == WORKERS)
            selector = scheduler.selector_for(Steering(update.annotations, update.node_selector))
            acts.append(Act(now, "ready", "", self._frame(name), len(list(scheduler.selected(selector)))))
