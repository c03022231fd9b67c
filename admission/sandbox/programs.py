"""Installs Kubernetes and etcd, and the programs that only tests want, from conda-forge into the user's cache.

An installation counts only once its marker file exists, and only the holder of a file lock may write
to it, so concurrent and interrupted installations are both harmless.
"""

import asyncio
import contextlib
import fcntl
import os
import platform
import shutil
import sys
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from pathlib import Path

import rattler
from rattler import exceptions

from admission.sandbox.errors import SandboxError

Progress = Callable[[str], None]

KUBERNETES_VERSION = "1.34.3"
ETCD_VERSION = "3.4.16"
PROMETHEUS_VERSION = "2.34.0"
HELM_VERSION = "4.2.0"
ACTIONLINT_VERSION = "1.7.12"
CACHE_VARIABLE = "FLEXKEEPER_CACHE_DIR"

_CHANNEL = "conda-forge"
_MARKER = ".complete"
_MEGABYTE = 1_000_000


@dataclass(frozen=True)
class Bundle:
    """Packages that are installed together."""

    name: str
    versions: str
    folder: str
    packages: tuple[str, ...]
    programs: tuple[str, ...]


KUBERNETES = Bundle(
    "Kubernetes",
    f"{KUBERNETES_VERSION} with etcd {ETCD_VERSION}",
    f"kubernetes-{KUBERNETES_VERSION}-etcd-{ETCD_VERSION}",
    (
        f"kubernetes-server=={KUBERNETES_VERSION}",
        f"kubernetes-client=={KUBERNETES_VERSION}",
        f"etcd=={ETCD_VERSION}",
    ),
    ("etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubectl"),
)
PROMETHEUS = Bundle(
    "Prometheus",
    PROMETHEUS_VERSION,
    f"prometheus-{PROMETHEUS_VERSION}",
    (f"prometheus=={PROMETHEUS_VERSION}",),
    ("prometheus",),
)
HELM = Bundle("Helm", HELM_VERSION, f"helm-{HELM_VERSION}", (f"kubernetes-helm=={HELM_VERSION}",), ("helm",))
ACTIONLINT = Bundle(
    "actionlint",
    ACTIONLINT_VERSION,
    f"actionlint-{ACTIONLINT_VERSION}",
    (f"actionlint=={ACTIONLINT_VERSION}",),
    ("actionlint",),
)
_BY_FOLDER = {bundle.folder: bundle for bundle in (KUBERNETES, PROMETHEUS, HELM, ACTIONLINT)}


@dataclass(frozen=True)
class Programs:
    """One installation, finished or not."""

    prefix: Path
    bundle: Bundle = KUBERNETES

    def path(self, name: str) -> Path:
        return self.prefix / "bin" / name

    @property
    def complete(self) -> bool:
        return (self.prefix / _MARKER).exists() and all(
            self.path(name).exists() for name in self.bundle.programs
        )


def cache_directory() -> Path:
    if chosen := os.environ.get(CACHE_VARIABLE):
        return Path(chosen).absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "flexkeeper"


async def ensure_programs(progress: Progress, bundle: Bundle = KUBERNETES) -> Programs:
    """Returns the cached programs, installing them first if need be."""
    cache = cache_directory()
    programs = Programs(cache / bundle.folder, bundle)
    if programs.complete:
        return programs
    try:
        cache.mkdir(parents=True, exist_ok=True)
        async with _locked(cache / "install.lock", progress):
            if not programs.complete:
                shutil.rmtree(programs.prefix, ignore_errors=True)
                downloads = cache / "downloads"
                await _install(programs.prefix, downloads, progress)
                (programs.prefix / _MARKER).touch()
                shutil.rmtree(downloads, ignore_errors=True)
    except OSError as error:
        raise SandboxError(
            f"Cannot install {bundle.name} in {cache}: {error.strerror}. Set {CACHE_VARIABLE} to another folder."
        ) from error
    return programs


@contextlib.asynccontextmanager
async def _locked(path: Path, progress: Progress) -> AsyncIterator[None]:
    with path.open("w") as lock:
        # Polled, because a thread blocked in flock() would outlast Ctrl-C.
        while True:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                progress("Waiting for another sandbox to finish installing")
                await asyncio.sleep(0.2)
        yield


async def _install(prefix: Path, downloads: Path, progress: Progress) -> None:
    bundle = _BY_FOLDER[prefix.name]
    progress(f"Looking up {bundle.name} {bundle.versions} on {_CHANNEL}")
    try:
        records = await rattler.solve(
            [_CHANNEL],
            bundle.packages,
            gateway=rattler.Gateway(cache_dir=downloads / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        total_bytes = sum(record.size or 0 for record in records)
        reporter = _DownloadReporter(bundle.name, total_bytes, progress)  # type: ignore[abstract]  # The rest are no-ops.
        await rattler.install(
            records,
            prefix,
            cache_dir=downloads / "packages",
            show_progress=False,
            reporter=reporter,
        )
    except exceptions.SolverError as error:
        raise SandboxError(
            f"{_CHANNEL} has no {bundle.name} {bundle.versions} for "
            f"{sys.platform} on {platform.machine()}. Run the sandbox on x86-64 Linux, in a VM if need be."
        ) from error
    except (exceptions.GatewayError, exceptions.FetchRepoDataError, exceptions.InstallerError) as error:
        cause = str(error).partition("\n")[0]
        raise SandboxError(
            f"Cannot download {bundle.name} from {_CHANNEL} ({cause}). "
            "Check the network, HTTPS_PROXY and free disk space, then try again."
        ) from error


class _DownloadReporter(rattler.InstallerReporter):
    """Turns rattler's callbacks, which arrive on its own threads, into one line per tenth of the total."""

    def __init__(self, name: str, total_bytes: int, progress: Progress) -> None:
        self._name = name
        self._loop = asyncio.get_running_loop()
        self._progress = progress
        self._total = max(total_bytes, 1)
        self._received: dict[int, int] = {}
        self._tenths = -1

    def on_populate_cache_start(self, operation: int, package_name: str) -> int:
        return operation

    def on_download_start(self, cache_entry: int) -> int:
        return cache_entry

    def on_download_progress(self, download_idx: int, progress: int, total: int | None) -> None:
        with contextlib.suppress(RuntimeError):  # The loop is closed after Ctrl-C.
            self._loop.call_soon_threadsafe(self._record, download_idx, progress)

    def _record(self, download: int, size: int) -> None:
        self._received[download] = size
        received = sum(self._received.values())
        if (tenths := 10 * received // self._total) > self._tenths:
            self._tenths = tenths
            self._progress(
                f"Downloading {self._name}: {received // _MEGABYTE} of {self._total // _MEGABYTE} MB"
            )
