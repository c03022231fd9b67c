"""Bearer tokens for Google's APIs, from a file or from application default credentials.

Nothing is looked up before the first call: most installations never use Compute Engine, and the search
for default credentials ends in a probe of the metadata server.
"""

import asyncio
import re
from pathlib import Path
from typing import Any, Protocol

from admission.gcp.errors import ComputeError, NoCredentialsError

_SCOPES = ["https://www.googleapis.com/auth/cloud-platform"]
_LOOKUP_SECONDS = 60
_TOKEN = re.compile(rb"[!-~]+")


class Credentials(Protocol):
    async def headers(self) -> dict[str, str]: ...

    def expire(self) -> None:
        """The server refused the token: fetch another before the next call."""


class TokenFile:
    def __init__(self, path: Path) -> None:
        self._path = path

    async def headers(self) -> dict[str, str]:
        remedy = "Put one OAuth access token in it."
        try:
            token = (await asyncio.to_thread(self._path.read_bytes)).strip()
        except OSError as error:
            cause = f"cannot read the token file {self._path}: {error.strerror}"
            raise NoCredentialsError(f"{cause}. {remedy}") from error
        if not _TOKEN.fullmatch(token):
            raise NoCredentialsError(f"the token file {self._path} does not hold a token. {remedy}")
        return {"Authorization": f"Bearer {token.decode()}"}

    def expire(self) -> None:
        """The file is read for every call anyway."""


class ApplicationDefault:
    def __init__(self) -> None:
        self._found: Any = None
        self._refused = False
        self._fetching = asyncio.Lock()

    async def headers(self) -> dict[str, str]:
        async with self._fetching:
            if self._found is None or self._refused or not self._found.valid:
                try:
                    async with asyncio.timeout(_LOOKUP_SECONDS):
                        self._found = await asyncio.to_thread(_refreshed, self._found)
                except TimeoutError as error:
                    raise _no_token("timed out") from error
                self._refused = False
        headers: dict[str, str] = {}
        self._found.apply(headers)
        return headers

    def expire(self) -> None:
        self._refused = True


def _refreshed(credentials: Any) -> Any:
    """Blocks: google-auth is synchronous, and slow to import."""
    try:
        import google.auth
        from google.auth.exceptions import GoogleAuthError
        from google.auth.transport.requests import Request
    except ImportError as error:
        raise NoCredentialsError(
            "calling Google's APIs needs google-auth. Install it with: pip install '.[gcp]'"
        ) from error
    if credentials is None:
        try:
            credentials, _ = google.auth.default(scopes=_SCOPES)
        except (GoogleAuthError, OSError, ValueError) as error:
            raise NoCredentialsError(
                "found no Google credentials. In a pod, give its ServiceAccount a Workload Identity. Elsewhere, "
                f"sign in with gcloud, or set GOOGLE_APPLICATION_CREDENTIALS. ({error})",
            ) from error
    try:
        credentials.refresh(Request())
    except (GoogleAuthError, OSError, ValueError) as error:
        raise _no_token(str(error)) from error
    return credentials


def _no_token(cause: str) -> ComputeError:
    return ComputeError(
        0, f"cannot get a Google access token. Check the Workload Identity, key or sign-in. ({cause})"
    )
