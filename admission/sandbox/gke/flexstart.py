"""Flex-start without queued provisioning: pods that have no room bring nodes, a scale-up at a time."""

from admission.sandbox.gke import wire
from admission.sandbox.gke.backoff import Backoff
from admission.sandbox.gke.compute import Compute, ResizeRequest, State
from admission.sandbox.gke.pools import NodePool
from admission.sandbox.gke.scheduling import Host, Pod, nodes_needed
from admission.sandbox.gke.snapshot import Snapshot
from admission.sandbox.gke.wire import Json


class FlexStartProvisioner:
    def __init__(self, compute: Compute, backoff: Backoff) -> None:
        self._compute = compute
        self._backoff = backoff
        self._settings = compute.settings

    def run_pass(self, snapshot: Snapshot, displaced: list[Json], now: float) -> None:
        """`displaced` are running pods that need another node, since theirs is being recycled."""
        self._clean_up(now)
        wanting = [pod for pod in snapshot.unschedulable if not wire.consumed_request(pod)] + displaced
        pods = self._without_room([Pod(pod["spec"]) for pod in wanting], snapshot)
        if not pods:
            return
        compute = self._compute
        for pool in compute.pools.values():
            if pool.mode != "flex-start" or pool.left_out:
                continue
            room = min(
                pool.max_nodes - compute.target_size(pool.name),
                self._settings.max_cluster_nodes - compute.target_size(),
            )
            if room < (pool.slice_hosts or 1):
                continue
            for zone in pool.zones:
                empty = Host.empty(pool, zone)
                fitting = [(pod, 1) for pod in pods if not empty.refusal(pod)]
                if fitting and not self._backoff.holds(pool.name, zone, now):
                    self._scale_up(pool, zone, min(room, nodes_needed(fitting, pool, zone, room)), now)
                    return

    def _without_room(self, pods: list[Pod], snapshot: Snapshot) -> list[Pod]:
        if not pods:
            return []
        compute = self._compute
        hosts = snapshot.hosts(vm for vm in compute.vms.values() if vm.pool.mode == "flex-start")
        for resize in compute.queued():
            if resize.owner is None:
                hosts += [Host.empty(compute.pools[resize.pool], resize.zone) for _ in range(resize.count)]
        return [pod for pod in pods if not any(host.take(pod) for host in hosts)]

    def _scale_up(self, pool: NodePool, zone: str, nodes: int, now: float) -> None:
        if pool.slice_hosts:
            sizes, holds_slot = [pool.slice_hosts], True
        elif pool.bulk or pool.tpu_topology:
            sizes, holds_slot = [nodes], False
        else:
            sizes, holds_slot = [1] * min(nodes, self._settings.flex_vms_per_scale_up), True
        scale_up, run_seconds = self._compute.serial(), pool.run_seconds or wire.MAX_RUN_SECONDS
        for index, size in enumerate(sizes):
            name = f"flex-{scale_up}-{index}"
            resize = ResizeRequest(name, pool.name, zone, size, run_seconds, now, holds_slot=holds_slot)
            if self._compute.insert(resize):
                self._backoff.fail(pool.name, zone, now)
                return

    def _clean_up(self, now: float) -> None:
        for resize in [resize for resize in self._compute.resize_requests if resize.owner is None]:
            if resize.state is not State.ACCEPTED:
                self._compute.delete(resize)
            elif now - resize.created_at >= self._settings.real(self._settings.flex_wait_seconds):
                self._compute.cancel(resize, now)
                self._backoff.fail(resize.pool, resize.zone, now)
