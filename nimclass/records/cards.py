"""Game cards in files and cells."""

import json

from nimclass.rules import Card, CardError


def read_cards(data: bytes) -> list[Card]:
    """The cards of a JSON file that holds one card or a list of them."""
    try:
        found = json.loads(data)
    except ValueError as error:
        raise CardError(str(error)) from None
    return [Card.from_json(card) for card in (found if isinstance(found, list) else [found])]
