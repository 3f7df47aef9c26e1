from nimclass.errors import NimclassError


class CardError(NimclassError):
    """A game card or a start is malformed, or past a limit."""


class IllegalMoveError(NimclassError):
    """No single move leads from one position to the other."""


class RollError(IllegalMoveError):
    """A move's roll is missing, or is no face of the die."""
