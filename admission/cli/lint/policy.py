"""`--policy FILE`: what an admin has added to the catalogue, capped or turned off."""

from pathlib import Path

from admission.api.names import GROUP
from admission.api.policy import PolicySpec
from admission.cli.lint.files import UnreadableError
from admission.cli.lint.manifests import read_manifests
from admission.errors import UserError


def read_policy(path: Path | None) -> PolicySpec:
    if path is None:
        return PolicySpec()
    try:
        policies = [manifest for manifest in read_manifests(path) if manifest.is_a(GROUP, "CapacityPolicy")]
        if len(policies) != 1:
            raise UserError(
                f"{path} has {len(policies)} CapacityPolicy objects. Give --policy a file with one."
            )
        return PolicySpec.read(policies[0].get("spec") or {})
    except UnreadableError as error:
        raise UserError(f"{path}{f':{error.line}' if error.line else ''}: {error}") from error
    except ValueError as error:
        raise UserError(f"{path}: the CapacityPolicy's spec is invalid: {error}. Correct it.") from error
