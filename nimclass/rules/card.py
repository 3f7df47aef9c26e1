"""The game card: rules, a usual start and a name."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from nimclass.i18n import gettext as _
from nimclass.i18n import translated
from nimclass.rules.errors import CardError
from nimclass.rules.fields import plain_text, quoted, whole_number
from nimclass.rules.parsing import parse_rules, unknown_keys
from nimclass.rules.position import Heaps, Position
from nimclass.rules.ruleset import MAX_STONES_TO_SOLVE, Rules

MAX_HEAPS = 20
MAX_NAME_LENGTH = 100
_OWN_KEYS = ("heaps", "slug", "name", "names")


@dataclass(frozen=True)
class Card:
    rules: Rules
    heaps: Heaps  # in the order in which they are laid out
    slug: str = ""
    name: str = ""
    names: tuple[tuple[str, str], ...] = ()  # (language, name), where it differs from `name`
    ignored_keys: tuple[str, ...] = field(default=(), compare=False)

    @classmethod
    def from_json(cls, data: Any) -> "Card":
        """Read a decoded card. Its start may be too large to play: see `check_start`."""
        if not isinstance(data, dict):
            raise CardError(_("A game card is a JSON object with “heaps” and “moves”."))
        rules = parse_rules(data)
        names = data.get("names")
        return cls(
            rules=rules,
            heaps=_start(rules, data.get("heaps"), MAX_STONES_TO_SOLVE),
            slug=_label(data.get("slug"), "slug"),
            name=_label(data.get("name"), "name"),
            names=tuple(
                (code, _label(name, "names"))
                for code, name in (names.items() if isinstance(names, dict) else ())
            ),
            ignored_keys=tuple(dict.fromkeys(unknown_keys(data, _OWN_KEYS))),
        )

    def to_json(self) -> dict[str, Any]:
        labels = {"slug": self.slug, "name": self.name, "names": dict(self.names)}
        return {
            **{key: label for key, label in labels.items() if label},
            "heaps": list(self.heaps),
            **self.rules.to_json(),
        }

    @property
    def start(self) -> Position:
        return self.rules.position(self.heaps)

    @property
    def label(self) -> str:
        """What files and results call the game, in every language."""
        return self.slug or self.name

    @property
    def title(self) -> str:
        """The name in the current language."""
        return translated(dict(self.names), self.name) or self.slug or _("Unnamed game")

    @property
    def warnings(self) -> list[str]:
        """A sentence for each key of the card's JSON that was ignored."""
        message = _("%(game)s: the key %(key)s is not known in this place, and was ignored.")
        return [message % {"game": self.title, "key": quoted(key)} for key in self.ignored_keys]

    def starting_from(self, heaps: Sequence[int]) -> "Card":
        return replace(self, heaps=_start(self.rules, heaps, MAX_STONES_TO_SOLVE))


def check_start(rules: Rules, heaps: Sequence[int]) -> Heaps:
    """The start as the rules lay it out. Raises CardError unless people can play from it."""
    start = _start(rules, heaps, rules.most_stones)
    if rules.is_over(position := rules.position(start)):
        raise CardError(
            _("There is no legal move from %(start)s, so the game cannot start there.")
            % {"start": position}
        )
    return start


def _start(rules: Rules, heaps: Any, most_stones: int) -> Heaps:
    if not isinstance(heaps, list | tuple) or not 1 <= len(heaps) <= MAX_HEAPS:
        raise CardError(_("A starting position needs 1 to %(most)d heaps.") % {"most": MAX_HEAPS})
    for heap in heaps:
        if type(heap) is int and heap > most_stones:
            raise CardError(
                _("A heap of %(heap)s is too large: the limit is %(most)d.")
                % {"heap": quoted(heap), "most": most_stones}
            )
    start = tuple(whole_number(heap, "heaps", 0, most_stones) for heap in heaps)
    rules.check_heaps(start)
    return rules.laid_out(start)


def _label(value: Any, key: str) -> str:
    return plain_text(value, key, MAX_NAME_LENGTH)
