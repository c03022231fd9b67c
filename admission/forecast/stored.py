"""The history as a ConfigMap holds it."""

import orjson
from pydantic import AwareDatetime

from admission.api.base import Json, Model
from admission.forecast.faults import FaultCount
from admission.forecast.history import Wait

CONFIG_MAP_NAME = "flexkeeper-waits"
_KEY = "history.json"


class StoredHistory(Model):
    saved_at: AwareDatetime
    """The waits that have no length were still going on then."""
    waits: list[Wait] = []
    faults: dict[str, FaultCount] | None = None

    @classmethod
    def from_config_map(cls, raw: Json) -> "StoredHistory":
        """Raises a ValueError if someone has spoilt it."""
        return cls.read(orjson.loads((raw.get("data") or {}).get(_KEY, "")))

    def to_config_map(self, namespace: str) -> Json:
        return {
            "metadata": {"name": CONFIG_MAP_NAME, "namespace": namespace},
            "data": {_KEY: self.model_dump_json(exclude_none=True)},
        }
