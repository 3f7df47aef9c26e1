from nimclass.errors import NimclassError


class RefusedError(NimclassError):
    """The classroom's state does not allow what was asked."""
