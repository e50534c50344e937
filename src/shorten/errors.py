"""The one exception that users are meant to see."""


class ShortenError(Exception):
    """A fault in the input, the model or the set-up. The message names the cause."""
