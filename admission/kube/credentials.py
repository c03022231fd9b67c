"""Finding the cluster, and keeping the token fresh.

kubernetes-asyncio reads the kubeconfig, but runs an exec plugin or reads a token file only once.
"""

import asyncio
import os
import re
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

import yaml
from kubernetes_asyncio.client import Configuration
from kubernetes_asyncio.config import load_incluster_config, load_kube_config

from admission.errors import UserError

_REFRESH_SECONDS = 60
_PLUGIN_TIMEOUT_SECONDS = 30


class Credentials:
    def __init__(self, configuration: Configuration, reload: Callable[[], Awaitable[object]]) -> None:
        self.configuration = configuration
        self._reload = reload
        self._fresh_until = time.monotonic() + _REFRESH_SECONDS
        self._refreshing = asyncio.Lock()

    @classmethod
    async def load(cls, kubeconfig: Path | None, context: str | None = None) -> "Credentials":
        """Use the given file, else $KUBECONFIG, else the pod's ServiceAccount, else ~/.kube/config."""
        configuration = Configuration()
        files = str(kubeconfig) if kubeconfig else os.environ.get("KUBECONFIG", "")
        in_cluster = not files and in_a_pod()
        files = files or "~/.kube/config"

        async def reload() -> None:
            if in_cluster:
                load_incluster_config(configuration, try_refresh_token=False)
                return
            if not any(map(_is_file, files.split(os.pathsep))):
                raise FileNotFoundError("there is no such file")
            async with asyncio.timeout(_PLUGIN_TIMEOUT_SECONDS):
                await load_kube_config(files, context, configuration, persist_config=False)

        try:
            await reload()
        except Exception as error:  # The loader lets YAML, key, type and OS errors through as they are.
            if in_cluster:
                raise UserError(
                    f"cannot use the pod's ServiceAccount: {error} Mount its token, or pass --kubeconfig."
                ) from error
            raise UserError(
                f"cannot use the kubeconfig {files}: {_describe(error)}. Pass a good one with --kubeconfig."
            ) from error
        if not str(configuration.host).startswith(("https://", "http://")):
            raise UserError(f"the kubeconfig {files} names no server URL. Set one with kubectl config.")
        return cls(configuration, reload)

    async def headers(self) -> dict[str, str]:
        if time.monotonic() >= self._fresh_until:
            await self._refresh()
        token = self.configuration.api_key.get("BearerToken")
        return {"Authorization": token.strip()} if token else {}

    def expire(self) -> None:
        """The server refused the token: fetch another before the next call."""
        self._fresh_until = 0

    async def _refresh(self) -> None:
        async with self._refreshing:
            if time.monotonic() < self._fresh_until:
                return
            try:
                await self._reload()
            except Exception as error:
                raise ConnectionError(f"cannot refresh the credentials: {_describe(error)}") from error
            finally:
                # The old token may well still work; if not, the 401 brings us back here.
                self._fresh_until = time.monotonic() + _REFRESH_SECONDS


def in_a_pod() -> bool:
    return "KUBERNETES_SERVICE_HOST" in os.environ


def _is_file(name: str) -> bool:
    return Path(name).expanduser().is_file()


def _describe(error: Exception) -> str:
    if isinstance(error, AssertionError):
        return "its context names no cluster with a server URL"
    # A YAML error goes on to quote the offending line, which may hold a secret.
    if mark := getattr(error, "problem_mark", None):
        return f"it is not valid YAML (line {mark.line + 1})"
    if isinstance(error, TimeoutError):
        return "its credential plugin did not answer in time"
    if isinstance(error, TypeError | LookupError | AttributeError | ValueError | yaml.YAMLError):
        return "it is not laid out as a kubeconfig, or is not saved as UTF-8"
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    if missing := re.search(r"Expected object with name (.*) in .*/(\w+)s list", str(error)):
        return f"it has no {missing[2]} named {missing[1]}"
    if missing := re.search(r"Expected key (\S+)", str(error)):
        return f"it has no {missing[1]}"
    return (str(error).splitlines() or [type(error).__name__])[0].rstrip(".")
