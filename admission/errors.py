"""The errors that reach people as a line of text instead of a traceback."""


class UserError(Exception):
    """Something the person running flexkeeper can put right. The message names cause and remedy."""

    exit_code = 1


class InputError(UserError):
    """An argument, an option or an input file is wrong, whatever the cluster holds."""

    exit_code = 2
