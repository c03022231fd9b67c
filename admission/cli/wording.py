"""Help, and errors about an option's value, in plain words. Typer's show Python's types and pydantic's messages."""

import inspect
import shutil
import textwrap
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import typer

from admission.api.text import quoted

_MAX_WIDTH = 100
_MAX_FIRST_COLUMN = 24
_UNBOUNDED = 2**31 - 1


def reword(command: Any) -> None:
    """Applies to its subcommands too."""
    command.get_help = partial(_help, command)
    for parameter in command.params:
        parameter.process_value = partial(_checked, parameter, parameter.process_value)
        if parameter.param_type_name == "argument":
            parameter.metavar = parameter.metavar or parameter.name.upper()
            parameter.get_usage_pieces = partial(_usage, parameter)
    for child in getattr(command, "commands", {}).values():
        reword(child)


def help_row(parameter: Any) -> tuple[str, str]:
    """How an argument or option is typed, and what it means."""
    sentences = [parameter.help]
    if bounds := _bounds(parameter):
        sentences.append(f"{bounds.capitalize()}.")
    if parameter.param_type_name == "argument":
        return parameter.metavar, " ".join(sentences)
    spelling = ", ".join([*sorted(parameter.opts, key=len), *parameter.secondary_opts])
    if not parameter.is_flag:
        spelling += f" {parameter.metavar or _placeholder(parameter)}"
    if parameter.required:
        sentences.append("Required.")
    elif default := _default(parameter):
        sentences.append(f"Default: {default}.")
    return spelling, " ".join(sentences)


def _usage(argument: Any, _context: Any) -> list[str]:
    return [argument.metavar if argument.required else f"[{argument.metavar}]"]


def _placeholder(option: Any) -> str:
    kind = option.type_descriptor
    if kind.choices:
        return "|".join(kind.choices)
    if kind.is_path:
        return "FILE" if kind.parameter_info.file_okay else "DIR"
    return "N" if kind.annotation in (int, float) else str(option.name).rpartition("_")[2].upper()


def _bounds(parameter: Any) -> str:
    least, most = parameter.min, parameter.max
    if least is None:
        return ""
    return f"at least {least}" if most in (None, _UNBOUNDED) else f"from {least} to {most}"


def _default(option: Any) -> str:
    variables = [option.envvar] if isinstance(option.envvar, str) else option.envvar or []
    value = option.show_default if isinstance(option.show_default, str) else option.default
    if option.is_flag:
        value = ("on" if value else "off") if option.secondary_opts else None
    values = [] if value is None else [f"{value:g}" if isinstance(value, float) else str(value)]
    return ", else ".join([*(f"${name}" for name in variables), *values])


def _checked(parameter: Any, process: Callable[[Any, Any], Any], context: Any, value: Any) -> Any:
    try:
        return process(context, value)
    except typer.BadParameter as error:
        kind = parameter.type_descriptor
        if kind.choices:
            wanted = f"one of {', '.join(kind.choices)}"
        elif kind.annotation in (int, float):
            number = "a whole number" if kind.annotation is int else "a number"
            wanted = f"{number} {_bounds(parameter).replace('at least', 'of at least')}".strip()
        else:
            raise
        if value is not None:
            error.message = f"{quoted(str(value))} is not {wanted}."
        raise


def _help(command: Any, context: Any) -> str:
    width = min(shutil.get_terminal_size().columns, _MAX_WIDTH) - 1
    usage = " ".join(["Usage:", context.command_path, *command.collect_usage_pieces(context)])
    parts = [usage, *(_fill(each, width, "  ") for each in inspect.cleandoc(command.help).split("\n\n"))]
    sections = {
        title: [help_row(each) for each in command.get_params(context) if each.param_type_name == kind]
        for title, kind in (("Arguments", "argument"), ("Options", "option"))
    }
    children = getattr(command, "commands", {})
    sections["Commands"] = [(name, child.get_short_help_str(200)) for name, child in children.items()]
    parts += [f"{title}:\n{_columns(rows, width)}" for title, rows in sections.items() if rows]
    return "\n\n".join(parts)


def _columns(rows: Sequence[tuple[str, str]], width: int) -> str:
    indent = " " * (min(max(len(first) for first, _ in rows), _MAX_FIRST_COLUMN) + 4)
    lines = []
    for first, second in rows:
        meaning = _fill(second, width, indent)
        fits = len(first) + 4 <= len(indent)
        lines.append(f"  {first}{meaning[len(first) + 2 :]}" if fits else f"  {first}\n{meaning}")
    return "\n".join(lines)


def _fill(text: str, width: int, indent: str) -> str:
    """Never breaks a word, so that options and names can be copied."""
    return textwrap.fill(
        text,
        width,
        initial_indent=indent,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
