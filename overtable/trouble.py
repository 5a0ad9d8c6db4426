"""The one error that the command line shows as a line instead of a traceback."""


class Trouble(Exception):
    pass
