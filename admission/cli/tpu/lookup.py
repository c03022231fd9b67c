"""From what people call a slice, such as v5p-1024 or `v6e 4x4`, to its shapes."""

import re

from admission.accelerators.catalogue import Catalogue
from admission.accelerators.generation import Generation, Shape
from admission.accelerators.topology import Topology
from admission.api.text import counted, quoted
from admission.errors import InputError


def look_up(catalogue: Catalogue, name: str, topology: str | None) -> tuple[Generation, list[Shape]]:
    """The shapes are most compact first, and empty if only a generation is named."""
    name = name.strip().lower()
    generation, cores = catalogue.named(name), None
    if generation is None and (parts := re.fullmatch(r"(.+)-([0-9]{1,9}|[0-9]+(?:x[0-9]+)+)", name)):
        generation = catalogue.named(parts[1])
        cores, topology = (None, topology or parts[2]) if "x" in parts[2] else (int(parts[2]), topology)
    if generation is None:
        known = ", ".join(known.name for known in catalogue.generations)
        raise InputError(
            f"{quoted(name)} names no TPU. Give a type such as v6e-16, or one of {known}. "
            "For a generation that an admin has added, pass --policy."
        )
    if topology is not None:
        return generation, _of_topology(generation, topology, cores)
    return generation, [] if cores is None else _of_size(generation, cores)


def _of_topology(generation: Generation, text: str, cores: int | None) -> list[Shape]:
    topology = Topology.parse(text.strip().lower().replace("\N{MULTIPLICATION SIGN}", "x"))
    shapes = generation.shapes(topology) if topology and generation.is_documented(topology) else []
    if not shapes:
        valid = generation.describe_topologies()
        fix = (
            f"Use {valid}."
            if valid and generation.machines
            else "Give it machines and topologies in the policy."
        )
        raise InputError(f"{quoted(text)} is not a documented topology of TPU {generation.name}. {fix}")
    if cores not in (None, shapes[0].cores):
        raise InputError(
            f"{topology} is a {shapes[0].type_name}, not {cores} cores. Give the type or the topology."
        )
    return shapes


def _of_size(generation: Generation, cores: int) -> list[Shape]:
    per_chip = generation.cores_per_chip
    topologies = generation.topologies_of(cores // per_chip) if cores % per_chip == 0 else []
    if shapes := [shape for topology in topologies for shape in generation.shapes(topology)]:
        return shapes
    sizes = [chips * per_chip for chips in generation.sizes()]
    near = [*[size for size in sizes if size < cores][-1:], *[size for size in sizes if size > cores][:1]]
    types = " or ".join(f"{generation.type_prefix}-{size}" for size in near)
    raise InputError(
        f"TPU {generation.name} has no slice of {counted(cores, 'core')} ({counted(per_chip, 'core')} to a chip). "
        + (f"Try {types}." if near else "Give it machines and topologies in the policy.")
    )
