"""The statistics word for word from their definitions, with no solver, pandas or short cut."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import erfc, log10, prod, sqrt

from nimclass.rules import Seat


@cache
def moves(rules, position):
    return list(rules.next_positions(position))


def won_at_end(rules, position):
    return not rules.last_mover_wins(position)


@cache
def wins(rules, position):
    options = moves(rules, position)
    return (
        any(not wins(rules, after) for after in options) if options else won_at_end(rules, position)
    )


@cache
def chance(rules, position):
    options = moves(rules, position)
    if not options:
        return float(won_at_end(rules, position))
    return sum(1 - chance(rules, after) for after in options) / len(options)


@cache
def winners_moves(rules, position):
    options = moves(rules, position)
    if options and wins(rules, position):
        return 1 + min(winners_moves(rules, after) for after in options if not wins(rules, after))
    return max((winners_moves(rules, after) for after in options), default=0)


def size(before, after):
    return abs(sum(before.heaps) - sum(after.heaps))


def twos(position):
    return all(position.heaps.count(heap) % 2 == 0 for heap in position.heaps if heap)


def evidence(trials):
    skills = [(step + 0.5) / 100 for step in range(100)]
    return sum(prod(1 - s + s * hit / p for hit, p in trials) for s in skills) / 100


def excess(trials):
    expected = sum(p for _, p in trials)
    return (sum(hit for hit, _ in trials) - expected) / (len(trials) - expected or 1)


def finding(trials):
    return {
        "n": len(trials),
        "hits": sum(hit for hit, _ in trials),
        "expected": float(sum(p for _, p in trials)),
        "skill": max(0.0, excess(trials)) if trials else None,
        "log10_evidence": log10(evidence(trials)),
    }


def outcomes(records):
    finished, unfinished = [], []
    for record in records:
        rules, start = record.card.rules, record.positions[0]
        if record.computer or chance(rules, start) in (0, 1):
            continue
        favourite = Seat.FIRST if wins(rules, start) else Seat.SECOND
        at_start = chance(rules, start) if favourite is Seat.FIRST else 1 - chance(rules, start)
        at_stop = chance(rules, record.positions[-1])
        if record.winner:
            finished.append((record.winner is favourite, at_start))
        elif Seat.to_move(len(record.positions) - 1) is favourite:
            unfinished.append((at_stop, at_start))
        else:
            unfinished.append((1 - at_stop, at_start))
    masses = [1.0]
    for _, p in finished:
        masses = [a * (1 - p) + b * p for a, b in zip([*masses, 0], [0, *masses], strict=True)]
    found = finding(finished)
    return found | {
        "log10_evidence": log10(evidence(finished + unfinished)),
        "p_value": sum(masses[found["hits"] :]),
    }


def finished_between_pupils(records):
    return [record for record in records if record.winner and not record.computer]


def seats(records):
    found = {seat: {"n": 0, "first_wins": 0, "expected": 0.0} for seat in ("first", "second")}
    for record in finished_between_pupils(records):
        rules, start = record.card.rules, record.positions[0]
        if chance(rules, start) not in (0, 1):
            group = found["first" if wins(rules, start) else "second"]
            group["n"] += 1
            group["first_wins"] += record.winner is Seat.FIRST
            group["expected"] += chance(rules, start)
    return found


def faced(records):
    results = defaultdict(list)
    for record in finished_between_pupils(records):
        for ply, position in enumerate(record.positions):
            if moves(record.card.rules, position):
                won = record.winner is Seat.to_move(ply)
                results[record.card.slug, position.heaps].append(won)
    return [
        {"game": game, "heaps": list(heaps), "n": len(won), "won": sum(won)}
        for (game, heaps), won in sorted(results.items())
        if len(won) >= 3
    ]


@cache
def luck(rules, position, pupil_moves):
    """The chance that a pupil who moves at random beats the perfect computer."""
    options = moves(rules, position)
    if not options:
        return float(pupil_moves == won_at_end(rules, position))
    if not pupil_moves:
        options = [after for after in options if not wins(rules, after)] or options
    return sum(luck(rules, after, not pupil_moves) for after in options) / len(options)


def challenge(records):
    trials = {"before": [], "after": []}
    for record in records:
        if record.challenge:
            rules, start = record.card.rules, record.positions[0]
            trials[record.stage or "before"].append(
                (record.winner is record.computer.other, luck(rules, start, wins(rules, start)))
            )
    return {stage: finding(each) for stage, each in trials.items()}


def method_of(rules, position):
    [rule, *others] = rules.to_json()["moves"]
    amount = rule.get("take") if not others and len(rule) == 1 else None
    if isinstance(amount, dict) and "max" in amount and sum(map(bool, position.heaps)) == 1:
        return "complement"
    return "nim_sum" if amount == "any" else "positions"


def habits_of(rules, earlier, position, after):
    """For each habit that a move fits, whether this one does."""
    taken = size(position, after)
    return {
        "copy": earlier is not None and taken == size(earlier, position),
        "take_one": taken == 1,
        "take_most": taken == max(size(position, each) for each in moves(rules, position)),
        "normal_play": rules.misere and not wins(replace(rules, misere=False), after),
    }


def learning(groups):
    groups = {key: stages for key, stages in groups.items() if stages["before"] and stages["after"]}
    if not groups:
        return None
    score = variance = 0
    for stages in groups.values():
        both = stages["before"] + stages["after"]
        s = max(0, excess(both))
        a = sum(1 - p for _, p in stages["after"]) / sum(1 - p for _, p in both)
        for c, trials in ((-a, stages["before"]), (1 - a, stages["after"])):
            for hit, p in trials:
                score += c * (hit - p)
                variance += c**2 * (p + s * (1 - p)) * (1 - p - s * (1 - p))
    return {
        "pupils": len({pupil for pupil, _ in groups}),
        "before": excess([trial for stages in groups.values() for trial in stages["before"]]),
        "after": excess([trial for stages in groups.values() for trial in stages["after"]]),
        "p_value": erfc(score / sqrt(2 * variance)) / 2 if variance else 1,
    }


def decisions_in(record):
    rules, positions = record.card.rules, record.positions
    for ply in range(len(positions) - 1):
        results = {wins(rules, after) for after in moves(rules, positions[ply])}
        if Seat.to_move(ply) is not record.computer and len(results) == 2:
            earlier = positions[ply - 1] if ply else None
            yield record.player(Seat.to_move(ply)), earlier, positions[ply], positions[ply + 1]


WAYS = {
    "random": 0,
    "last_move": 1,
    "copy": 1,
    "take_one": 1,
    "take_most": 1,
    "two_moves": 2,
    "winning": 10**9,
}


def prescribed(way, rules, earlier, position):
    legal = moves(rules, position)
    if wins(rules, position) and winners_moves(rules, position) <= WAYS[way]:
        return [after for after in legal if not wins(rules, after)]
    return [after for after in legal if habits_of(rules, earlier, position, after).get(way)]


def ways(records):
    """The way of each pupil and stage that has a choice."""
    products = defaultdict(lambda: dict.fromkeys(WAYS, Fraction(1)))
    for record in records:
        rules, positions = record.card.rules, record.positions
        for ply, (position, after) in enumerate(pairwise(positions)):
            seat, legal = Seat.to_move(ply), len(moves(rules, position))
            if seat is record.computer or not record.player(seat) or legal < 2:
                continue
            own = products[record.player(seat), record.stage or "before"]
            for way in WAYS:
                if asked := prescribed(way, rules, positions[ply - 1] if ply else None, position):
                    own[way] *= (1 + Fraction(9 * legal * (after in asked), len(asked))) / 10
    return {
        key: next((way for way in WAYS if 4 * own[way] >= 3 * sum(own.values())), "unclear")
        for key, own in products.items()
    }


def starts(records):
    """`perfect_first` of each game and start, in order."""
    played = {(r.card.slug, r.positions[0]): r.card.rules for r in finished_between_pupils(records)}
    return [{"perfect_first": int(wins(played[key], key[1]))} for key in sorted(played)]


def analysis_by_definition(records):
    records = [record for record in records if not record.hints and not record.excluded]
    dice = [replace(record, dice=False) for record in records if record.dice]
    control = analysis_by_definition(dice) if dice else None
    records = [record for record in records if not record.dice]
    trials, groups = defaultdict(list), defaultdict(lambda: defaultdict(list))
    for record in records:
        rules = record.card.rules
        for pupil, earlier, position, after in decisions_in(record):
            legal = moves(rules, position)
            winning = [each for each in legal if not wins(rules, each)]
            trial = (after in winning, len(winning) / len(legal))
            depth = winners_moves(rules, position)
            trials["decisions"].append(trial)
            trials[str(depth) if depth < 4 else "4+"].append(trial)
            if depth >= 3:
                trials["deep_decisions"].append(trial)
                trials[pupil].append(trial)
                if pupil:
                    groups[pupil, rules][record.stage].append(trial)
                if mirrors := [each for each in winning if twos(each)]:
                    trials["symmetry"].append((after in mirrors, len(mirrors) / len(legal)))
                else:
                    trials[method_of(rules, position)].append(trial)
            if after not in winning:
                losing = [habits_of(rules, earlier, position, m) for m in legal if m not in winning]
                for habit, fits in habits_of(rules, earlier, position, after).items():
                    if 0 < (share := sum(each[habit] for each in losing) / len(losing)) < 1:
                        trials[habit].append((fits, share))

    def findings(*keys):
        return {key: finding(trials[key]) for key in keys}

    names = {r.player(seat) for r in records for seat in Seat if seat is not r.computer} - {""}
    won, way_of, stages = outcomes(records), ways(records), ("before", "after")
    overall = (10 ** won["log10_evidence"] + evidence(trials["decisions"])) / 2
    return {
        "overall": {"log10_evidence": log10(overall)},
        "outcomes": won,
        **findings("decisions", "deep_decisions"),
        "pupils": [
            {
                "name": name,
                "deep_decisions": finding(trials[name]),
                "way": {stage: way_of.get((name, stage)) for stage in stages},
            }
            for name in sorted(names)
        ],
        "ways": {
            stage: {
                way: sum(way_of.get((name, stage)) == way for name in names)
                for way in (*WAYS, "unclear")
            }
            for stage in stages
        },
        "starts": starts(records),
        "horizon": findings("1", "2", "3", "4+"),
        "methods": findings("symmetry", "complement", "nim_sum", "positions"),
        "habits": findings("copy", "take_one", "take_most", "normal_play"),
        "learning": learning(groups),
        "seats": seats(records),
        "faced": faced(records),
        "control": control
        and {key: control[key] for key in ("overall", "outcomes", "decisions", "seats", "faced")},
        "challenge": challenge(records),
    }
