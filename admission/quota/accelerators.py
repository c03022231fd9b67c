"""The name under which a request counts against the caps on accelerators.

A job that selects a pool or a compute class names no type, only a resource. What GKE reports for one such
request is taken to hold for the namespace's other requests with the same selectors.
"""

import hashlib
from collections import OrderedDict

import orjson

from admission.api.capacity import Need

_MOST_REMEMBERED = 4096


def digest_of_selectors(*selectors: object) -> str:
    return hashlib.sha256(orjson.dumps(selectors, option=orjson.OPT_SORT_KEYS)).hexdigest()[:12]


def name_of(need: Need) -> str:
    return f"{need.accelerator}@{need.selectors}" if need.selectors else need.accelerator


def without_selectors(name: str) -> str:
    return name.partition("@")[0]


def awaits_report(name: str) -> bool:
    return "@" in name


def is_resource(name: str) -> bool:
    """A type is the value of a label, which has no slash."""
    return "/" in name


class ReportedTypes:
    def __init__(self) -> None:
        self._types: OrderedDict[str, str] = OrderedDict()

    def learn(self, namespace: str, name: str, reported: str) -> None:
        if awaits_report(name):
            self._types[key := f"{name}@{namespace}"] = reported or without_selectors(name)
            self._types.move_to_end(key)
            if len(self._types) > _MOST_REMEMBERED:
                self._types.popitem(last=False)

    def resolve(self, namespace: str, name: str) -> str:
        return self._types.get(key := f"{name}@{namespace}", key) if awaits_report(name) else name
