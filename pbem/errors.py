"""The base of every error that is a user's to mend."""


class PbemError(Exception):
    """A mistake with a clear cause. It is shown as its message, never as a traceback."""
