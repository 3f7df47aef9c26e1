"""The root of every error that is the input's fault."""


class NimclassError(Exception):
    """Bad input or a refusal. Its text is a translated message, fit to show to a user."""
