"""The one error that the command line shows as a line instead of a traceback."""


class CliError(Exception):
    pass
