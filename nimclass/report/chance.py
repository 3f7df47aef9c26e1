"""Is it chance? The verdict with its picture, and the numbers behind it."""

from dataclasses import replace
from math import log10

import pandas as pd

from nimclass.i18n import gettext as _
from nimclass.report import explanations, numbers, three_rows, verdict
from nimclass.report.blocks import Block, ReportTable
from nimclass.report.three_rows import Panel
from nimclass.stats import Analysis, Finding, Verdict
from nimclass.stats.evidence import CONVINCING
from nimclass.stats.luck import hits_needed, score_of


def overall(analysis: Analysis) -> Block:
    """The lesson's verdict. It is “not chance” exactly when a class's bar reaches its mark."""
    wins, moves = analysis.outcomes, analysis.decisions
    meant = "".join(f"{game}. " for game in _tested_games(analysis)) if analysis.has_roll else ""
    panels = [
        *_panel(meant + verdict.wins_count(wins), analysis.outcome_trials, _beside(moves)),
        *_panel(verdict.moves_count(analysis), analysis.frames.decisions, _beside(wins)),
    ]
    headline, detail = verdict.sentences(analysis)
    notes = _asides(analysis)
    if analysis.frames.records and analysis.frames.moves.empty:
        notes.append(_("Ways of playing need the moves, and only the winners are recorded."))
    return Block(
        "chance",
        headline,
        detail,
        **three_rows.drawn(panels) if panels else {},
        notes=notes,
        explanation=explanations.evidence(),
        verdict=analysis.overall.verdict,
    )


def by_wins_and_moves(analysis: Analysis) -> list[Block]:
    """The lesson's verdict as a slide; nothing until a game has been played."""
    block = overall(analysis)
    basis = _("By the moves") if analysis.only_rolls else _("By wins and moves together")
    title = basis + "\n" + block.title.removesuffix(".")
    return [replace(block, title=title, notes=[])] if analysis.frames.records else []


def by_wins(analysis: Analysis) -> list[Block]:
    """What the wins alone say; nothing until a game between pupils can tell skill from chance."""
    wins = analysis.outcomes
    panels = _panel(verdict.wins_count(wins), analysis.outcome_trials, CONVINCING)
    if not panels:
        return by_wins_and_moves(analysis) if analysis.has_roll else []
    games = _tested_games(analysis)
    together = _("Counted together: %(games)s.") % {"games": "; ".join(games)}
    basis, notes = _("By the wins alone"), [together] * (len(games) > 1) + _asides(analysis)
    if analysis.has_roll:  # whose wins have just been shown, and are not meant
        basis, notes = f"{basis}. {'; '.join(games)}", []
    block = Block(
        "chance",
        basis + "\n" + verdict.verdict_words(wins.verdict),
        _what_wins_show(analysis),
        **three_rows.drawn(panels),
        notes=notes,
        verdict=wins.verdict,
    )
    return [block]


def _tested_games(analysis: Analysis) -> list[str]:
    """The titles of those whose wins count."""
    return [*dict.fromkeys(start.card.title for start in analysis.starts if start.odds.testable)]


def _asides(analysis: Analysis) -> list[str]:
    """The die's own games, and the games that are in no bar."""
    notes = []
    if (die := analysis.control) and die.outcomes.n:
        luck = three_rows.luck_words(score_of(die.outcome_trials))
        told = [_("For comparison, the die."), verdict.wins_count(die.outcomes), f"{luck}."]
        if die.overall.verdict is Verdict.NOT_CHANCE:
            told.append(
                _(
                    "The test calls even that “not chance”. On average this happens at most 1 time "
                    "in 20, unless somebody helped the die."
                )
            )
        notes.append(" ".join(told))
    if analysis.outcomes.n and any(start.odds.joke for start in analysis.starts):
        notes.append(_("Games in which no move could change the winner are left out."))
    if analysis.outcomes.n and analysis.has_roll:
        notes.append(_("In the games that begin each move with a roll, only the moves count."))
    return notes


def _beside(other: Finding) -> float:
    """The evidence that wins or moves need, since the verdict takes its mean with the other's."""
    return 2 * CONVINCING - 10 ** min(other.log10_evidence, log10(CONVINCING))


def _panel(title: str, trials: pd.DataFrame, evidence: float) -> list[Panel]:
    score = score_of(trials)
    if not score.n:
        return []
    needed = hits_needed(trials, log10(evidence))
    if needed is None:
        goal = _("Too few for a verdict, even with no mistake")
    elif needed > score.hits:
        goal = _("Needed for a verdict: %(needed)s. Short by %(more)s")
    else:
        goal = _("Needed for a verdict: %(needed)s. Reached")
    counts = {"needed": needed or 0, "more": (needed or 0) - score.hits}
    goal %= {key: numbers.decimal(count) for key, count in counts.items()}
    return [Panel(title, score, needed, goal)]


def _what_wins_show(analysis: Analysis) -> str:
    if analysis.outcomes.verdict is Verdict.NOT_CHANCE:
        return _("Random play almost never does this well.")
    moves = score_of(analysis.frames.sure_decisions)
    if not moves.is_beyond_luck:
        return _("The wins do not settle it yet, and more games may.")
    text = _(
        "The wins do not settle it yet, but the moves say more: we found the winning move in "
        "%(hits)d of %(n)d turns, and random play would in about %(usual)d."
    )
    return text % {"hits": moves.hits, "n": moves.n, "usual": round(moves.expected)}


def scores(analysis: Analysis) -> list[Block]:
    """The table behind the verdict, with the die's beside it; nothing if there was no trial."""
    findings = verdict.parts(analysis)
    if analysis.control:
        parts = list(verdict.parts(analysis.control).items())[:2]
        findings |= {_("The die") + f" · {title}": found for title, found in parts}
    rows = [
        [
            name,
            numbers.out_of(found.hits, found.n),
            numbers.decimal(found.expected, 1),
            numbers.evidence(found.log10_evidence),
            verdict.verdict_words(found.verdict),
        ]
        for name, found in findings.items()
        if found.n or found.log10_evidence
    ]
    header = [_("Question"), _("Result"), _("Random play"), _("Evidence against chance")]
    sentence = _("The evidence against chance is %(evidence)s. It takes 20 to say “not chance”.")
    block = Block(
        "scores",
        _("The numbers behind the verdict"),
        sentence % {"evidence": numbers.evidence(analysis.overall.log10_evidence)},
        table=ReportTable([*header, _("Verdict")], rows),
        notes=_notes_on_wins(analysis),
    )
    return [block] if rows else []


def _notes_on_wins(analysis: Analysis) -> list[str]:
    notes, wins = [], analysis.outcomes
    if not all(start.odds.exact for start in analysis.starts):
        notes.append(
            _("A game too large for an exact probability is left out of the wins; its moves count.")
        )
    if wins.n and wins.p_value is not None:
        textbook = _(
            "The textbook test of the wins gives %(p)s. It is valid only if the number of games "
            "was fixed beforehand."
        )
        notes.append(textbook % {"p": numbers.p_value(wins.p_value)})
    return notes
