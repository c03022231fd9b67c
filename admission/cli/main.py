"""The `flexkeeper` command."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from admission.api.text import plain
from admission.cli.demo.command import demo
from admission.cli.doctor.command import doctor
from admission.cli.explain.command import explain
from admission.cli.lint.command import lint
from admission.cli.run import run
from admission.cli.sandbox import sandbox
from admission.cli.status.command import status
from admission.cli.tpu.command import tpu
from admission.errors import UserError

_SANDBOX_MODULES = ("rattler", "trustme", "cryptography")

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(run)
app.command()(demo)
app.command()(sandbox)
app.command()(status)
app.command()(explain)
app.command()(doctor)
app.command()(lint)
app.add_typer(tpu, name="tpu")


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"flexkeeper {version('flexkeeper')}")
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """A Kueue admission check for GKE flex-start capacity."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Other people's text may not fit the locale.
    try:
        app()
    except UserError as error:
        # Further lines are ours, such as the tail of a log.
        sys.exit("flexkeeper: " + "\n".join(map(plain, str(error).splitlines())))
    except ModuleNotFoundError as error:
        if error.name not in _SANDBOX_MODULES:
            raise
        sys.exit(
            "flexkeeper: this command needs the sandbox extra. Install again with it: pip install '.[sandbox]'"
        )
