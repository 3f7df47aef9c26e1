"""A real class as the planner's model: it plays as it did in its last lesson."""

from collections.abc import Sequence

from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from experiments.matches.selectors import match_records
from experiments.models import Lesson, Match, Round
from experiments.models.matches import WITH_NAMED_MOVES
from nimclass.errors import NimclassError
from nimclass.plans import TYPICAL, ModelClass, PlannedRound
from nimclass.plans.pupils import by_ways
from nimclass.records import Stage
from nimclass.report import numbers
from nimclass.stats import analyse
from nimclass.stats.ways import UNCLEAR, pupils_by_way

# Fewer say too little about a class.
FEWEST_CLEAR_WAYS = 4


def own_class(rounds: Sequence[Round | PlannedRound]) -> ModelClass | None:
    """For a lesson's rounds, if its class has had an earlier one whose moves show enough ways."""
    if not (rounds and isinstance(rounds[0], Round)):
        return None
    now = rounds[0].lesson
    real = Match.objects.filter(simulated=False, round__lesson__school_class=now.school_class_id)
    with_moves = real.filter(WITH_NAMED_MOVES)
    earlier = Lesson.objects.filter(pk__lt=now.pk, pk__in=with_moves.values("round__lesson"))
    if (last := earlier.order_by("pk").last()) is None:
        return None
    try:
        ways = analyse(match_records(real.filter(round__lesson=last))).ways.values()
    except NimclassError:  # its results page says why; the planner has other classes to offer
        return None
    before, after = (pupils_by_way(ways, stage) for stage in Stage)
    del before[UNCLEAR]
    if sum(before.values()) < FEWEST_CLEAR_WAYS:
        return None
    basis = _(
        "Their pupils play as this class did on %(date)s, before the explanation. Pupils with a "
        "clear way then: %(count)s."
    ) % {
        "date": date_format(localtime(last.created_at), "j E Y"),
        "count": numbers.out_of(sum(before.values()), len(ways)),
    }
    if 2 * before["random"] > sum(before.values()):
        basis += " " + _("Most played at random, and then no number of games gives a verdict.")
    # The unclear count too: where moves can tell at all, a pupil who has the method stands out.
    played = sum(after.values())
    if played - after[UNCLEAR] >= max(FEWEST_CLEAR_WAYS, played / 3):
        learners = after["winning"] / played
    else:
        learners = TYPICAL.learners
        basis += " " + _("How many take in the explanation is our assumption.")
    label = gettext_noop("As this class did last time")
    return ModelClass("own", label, by_ways(before), learners, basis)
