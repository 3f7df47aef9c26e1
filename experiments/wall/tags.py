"""The wall's slides, for the wall itself and for the teacher's live page."""

from collections.abc import Sequence
from typing import Any

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext, ngettext

from experiments.lessons.selectors.agenda import quick_round_like
from experiments.lessons.selectors.classroom import Classroom
from experiments.lessons.selectors.explaining import positions_on_wall, walkthrough_of
from experiments.lessons.selectors.votes import Vote, votes_of
from experiments.models import Lesson, Match, Prediction, Round, Step
from experiments.models.classes import MAX_CLASS_SIZE
from experiments.paper.selectors.entries import rounds_for_pairs
from experiments.wall import explain
from experiments.wall.selectors import findings, luck, stages, wins
from experiments.web.seen import Seen
from nimclass.explain.exam_slide import exam_slide
from nimclass.rules import Card
from nimclass.rules.position import format_heaps
from nimclass.rules.rolling import USUAL_FACES

register = template.Library()
register.simple_tag(findings.finding)
register.filter(quick_round_like)
register.filter(positions_on_wall)
register.simple_tag(exam_slide)
register.simple_tag(stages.challengers)
register.simple_tag(stages.conclusion)
register.simple_tag(luck.luck_to_skill)
register.filter(wins.wins_by_start)
register.filter(wins.counted_by_hands)
register.filter(wins.dies_starts)
register.simple_tag(walkthrough_of)
register.simple_tag(explain.stones_regrouped)
register.simple_tag(explain.proof_so_far)


@register.simple_tag(takes_context=True)
def slide(context: template.Context) -> SafeString:
    """The current slide. The context needs the `lesson` and its `room`."""
    lesson, (item, key) = context["lesson"], context["room"].place
    name, _dash, part = key.partition("-")
    hidden = (item.step in (Step.LOOK, Step.COMPARE) and not lesson.results_revealed) or (
        item.step == Step.EXPLAIN and not lesson.method_revealed
    )
    if lesson.closed or hidden:
        name = "title"
    assert context.template is not None
    with context.push(round=item.round, step=item.step, part=int(part or 0), most=MAX_CLASS_SIZE):
        page = context.template.engine.get_template(f"wall/slides/{name}.html")
        return mark_safe(page.render(context))


@register.inclusion_tag("wall/_board_button.html")
def board_button(room: Classroom) -> dict[str, Any]:
    """The button that brings the board up. Some slides have it beside them unasked."""
    round_ = room.now.round or next((item.round for item in room.agenda if item.round), None)
    if round_ is None:
        return {}
    slide = None if room.lesson.closed else room.place.slide
    counts = slide == "volunteer"
    in_play = round_.matches.filter(source=Match.Source.BOARD, winner="")
    return {
        "round": round_,
        "in_play": in_play.order_by("pk").last() if counts else None,
        "place": room.place,
        "heaps": volunteer(round_)["start"] if counts else round_.card.heaps,
        "counts": counts,
        "beside": counts or (slide and room.now.step == Step.VOTE and not room.lesson.no_phones),
    }


@register.filter
def volunteer(round_: Round) -> dict[str, Any]:
    """The next volunteer's `number` and `start`, and how many have `won` of those `done`."""
    games = round_.matches.filter(source=Match.Source.BOARD).exclude(winner="")
    won = [winner != seat for winner, seat in games.values_list("winner", "computer_seat")]
    start = round_.starts[len(won) % len(round_.starts)]
    return {"number": len(won) + 1, "start": start, "won": sum(won), "done": len(won)}


@register.simple_tag
def hands_of(round_: Round, step: Step) -> list[tuple[str, str, int | None, Seen]]:
    """Each choice of the vote, its words, the hands that are counted for it, and their guard."""
    hands = round_.hands_again if step == Step.REVOTE else round_.hands
    return [
        (key, str(label), hands.get(key), Seen({key: hands.get(key)}))
        for key, label in Prediction.Choice.choices
    ]


@register.filter
def games_from_home(lesson: Lesson) -> int:
    """How many the slides count along with the class's own."""
    games = Match.objects.filter(round__in=lesson.class_rounds, excluded=False)
    return games.filter(source=Match.Source.HOME).count()


@register.filter
def each_pair_needs(lesson: Lesson) -> str:
    rounds = rounds_for_pairs(lesson)
    on_paper = [each for each in rounds if each.card.rules.is_number_game or each.card.rules.grows]
    most = max((sum(s) for each in rounds if each not in on_paper for s in each.starts), default=0)
    faces = {each.card.rules.faces for each in rounds}

    def die(count: int) -> str:
        text = ngettext("a die with %(count)d face", "a die with %(count)d faces", count)
        return text % {"count": count}

    things = {
        ngettext("%(count)d match", "%(count)d matches", most) % {"count": most}: most,
        gettext("squared paper, a pencil"): on_paper or not most,
        gettext("a die"): USUAL_FACES in faces or any(r.kind == Round.Kind.DICE for r in rounds),
        **{die(count): True for count in sorted(faces - {0, USUAL_FACES})},
    }
    return ", ".join(thing for thing, is_needed in things.items() if is_needed)


@register.filter
def in_words(heaps: Sequence[int], card: Card) -> str:
    """A start as a child says it: "6 stones", "3 and 5 stones", or "square (7, 7)"."""
    if card.rules.look == "squares":
        return gettext("square %(position)s") % {
            "position": format_heaps(heaps).replace(" ", "\xa0")
        }
    if card.rules.is_number_game:
        return format_heaps(heaps) if heaps[1:] else str(heaps[0])
    *others, last = map(str, heaps)
    if not others:
        return ngettext("%(numbers)s stone", "%(numbers)s stones", heaps[0]) % {"numbers": last}
    # English has "2 and 1 stones"; Russian follows the last number.
    text = ngettext("%(most)s and %(last)s stones", "%(most)s and %(last)s stones", heaps[-1])
    return text % {"most": ", ".join(others), "last": last}


@register.filter
def last_line(text: str) -> str:
    return text.rpartition("\n")[2]


@register.simple_tag
def votes_on(lesson: Lesson, number: int) -> Vote:
    return votes_of(list(lesson.rounds.filter(number=number)))[0]
