"""`flexkeeper sandbox`: a throwaway cluster for trying one's own manifests."""

import shlex
import sysconfig
from pathlib import Path
from typing import Annotated

import typer

from admission.cli.sandbox.trouble import VERBS
from admission.errors import InputError

sandbox = typer.Typer(add_completion=False, rich_markup_mode=None)
for verb in VERBS:
    sandbox.command()(verb)


@sandbox.callback(invoke_without_command=True)
def start(
    invocation: typer.Context,
    crds: Annotated[
        Path | None,
        typer.Option(
            envvar="FLEXKEEPER_CRDS",
            help="A folder of Kueue's, JobSet's and GKE's CRDs. Without it, permissive ones are used.",
        ),
    ] = None,
    kubeconfig: Annotated[
        Path | None, typer.Option(help="Attach to this test cluster instead of starting one.")
    ] = None,
    stand_ins: Annotated[
        bool, typer.Option("--stand-ins", help="Use the stand-ins even if kueue and jobset are on PATH.")
    ] = False,
    multikueue: Annotated[
        bool, typer.Option("--multikueue", help="Start a manager and two workers. It needs kueue on PATH.")
    ] = False,
    speed: Annotated[float, typer.Option(min=0.001, help="Simulated GKE seconds per real second.")] = 60.0,
    install: Annotated[
        bool,
        typer.Option(help="Install flexkeeper and the example queue. Turn off to follow the install guide."),
    ] = True,
    controller: Annotated[bool, typer.Option(help="Run flexkeeper itself.")] = True,
    queue: Annotated[bool, typer.Option(help="Apply the example queue.")] = True,
    simulate: Annotated[
        bool, typer.Option(help="Play GKE and any stand-ins. Turn off if another sandbox will attach.")
    ] = True,
    pod_webhook: Annotated[bool, typer.Option(help="Play GKE's pod webhook.")] = True,
    logs: Annotated[
        Path | None, typer.Option(file_okay=False, help="Keep the components' logs in this folder.")
    ] = None,
) -> None:
    """Start a local cluster with Kueue, flexkeeper and a simulated GKE, until Ctrl-C.

    The commands stage trouble in a sandbox that runs in another terminal.
    """
    if invocation.invoked_subcommand:
        _refuse_options(invocation)
        return
    # Imported late: these need the `sandbox` extra.
    from rich.console import Console

    from admission.cli.sandbox.serve import open_regions, open_sandbox
    from admission.sandbox.cluster import Sandbox, SandboxOptions
    from admission.sandbox.controller import manifests_directory
    from admission.sandbox.gke import GkeSettings
    from admission.sandbox.signals import run_until_signalled

    console = Console(highlight=False, markup=False, soft_wrap=True)
    options = SandboxOptions(
        crds=crds,
        kubeconfig=kubeconfig,
        stand_ins=stand_ins,
        gke=GkeSettings(speed=speed, pod_webhook=pod_webhook),
        simulate=simulate,
        manifests=install,
        logs=logs,
    )
    examples = manifests_directory() / "examples"
    last_step = ""

    def progress(step: str) -> None:
        nonlocal last_step
        if step != last_step:
            console.print(step, style="dim")
        last_step = step

    def announce(box: Sandbox, kubeconfig: Path, logs: Path, *notes: str, first: str) -> None:
        console.print("\nThe sandbox is ready.", style="bold green")
        played = box.description if simulate else "GKE and any stand-ins are left to whoever attaches."
        programs = f"{box.kubectl.parent}:{sysconfig.get_path('scripts')}"
        if not install:
            first = "export IMAGE=flexkeeper   # Then follow the install guide from its first step."
        console.print(
            "\n".join([str(played), *notes]) + "\n\n"
            "In another terminal:\n\n"
            f"  export KUBECONFIG={shlex.quote(str(kubeconfig))}\n"
            f'  export PATH="$PATH":{shlex.quote(programs)}\n'
            f"  {first}\n\n"
            f"Example jobs are in {examples}\n"
            "To stage a stock-out, a lost or sick node, or maintenance, see flexkeeper sandbox --help\n"
            f"Logs are in {logs}\n"
            "Press Ctrl-C to stop."
        )

    async def serve() -> None:
        async with open_sandbox(options, progress, controller=controller, queue=queue) as (box, keep_running):
            announce(
                box,
                box.kubeconfig,
                box.logs,
                first="kubectl get workloads,capacityclaims,provisioningrequests",
            )
            await keep_running()

    async def serve_regions() -> None:
        async with open_regions(options, progress, controller=controller, queue=queue) as (
            regions,
            keep_running,
        ):
            names = " and ".join(regions.workers)
            note = f"Submit jobs to the current context, which is the manager. The workers' contexts are {names}."
            announce(regions.manager, regions.kubeconfig, regions.logs, note, first="kubectl get workloads")
            await keep_running()

    run_until_signalled(serve_regions() if multikueue else serve())
    console.print("The sandbox has stopped.")


def _refuse_options(invocation: typer.Context) -> None:
    """Ignoring `--kubeconfig` before a verb would send the verb to another cluster."""
    for name in invocation.params:
        source = invocation.get_parameter_source(name)
        if source and source.name == "COMMANDLINE":
            raise InputError(
                f"options before {invocation.invoked_subcommand} are for starting a sandbox. "
                "Put the command's own options after it."
            )
