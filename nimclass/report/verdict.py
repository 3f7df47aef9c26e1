"""The verdict in words, and its three parts: wins, moves and strategy."""

from nimclass.i18n import gettext as _
from nimclass.i18n import ngettext, pgettext
from nimclass.report import numbers
from nimclass.report.rolls import good_moves_count
from nimclass.stats import Analysis, Finding, Kind, PlayedMethod, Verdict


def verdict_words(verdict: Verdict) -> str:
    """The verdict in a few words, with no full stop."""
    if verdict is Verdict.NOT_CHANCE:
        return _("This is not chance")
    if verdict is Verdict.LEANING:
        return _("Looks like skill: play more")
    return _("So far this could be chance")


def by_chance(finding: Finding) -> str:
    return _("Random play: about %(expected)s.") % {"expected": numbers.average(finding.expected)}


def wins_count(wins: Finding) -> str:
    return ngettext(
        "Whoever should have won did win, in %(hits)s game of %(games)s.",
        "Whoever should have won did win, in %(hits)s games of %(games)s.",
        wins.hits,
    ) % {"hits": numbers.decimal(wins.hits), "games": numbers.decimal(wins.n)}


def moves_count(analysis: Analysis) -> str:
    moves = analysis.decisions
    if analysis.has_roll:
        return good_moves_count(moves.hits, moves.n)
    return _("Winning moves found: %(count)s.") % {"count": numbers.out_of(moves.hits, moves.n)}


def hard_positions_count(deep: Finding) -> str:
    sentence = _("In hard positions, where the win is three or more moves away: %(count)s.")
    return sentence % {"count": numbers.out_of(deep.hits, deep.n)}


def parts(analysis: Analysis) -> dict[str, Finding]:
    return {
        pgettext("verdict", "Wins"): analysis.outcomes,
        pgettext("verdict", "Moves"): analysis.decisions,
        pgettext("verdict", "Strategy"): analysis.deep_decisions,
    }


def fitting_methods(analysis: Analysis) -> str:
    """A sentence that names the methods which the moves fit; empty if they fit none yet."""
    names = {
        PlayedMethod.SYMMETRY: pgettext("method", "symmetry"),
        PlayedMethod.COMPLEMENT: pgettext("method", "making a fixed total"),
        PlayedMethod.NIM_SUM: pgettext("method", "binary"),
        PlayedMethod.POSITIONS: pgettext("method", "working backwards"),
    }
    shown = [names[key] for key, f in analysis.methods.items() if f.verdict is Verdict.NOT_CHANCE]
    sentence = ngettext(
        "The moves fit this method: %(methods)s.",
        "The moves fit these methods: %(methods)s.",
        len(shown),
    )
    return sentence % {"methods": numbers.listing(shown)} if shown else ""


def _only_joke_games(analysis: Analysis) -> bool:
    starts = analysis.starts
    return bool(starts) and all(start.odds.joke for start in starts) and not analysis.decisions.n


def sentences(analysis: Analysis) -> tuple[str, str]:
    """The headline, and what it rests on. They name no method that is not open."""
    if not analysis.frames.records:
        return _("No games to judge yet."), _("The verdict appears once pupils have played.")
    headline = verdict_words(analysis.overall.verdict) + "."
    if analysis.overall.verdict is Verdict.NOT_CHANCE:
        method = fitting_methods(analysis) if analysis.method_is_open else ""
        details = (_what_is_not_chance(analysis), method, _why_not_the_wins(analysis.outcomes))
        return headline, " ".join(filter(None, details))
    if analysis.outcomes.verdict is Verdict.NOT_CHANCE and not analysis.decisions.n:
        return headline, _("With no moves recorded, the verdict takes a few more wins than this.")
    if any(part.verdict is Verdict.NOT_CHANCE for part in parts(analysis).values()):
        return headline, _(
            "One test alone already says “not chance”, but wins and moves together do not yet."
        )
    if analysis.only_rolls and not analysis.decisions.n:
        return headline, _("With a roll of the die, only the moves can tell skill from chance.")
    if _only_joke_games(analysis):
        return _("These games cannot tell chance from skill."), _(
            "They are joke games: the same side wins however both play. Try another game next."
        )
    if analysis.overall.verdict is Verdict.LEANING:
        return headline, _("Classes that play at random sometimes get this far too.")
    return headline, _("More games may yet show a pattern.")


def _what_is_not_chance(analysis: Analysis) -> str:
    deep = analysis.deep_decisions
    if analysis.only_rolls:
        return _("The die has a say in who wins, but the class chooses good moves.")
    if deep.verdict is Verdict.NOT_CHANCE:
        return _("The class finds winning moves even in hard positions: a sign of a strategy.")
    if analysis.decisions.verdict is not Verdict.NOT_CHANCE:
        return _("Whoever should win does win so often that random play rarely does as well.")
    if deep.verdict is Verdict.LEANING:
        return _("The class sees the end coming, and there is a first hint of a strategy.")
    if deep.n:
        return _("The class sees the end coming; so far there is no sign of a strategy.")
    return _("The class sees the end coming. These games were too short to test a strategy.")


def _why_not_the_wins(wins: Finding) -> str:
    if wins.verdict is Verdict.NOT_CHANCE or not wins.n:
        return ""
    return _("It is the moves that show this: a game has many moves, but only one winner.")


def totals(analysis: Analysis) -> list[tuple[str, int]]:
    """The games of each kind that there is, which add up to all games."""
    labels = {
        Kind.FINISHED: pgettext("games", "finished"),
        Kind.UNFINISHED: pgettext("games", "unfinished"),
        Kind.COMPUTER: pgettext("games", "against the computer"),
        Kind.DICE: pgettext("games", "played by a die"),
        Kind.HINTED: pgettext("games", "with hints"),
        Kind.EXCLUDED: pgettext("games", "excluded"),
    }
    return [(labels[kind], number) for kind, number in analysis.games.items() if number]


def totals_sentence(analysis: Analysis) -> str:
    total = numbers.decimal(sum(analysis.games.values()))
    kinds = ", ".join(f"{label}:\xa0{numbers.decimal(n)}" for label, n in totals(analysis))
    in_all = _("Games in all") + f": {total}."
    return f"{in_all} {numbers.capitalised(kinds)}." if kinds else in_all


def simulated_notice() -> str:
    return _("Simulated data: these games were played by a program, not by real pupils.")


def unrecorded_games_notice() -> str:
    return _(
        "For games logged on paper, the verdict holds only if every game that was started is "
        "recorded, lost and abandoned ones too."
    )
