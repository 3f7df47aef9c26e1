from nimclass.errors import NimclassError


class TooLargeError(NimclassError):
    """An exact answer would take more work than the solver allows itself."""
