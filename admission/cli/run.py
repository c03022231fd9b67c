"""`flexkeeper run`."""

import logging
from enum import StrEnum
from typing import Annotated

import typer

from admission.api import names
from admission.cli.common.compute import ComputeEndpoint, ComputeTokenFile
from admission.cli.options import Context, Kubeconfig
from admission.controller.metrics_auth import MetricsAuth


class LogLevel(StrEnum):
    DEBUG = "debug"
    INFO = "info"
    WARNING = "warning"


def run(
    kubeconfig: Kubeconfig = None,
    context: Context = None,
    metrics_address: Annotated[
        str, typer.Option(metavar="HOST:PORT", help="Where to serve /metrics, /healthz and /readyz.")
    ] = "127.0.0.1:8080",
    metrics_auth: Annotated[
        MetricsAuth,
        typer.Option(help="Which readers of /metrics need a bearer token. Remote is all but localhost."),
    ] = MetricsAuth.REMOTE,
    leader_elect: Annotated[bool, typer.Option(help="Take turns with other replicas, by a Lease.")] = True,
    lease_namespace: Annotated[
        str, typer.Option(envvar="POD_NAMESPACE", help="The namespace of flexkeeper's Leases.")
    ] = names.DEFAULT_NAMESPACE,
    compute_endpoint: ComputeEndpoint = None,
    compute_token_file: ComputeTokenFile = None,
    compute_poll_seconds: Annotated[
        float, typer.Option(min=0.05, help="How often to look at a leased instance group.")
    ] = 10,
    log_level: Annotated[LogLevel, typer.Option(help="The least severe entries to log.")] = LogLevel.INFO,
) -> None:
    """Run the controller."""
    # Imported here, so that --help and the other commands start quickly.
    import uvloop

    from admission.controller.manager import Options, run_controller
    from admission.telemetry.logs import configure_logs

    host, port = parse_address(metrics_address)
    configure_logs(logging.getLevelNamesMapping()[log_level.upper()])
    compute = compute_endpoint, compute_token_file, compute_poll_seconds
    options = Options(kubeconfig, context, host, port, lease_namespace, leader_elect, *compute, metrics_auth)
    uvloop.run(run_controller(options))


def parse_address(address: str) -> tuple[str, int]:
    host, colon, port = address.rpartition(":")
    if not colon or not (port.isascii() and port.isdecimal()) or int(port) > 65535:
        raise typer.BadParameter("give HOST:PORT, such as 127.0.0.1:8080", param_hint="--metrics-address")
    return host.strip("[]"), int(port)
