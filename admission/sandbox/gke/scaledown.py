"""Removing the nodes that have stood empty or unready for long enough. A slice goes whole or not at all."""

from collections.abc import Callable

from admission.sandbox.gke import wire
from admission.sandbox.gke.compute import Compute, Vm
from admission.sandbox.gke.deviations import Deviation
from admission.sandbox.gke.snapshot import Snapshot


class ScaleDown:
    def __init__(
        self, compute: Compute, protects: Callable[[str | None], bool], exists: Callable[[str | None], bool]
    ) -> None:
        """Both take the UID of a request. `protects` says whether its nodes are still booked."""
        self._compute = compute
        self._protects, self._exists = protects, exists
        self._unneeded_since: dict[str, float] = {}

    def run_pass(self, snapshot: Snapshot, now: float) -> None:
        # The autoscaler leaves an unhealthy cluster alone.
        if self._compute.partitioned:
            return
        settings = self._compute.settings
        units: dict[str, list[Vm]] = {}
        for vm in self._compute.vms.values():
            if vm.pool.mode != "fixed" and not vm.recycling_since:
                units.setdefault(vm.pool.name if vm.pool.slice_hosts else vm.name, []).append(vm)

        previous, self._unneeded_since = self._unneeded_since, {}
        for vms in units.values():
            if self._given_up(vms, snapshot, now):
                for vm in vms:
                    del self._compute.vms[vm.name]
                continue
            if any(_is_kept(vm, snapshot) for vm in vms):
                for vm in vms:
                    vm.draining_since = None
                continue
            # This clock runs during the booking too.
            since = self._unneeded_since[vms[0].name] = previous.get(vms[0].name, now)
            if now - since < settings.real(settings.unneeded_seconds) or self._protects(vms[0].owner):
                continue
            # The taint comes first, so that the scheduler cannot slip a pod in.
            tainted = all(vm.draining_since and snapshot.has_taint(vm, wire.TO_BE_DELETED) for vm in vms)
            for vm in vms:
                vm.draining_since = vm.draining_since or now
                if tainted:
                    del self._compute.vms[vm.name]

    def _given_up(self, vms: list[Vm], snapshot: Snapshot, now: float) -> bool:
        if Deviation.REMOVES_NODES_WITH_REQUEST in vms[0].deviations and not self._exists(vms[0].owner):
            return True
        patience = self._compute.settings.real(self._compute.settings.unready_seconds)
        unready = any(vm.silent_since and now - vm.silent_since >= patience for vm in vms)
        return unready and not any(snapshot.scale_down_disabled(vm) for vm in vms)


def _is_kept(vm: Vm, snapshot: Snapshot) -> bool:
    held = snapshot.scale_down_disabled(vm) and Deviation.IGNORES_HOLDS not in vm.deviations
    return bool(snapshot.pods_on(vm)) or held or Deviation.KEEPS_IDLE_NODES in vm.deviations
