"""The `flexkeeper` command.

A command's module is imported only when that command is named, so that `--version`, `--help` and shell
completion answer quickly.
"""

import io
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from admission.api.text import plain
from admission.cli.wording import reword
from admission.errors import UserError

# Name: the module, which has a function or a Typer of that name, and the line that `--help` lists.
COMMANDS = {
    "run": ("admission.cli.run", "Run the controller."),
    "demo": ("admission.cli.demo.command", "Watch flexkeeper at work on a local cluster."),
    "sandbox": ("admission.cli.sandbox.command", "Start a local cluster, or stage trouble in it."),
    "status": ("admission.cli.status.command", "Show the slots, the line and the running jobs."),
    "explain": ("admission.cli.explain.command", "Say what a job waits for, and what to do."),
    "retry": ("admission.cli.retry.command", "Give a rejected or backing-off job a fresh try."),
    "renew": ("admission.cli.renew.command", "Move a running job to fresh nodes now."),
    "replace": ("admission.cli.replace.command", "Replace one node of a running job."),
    "usage": ("admission.cli.usage.command", "Total hours and spending, or tell a job's story."),
    "waits": ("admission.cli.waits.command", "Show or export recent waits in Google's queue."),
    "doctor": ("admission.cli.doctor.command", "Check the cluster's setup."),
    "verify": ("admission.cli.verify.command", "Test what we assume of GKE, with tiny jobs."),
    "shutdown": ("admission.cli.shutdown.command", "Stop the controller and release idle capacity."),
    "lint": ("admission.cli.lint.command", "Find jobs that would fail, or preview a policy."),
    "replay": ("admission.cli.replay.command", "Measure a long job's goodput, without a cluster."),
    "tpu": ("admission.cli.tpu.command", "Look up TPU slices, and write JobSets for them."),
}

_SANDBOX_MODULES = ("rattler", "trustme", "cryptography")


def load_command(name: str) -> Any:
    target = getattr(import_module(COMMANDS[name][0]), name)
    if isinstance(target, typer.Typer):
        command: Any = typer.main.get_group(target)
    else:
        single = typer.Typer(add_completion=False, rich_markup_mode=None)
        single.command()(target)
        command = typer.main.get_command(single)
    command.name = name
    reword(command)
    return command


class _LazyGroup(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        for name, (_, summary) in COMMANDS.items():
            self.add_command(TyperCommand(name, help=summary))
        reword(self)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if ctx.resilient_parsing:
            _skip_validation(self, ctx)
        return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] in COMMANDS:
            self.add_command(load_command(args[0]))
        if ctx.resilient_parsing:
            _skip_validation(self, ctx)
        return super().resolve_command(ctx, args)


def _skip_validation(command: Any, ctx: Any) -> None:
    """Completion uses no option's value, and Typer imports pydantic to validate one, which triples the time."""
    for parameter in command.get_params(ctx):
        parameter.process_value = lambda _context, value: value
    for child in getattr(command, "commands", {}).values():
        _skip_validation(child, ctx)


app = typer.Typer(
    cls=_LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"]},
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"flexkeeper {version('flexkeeper')}")
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """A Kueue admission check for GKE flex-start capacity.

    Every command exits with 0 on success, with 1 if it fails or finds a fault, and with 2 if an argument, an
    option or an input file is wrong.
    """


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Other people's text may not fit the locale.
    try:
        app()
    except UserError as error:
        # Further lines are ours, such as the tail of a log.
        print("flexkeeper: " + "\n".join(map(plain, str(error).splitlines())), file=sys.stderr)
        sys.exit(error.exit_code)
    except ModuleNotFoundError as error:
        if error.name not in _SANDBOX_MODULES:
            raise
        sys.exit(
            "flexkeeper: this command needs the sandbox extra. Install flexkeeper again with [sandbox] after its "
            "name or path, as in: pip install '.[sandbox]'"
        )
