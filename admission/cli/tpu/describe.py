"""`tpu show`: generations and slices, as JSON and as tables."""

from collections.abc import Iterable

from rich.console import Console

from admission.accelerators.generation import Generation, Shape
from admission.api.base import Model
from admission.api.text import counted
from admission.api.tpu import TpuGeneration
from admission.cli.columns import Columns
from admission.cli.terminal import show, text


class Totals(Model):
    chips: int
    cores: int
    memory_gib: int | None
    peak_teraflops: int | None


class ShapeReport(Model):
    topology: str
    hosts: int
    chips_per_host: int
    machine_type: str
    accelerator: str | None


class SliceReport(Totals):
    type: str
    generation: TpuGeneration
    shapes: list[ShapeReport]


class GenerationReport(Model):
    generation: TpuGeneration
    pod: Totals | None


class CatalogueReport(Model):
    generations: list[GenerationReport]


def _totals(generation: Generation, chips: int) -> Totals:
    memory, teraflops = generation.spec.memory_gib_per_chip, generation.spec.teraflops_per_chip
    return Totals(
        chips=chips,
        cores=chips * generation.cores_per_chip,
        memory_gib=memory and memory * chips,
        peak_teraflops=teraflops and teraflops * chips,
    )


def generation_report(generation: Generation) -> GenerationReport:
    chips = generation.spec.pod_chips
    return GenerationReport(generation=generation.spec, pod=_totals(generation, chips) if chips else None)


def slice_report(shapes: list[Shape]) -> SliceReport:
    first = shapes[0]
    return SliceReport(
        **dict(_totals(first.generation, first.topology.chips)),
        type=first.type_name,
        generation=first.generation.spec,
        shapes=[
            ShapeReport(
                topology=str(shape.topology),
                hosts=shape.hosts,
                chips_per_host=shape.machine.chips,
                machine_type=shape.machine.name,
                accelerator=shape.machine.accelerator,
            )
            for shape in shapes
        ],
    )


def show_catalogue(generations: Iterable[Generation], console: Console) -> None:
    rows = [
        (
            g.name,
            ", ".join(dict.fromkeys(m.accelerator for m in g.machines if m.accelerator)) or "-",
            g.cores_per_chip,
            g.spec.memory_gib_per_chip or "-",
            g.spec.teraflops_per_chip or "-",
            g.max_chips or "-",
            _flex_start(g.spec),
        )
        for g in generations
    ]
    headers = ("NAME", "ACCELERATOR", "CHIP CORES", "CHIP GIB", "CHIP TFLOPS", "MAX CHIPS", "FLEX-START")
    show(console, _table(headers, rows))


def show_generation(generation: Generation, console: Console) -> None:
    pod = generation_report(generation).pod
    facts = [
        ("Generation:", generation.name),
        ("Chip:", _described(_totals(generation, 1)).partition(", ")[2]),
        ("Pod:", _described(pod) if pod else "unknown"),
        ("Topologies:", generation.describe_topologies() or "unknown"),
    ]
    rows = [
        (m.name, m.chips, "yes" if m.multi_host else "no", m.accelerator or "-") for m in generation.machines
    ]
    _show_both(
        console, facts, generation.spec, _table(("MACHINE", "CHIPS", "MULTI-HOST", "ACCELERATOR"), rows)
    )


def show_slice(report: SliceReport, console: Console) -> None:
    rows = [
        (s.topology, s.hosts, s.chips_per_host, s.machine_type, s.accelerator or "-") for s in report.shapes
    ]
    table = _table(("TOPOLOGY", "HOSTS", "CHIPS/HOST", "MACHINE", "ACCELERATOR"), rows)
    _show_both(console, [("Type:", report.type), ("Slice:", _described(report))], report.generation, table)


def _show_both(console: Console, facts: list[tuple[str, str]], spec: TpuGeneration, table: Columns) -> None:
    grid = Columns()
    for label, value in [*facts, ("Flex-start:", _flex_start(spec)), ("Note:", spec.note)]:
        if value:
            grid.add_row(text(label, "bold"), text(value))
    show(console, grid)
    console.print()
    show(console, table)


def _table(headers: Iterable[str], rows: Iterable[Iterable[object]]) -> Columns:
    table = Columns(*headers, style="bold")
    for row in rows:
        table.add_row(*map(text, row))
    return table


def _described(totals: Totals) -> str:
    parts = [counted(totals.chips, "chip"), counted(totals.cores, "core")]
    if totals.memory_gib:
        parts.append(f"{totals.memory_gib} GiB of memory")
    if teraflops := totals.peak_teraflops:
        scale, unit = (
            (10**6, "exa") if teraflops >= 10**6 else (1000, "peta") if teraflops >= 1000 else (1, "tera")
        )
        parts.append(f"{round(teraflops / scale, 1):g} {unit}flops at peak (bf16)")
    return ", ".join(parts)


def _flex_start(spec: TpuGeneration) -> str:
    if spec.flex_start is False:
        return "no"
    return ", ".join(spec.flex_start_zones or ()) or ("yes" if spec.flex_start else "unknown")
