"""Whom the names in texts from home mean. Each family has its own “Anna” and its own “Dad”."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from experiments.classes.selectors import ClassNames
from experiments.models import Pupil, SchoolClass
from experiments.models.classes import name_digest
from nimclass.records.home_texts import HomeText
from nimclass.records.names import MAX_NAME_LENGTH, may_be_same, name_key

MOST_ASKED = 200
SENDER = "sender"  # in place of a pupil's id
_SELF = ("я", "i", "me")
_FAMILY = re.compile(
    "папа|мама|брат|сестра|бабушка|дед(ушка)?|друг|подруга"
    "|dad(dy)?|m[uo]m(my)?|brother|sister|grand(ma|pa|dad|ad)|friend"
)


class Stranger(NamedTuple):
    """A name that is not that of just one pupil, in one sender's texts."""

    name: str
    sender: str  # empty for the sender's own name
    device: int  # which of several that send under that name, from 1; otherwise 0
    choice: str  # a pupil's id, SENDER, or "" for a new pupil
    pupil: Pupil | None


class TypedNames:
    def __init__(
        self, school_class: SchoolClass, texts: list[HomeText], choices: Mapping[str, str]
    ) -> None:
        """`choices` are the teacher's, by the keys of `strangers`."""
        self._known, self._choices = ClassNames(school_class), choices
        self.pupils = self._known.pupils
        self._by_id = {str(pupil.pk): pupil for pupil in self.pupils}
        self._once_called = {key: str(p.pk) for p in self.pupils for key in p.former_names}
        self._devices: dict[str, list[str]] = defaultdict(list)
        for sender, device in dict.fromkeys((name_key(t.sender), t.device) for t in texts):
            self._devices[sender].append(device)
        self._spellings: dict[str, str] = {}
        self._matching = cache(self._known.matching)
        self.strangers: dict[str, Stranger] = {}  # by a digest, which `former_names` can keep

    def called(self, text: HomeText, name: str) -> str:
        """The name to store for one that was typed in this text."""
        is_own, devices = (
            name_key(name) == name_key(text.sender),
            self._devices[name_key(text.sender)],
        )
        # Two pupils may well be called Sasha.
        in_doubt = len(devices) > 1 or len(self._matching(text.sender)) > 1
        key = name_digest(
            " / ".join([name, *[text.sender] * (not is_own), *[text.device] * in_doubt])
        )
        if not is_own and _FAMILY.fullmatch(name_key(name)):
            name = f"{name} · {self.called(text, text.sender)}"[:MAX_NAME_LENGTH]
        if len(found := self._matching(name)) == 1 and not (is_own and in_doubt):
            return str(found[0])
        if key not in self.strangers and len(self.strangers) < MOST_ASKED:
            sender = "" if is_own else text.sender
            choice = self._choices.get(key, self._likely(key, name, sender))
            device = (devices.index(text.device) + 1) * (len(devices) > 1)
            self.strangers[key] = Stranger(name, sender, device, choice, self._by_id.get(choice))
        stranger = self.strangers.get(key)
        if stranger and stranger.sender and stranger.choice == SENDER:
            return self.called(text, text.sender)
        return str(
            (stranger and stranger.pupil) or self._spellings.setdefault(name_key(name), name)
        )

    def _likely(self, key: str, name: str, sender: str) -> str:
        if key in self._once_called or " · " in name:
            return self._once_called.get(key, "")
        if sender and (name_key(name) in _SELF or may_be_same(name, sender)):
            return SENDER
        if pupil := self._known.find(name):
            return str(pupil.pk)
        alike = [str(each.pk) for each in self._known.alike(name) if " · " not in each.name]
        return self._once_called.get(name_digest(name), alike[0] if len(alike) == 1 else "")
