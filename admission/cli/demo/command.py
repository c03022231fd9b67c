"""`flexkeeper demo`."""

from pathlib import Path
from typing import Annotated

import typer

from admission.cli.options import Format, Output


def demo(
    output: Output = Format.TEXT,
    pace: Annotated[
        float, typer.Option(min=0, max=2, help="Stretch the pauses that let you watch. 0 leaves them out.")
    ] = 1.0,
    stand_ins: Annotated[
        bool, typer.Option("--stand-ins", help="Use the stand-ins even if kueue and jobset are on PATH.")
    ] = False,
    logs: Annotated[
        Path | None, typer.Option(file_okay=False, help="Keep the components' logs in this folder.")
    ] = None,
    picture: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Save the busiest moment in this SVG file.")
    ] = None,
) -> None:
    """Play a full quota, a renewal and a lost node on a local cluster, and count what happened."""
    # Imported late: these need the `sandbox` extra.
    from admission.cli.demo.play import play
    from admission.cli.demo.view import DemoView, save_picture, show_outcome
    from admission.cli.terminal import open_console, show_data
    from admission.sandbox.cluster import SandboxOptions
    from admission.sandbox.demo import gke_settings
    from admission.sandbox.signals import run_until_signalled

    view = DemoView(open_console(stderr=output is not Format.TEXT))
    options = SandboxOptions(stand_ins=stand_ins, logs=logs, gke=gke_settings())
    outcome = run_until_signalled(play(options, view, pace))
    if outcome is None:
        view.step("Interrupted. The sandbox has stopped.")
        raise typer.Exit(130)
    if output is not Format.TEXT:
        show_data(outcome, output)
    else:
        show_outcome(view.console, outcome)
    if picture:
        save_picture(view, picture)
    raise typer.Exit(0 if outcome.ok else 1)
