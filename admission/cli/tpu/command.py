"""`flexkeeper tpu`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from admission.api.names import MAX_RUN_SECONDS, MIN_RUN_SECONDS
from admission.cli.options import Format, Output
from admission.errors import InputError

if TYPE_CHECKING:
    from admission.accelerators.catalogue import Catalogue

tpu = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Look up TPU slices, and write JobSets for them."
)

_Policy = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A CapacityPolicy whose tpuGenerations to add.")
]
_TYPE_HELP = "A type such as v5p-1024, or a generation such as v6e."


@tpu.command()
def show(
    name: Annotated[
        str | None, typer.Argument(metavar="TYPE", help=f"{_TYPE_HELP} Default: list them all.")
    ] = None,
    topology: Annotated[str | None, typer.Argument(help="Such as 4x4, after a generation.")] = None,
    policy: _Policy = None,
    output: Output = Format.TEXT,
) -> None:
    """Show a slice's shapes, hosts and totals."""
    # Imported here, so that --help and the other commands start quickly.
    from admission.cli.terminal import open_console, show_data
    from admission.cli.tpu import describe
    from admission.cli.tpu.lookup import look_up

    catalogue, as_data = _catalogue(policy), output is not Format.TEXT
    if name is None:
        if as_data:
            reports = list(map(describe.generation_report, catalogue.generations))
            return show_data(describe.CatalogueReport(generations=reports), output)
        return describe.show_catalogue(catalogue.generations, open_console())
    generation, shapes = look_up(catalogue, name, topology)
    if as_data:
        report = describe.slice_report(shapes) if shapes else describe.generation_report(generation)
        return show_data(report, output)
    if shapes:
        return describe.show_slice(describe.slice_report(shapes), open_console())
    return describe.show_generation(generation, open_console())


@tpu.command()
def jobset(
    slice_type: Annotated[str, typer.Argument(metavar="TYPE", help=_TYPE_HELP)],
    queue: Annotated[str, typer.Option(help="The LocalQueue to submit it to.")],
    image: Annotated[str, typer.Option(help="The container image.")],
    topology: Annotated[str | None, typer.Argument(help="Default: the type's most compact one.")] = None,
    slices: Annotated[int, typer.Option(min=1, max=10_000, help="Slices that train together.")] = 1,
    name: Annotated[str | None, typer.Option(help="The JobSet's name. Default: the type.")] = None,
    namespace: Annotated[
        str | None, typer.Option("--namespace", "-n", help="Default: left to kubectl.")
    ] = None,
    command: Annotated[str | None, typer.Option(help="A shell command. Default: the image's own.")] = None,
    run_seconds: Annotated[
        int | None,
        typer.Option(
            min=MIN_RUN_SECONDS, max=MAX_RUN_SECONDS, help="How long to ask for. Default: the policy's."
        ),
    ] = None,
    renew: Annotated[
        bool,
        typer.Option(
            "--renew", help="Replace its slices when they end or fail. It must resume from a checkpoint."
        ),
    ] = False,
    policy: _Policy = None,
) -> None:
    """Print a JobSet for one slice or several, ready for kubectl apply."""
    from admission.api.settings import RUN_DURATION_KEY
    from admission.cli.tpu import jobset as manifest
    from admission.cli.tpu.lookup import look_up
    from admission.cli.tpu.shell import with_exec
    from admission.cli.yaml_text import as_yaml

    generation, shapes = look_up(_catalogue(policy), slice_type, topology)
    if not shapes:
        raise InputError(
            f"Give a topology after {generation.name}, or a type with its number of cores, such as v6e-16."
        )
    shape = manifest.choose_shape(shapes, slices)
    script = command and with_exec(command)
    body = manifest.jobset(
        shape,
        slices,
        name=name,
        namespace=namespace,
        queue=queue,
        image=image,
        command=["sh", "-c", script or command] if command else [],
        annotations={RUN_DURATION_KEY: str(run_seconds)} if run_seconds else {},
        renew=renew,
    )
    if command and not script:
        typer.echo(
            "The shell will not pass SIGTERM on, so the program cannot save when it is stopped. "
            "End --command with a plain command, such as: exec python train.py",
            err=True,
        )
    if generation.spec.flex_start is False:
        typer.echo(
            f"Flex-start does not sell TPU {generation.name}: use a queue with other capacity.", err=True
        )
    typer.echo(as_yaml(body), nl=False)


def _catalogue(policy: Path | None) -> "Catalogue":
    from admission.accelerators.catalogue import Catalogue
    from admission.cli.common.manifests.policy import read_policy

    return Catalogue.extended(read_policy(policy).tpu_generations)
