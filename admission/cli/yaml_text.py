"""YAML that kubectl and yq read back as the same values."""

import re

import yaml

from admission.api.base import Json


def as_yaml(*documents: Json) -> str:
    """In ASCII, with control codes escaped, and with no value folded over lines."""
    return yaml.dump_all(documents, Dumper=_Dumper, sort_keys=False, width=2**30)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_data(self, data: object) -> yaml.Node:
        # kubectl reads these as a boolean or a number, though PyYAML does not.
        if isinstance(data, str) and re.fullmatch(r"[yYnN]|[-+.]?[0-9][-+0-9.eEo]*", data):
            return self.represent_scalar("tag:yaml.org,2002:str", data, style="'")
        return super().represent_data(data)
