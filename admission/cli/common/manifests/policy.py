"""`--policy FILE`: what an admin has added to the catalogue, capped or turned off."""

from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from admission.api.base import describe
from admission.api.names import GROUP
from admission.api.policy import PolicySpec
from admission.cli.common.manifests.files import UnreadableError
from admission.cli.common.manifests.manifests import read_manifests
from admission.errors import InputError


def read_policy(path: Path | None, *, refuse_unknown_fields: bool = False) -> PolicySpec:
    if path is None:
        return PolicySpec()
    try:
        policies = [manifest for manifest in read_manifests(path) if manifest.is_a(GROUP, "CapacityPolicy")]
        if len(policies) != 1:
            raise InputError(
                f"{path} has {len(policies)} CapacityPolicy objects. Give --policy a file with one."
            )
        extra: Literal["forbid"] | None = "forbid" if refuse_unknown_fields else None
        return PolicySpec.model_validate(policies[0].get("spec") or {}, extra=extra)
    except UnreadableError as error:
        raise InputError(f"{path}{f':{error.line}' if error.line else ''}: {error}") from error
    except ValidationError as error:
        raise InputError(
            f"{path}: the CapacityPolicy's spec is invalid: {describe(error)}. Correct it."
        ) from error
