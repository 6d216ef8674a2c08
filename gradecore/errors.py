"""Failures that a teacher can act on. Their messages are shown as they are, with no traceback."""


class GradecoreError(Exception):
    """Something could not be done. The message names the cause and the remedy."""


class InputError(GradecoreError):
    """A file, option or edit cannot be used."""


class TooLittleData(GradecoreError):
    """The records are sound, but too few for this analysis. The message says what is missing."""


class WorkspaceError(GradecoreError):
    """The saved workspace cannot be read or written."""
