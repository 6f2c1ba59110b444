"""The error that is the user's to mend."""


class InputError(ValueError):
    """A text, clue, file or model that cannot be used. The message is one line, and says why."""
