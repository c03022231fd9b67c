"""Puts `exec` in a shell command, since `sh -c` does not pass SIGTERM on to its program."""

import re

# Text in which no character separates commands.
_QUOTED = re.compile(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*"|\$\([^()]*\)|\$\{[^{}]*\}|`[^`]*`|[<>]&""", re.S)
_LAST_COMMAND = re.compile(
    r"(?:.*(?:&&|[;&\n]))?\s*(?:[A-Za-z_]\w*=[^\s;&|]*[ \t]+)*(?P<program>[^\s;&|]+)[^;&|\n]*", re.S
)
_BUILT_IN = frozenset(
    {
        "done",
        "fi",
        "esac",
        "}",
        "!",
        ".",
        ":",
        "source",
        "cd",
        "eval",
        "exit",
        "export",
        "set",
        "time",
        "trap",
        "wait",
    }
)


def with_exec(command: str) -> str | None:
    """Returns the command with its last program in the shell's place, or None if that could change what it does."""
    masked = _QUOTED.sub(lambda quoted: "%" * len(quoted[0]), command).rstrip("; \t\n")
    last = None if re.search(r"""[()#'"`]|<<|\|\|""", masked) else _LAST_COMMAND.fullmatch(masked)
    if last is None or last["program"] in _BUILT_IN or "=" in last["program"]:
        return None
    at = last.start("program")
    return command if last["program"] == "exec" else f"{command[:at]}exec {command[at:]}"
