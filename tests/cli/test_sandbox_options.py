"""What the options of `flexkeeper sandbox` start. e2e/test_helm.py follows the install guide in that."""

from contextlib import asynccontextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest
from typer.testing import CliRunner

from admission.cli.main import app
from admission.cli.sandbox import serve


@pytest.mark.parametrize(
    ("options", "installs", "hint"), [([], True, "kubectl get"), (["--no-install"], False, "export IMAGE=")]
)
def test_no_install_leaves_flexkeeper_to_the_guide(monkeypatch, options, installs, hint):
    started, keep_running = [], AsyncMock()

    @asynccontextmanager
    async def open_sandbox(given, _progress, **parts):
        started.append((given.manifests, parts["controller"]))
        yield SimpleNamespace(description="", kubeconfig="k", kubectl=Path("bin/k"), logs="l"), keep_running

    monkeypatch.setattr(serve, "open_sandbox", open_sandbox)

    result = CliRunner().invoke(app, ["sandbox", *options])

    assert (result.exit_code, started, hint in result.output) == (0, [(installs, True)], True)
    keep_running.assert_awaited_once()
