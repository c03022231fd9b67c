"""The TPU generations that flexkeeper knows: the built-in ones, and those that a policy adds."""

from collections.abc import Iterable

from admission.accelerators.builtin import GENERATIONS
from admission.accelerators.generation import Generation, Shape
from admission.accelerators.topology import Topology
from admission.api.tpu import TpuGeneration, TpuMachine


class Catalogue:
    def __init__(self, generations: Iterable[TpuGeneration] = GENERATIONS) -> None:
        self.generations = tuple(map(Generation, generations))
        # Later entries win, so an admin's generation can take a label over.
        self._by_label = {m.accelerator: g for g in self.generations for m in g.machines if m.accelerator}

    @classmethod
    def extended(cls, generations: Iterable[TpuGeneration]) -> "Catalogue":
        """The built-in catalogue and these. An entry with a known name replaces only the fields it gives."""
        specs = {spec.name: spec for spec in GENERATIONS}
        for spec in generations:
            given = {field: value for field, value in spec if value is not None and field != "name"}
            name = spec.name.lower()
            specs[name] = specs.get(name, spec).model_copy(update=given)
        return cls(specs.values())

    @property
    def labels(self) -> list[str]:
        return list(self._by_label)

    def with_label(self, accelerator: str | None) -> Generation | None:
        return self._by_label.get(accelerator or "")

    def machine(self, name: str) -> TpuMachine | None:
        return next((m for g in reversed(self.generations) for m in g.machines if m.name == name), None)

    def named(self, name: str) -> Generation | None:
        """By name, type prefix or accelerator label, in any case."""
        name = name.lower()
        found = (g for g in self.generations if name in (g.name.lower(), g.type_prefix.lower()))
        return next(found, None) or self.with_label(name)

    def shapes(self, accelerator: str | None, topology: Topology) -> list[Shape]:
        """The slices that a pod with these selectors could land on. Without an accelerator, of any generation."""
        return [
            shape
            for generation in self.generations
            if accelerator is None or generation is self.with_label(accelerator)
            for shape in generation.shapes(topology)
            if shape.machine.accelerator and accelerator in (None, shape.machine.accelerator)
        ]

    def hosts_per_slice(self, accelerator: str | None, topology: str | None, chips_per_pod: int) -> int:
        """Hosts in one slice of what a pod selects; 1 for a single host, or where the topology is unknown.

        Where the catalogue has no answer, each pod is taken to fill a host, as it must on a multi-host slice.
        """
        parsed = Topology.parse(topology)
        if parsed is None or chips_per_pod < 1:
            return 1
        shapes = self.shapes(accelerator, parsed)
        filled = [shape for shape in shapes if shape.machine.chips == chips_per_pod]
        roomy = [shape for shape in shapes if shape.machine.chips > chips_per_pod]
        if fitting := filled or roomy:
            return min(shape.hosts for shape in fitting)
        return max(1, parsed.chips // chips_per_pod)
