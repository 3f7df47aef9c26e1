"""Kill the server again and again while a simulated class plays, and check that nothing is lost.

    python -m benchmarks.kill [--kills 50] [--pupils 30] [--workers 1]

With DATABASE_URL set, it works in a new database on that PostgreSQL server.
"""

import argparse
import asyncio
import os
import random
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from websockets.exceptions import ConnectionClosed

from benchmarks.classroom import Phone, inside, read_log, start_lesson
from benchmarks.installation import PATIENCE_SECONDS, Installation

# Just under the number of messages a second that one device may send.
THINKING_SECONDS = 0.025


@dataclass
class Tally:
    acknowledged: list = field(default_factory=list)
    # Boards that reached the opponent: they too must stand on a stored move.
    shown: set = field(default_factory=set)
    # How the moves that a kill had left unanswered were answered when sent again.
    resent: Counter = field(default_factory=Counter)


class Player:
    def __init__(self, token, tally, dice):
        self.phone, self.tally, self.dice = Phone(token), tally, dice
        self.unanswered = None
        self.has_moved = asyncio.Event()

    async def play_until_cut_off(self):
        phone = self.phone
        with suppress(ConnectionClosed):
            if self.unanswered:
                self.tally.resent[await self._send()] += 1
            while True:
                board = phone.board
                if board["version"]:
                    self.tally.shown.add((board["id"], board["version"] - 1, *board["heaps"]))
                if board["status"] != "playing":
                    await phone.ask("screen", type="next")
                elif phone.has_turn:
                    await asyncio.sleep(THINKING_SECONDS)
                    self.unanswered = phone.move_taking(self.dice.randint(1, 5))
                    await self._send()
                else:
                    await phone.hear("board")

    async def _send(self):
        move = self.unanswered
        result = (await self.phone.ask("ack", **move))["result"]
        if result in ("saved", "repeated"):
            self.tally.acknowledged.append((move["match"], move["version"], *move["heaps"]))
            self.has_moved.set()
        self.unanswered = None
        return result


async def one_life(server, players, dice):
    """Every game must go on before the server is killed again."""
    for player in players:
        player.has_moved.clear()
    await asyncio.gather(*(player.phone.open(server) for player in players))
    async with asyncio.timeout(PATIENCE_SECONDS), asyncio.TaskGroup() as playing:
        for player in players:
            playing.create_task(player.play_until_cut_off())
        for player in players:
            await player.has_moved.wait()
        await asyncio.sleep(dice.uniform(0, 0.5))
        server.kill()


def faults(tally, log):
    moves = [(match, version, *heaps) for match, version, heaps in log["moves"]]
    plies = Counter(match for match, *_rest in moves)
    last_boards = {match: heaps for match, _version, heaps in log["moves"]}
    return {
        "acknowledged, but not stored": len(set(tally.acknowledged) - set(moves)),
        "shown, but not stored": len(tally.shown - set(moves)),
        "stored twice": len(moves) - len({move[:2] for move in moves}),
        "boards that differ from their log": sum(
            (ply, heaps) != (plies[match], last_boards.get(match, heaps))
            for match, ply, heaps in log["matches"]
        ),
    }


async def run(installation, kills, pupils, workers=1):
    dice, tally = random.Random(1), Tally()
    players = []
    for _life in range(kills):
        server = await asyncio.to_thread(installation.serve, "--workers", str(workers))
        players = players or [
            Player(token, tally, dice) for token in inside(installation, start_lesson, pupils)
        ]
        await one_life(server, players, dice)
    return tally, faults(tally, inside(installation, read_log))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--pupils", type=int, default=30, help="an even number")
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    with (
        TemporaryDirectory() as folder,
        Installation(Path(folder, "data"), postgres="DATABASE_URL" in os.environ) as installation,
    ):
        tally, found = asyncio.run(run(installation, **vars(options)))
    print(f"{options.kills} kills, {len(tally.acknowledged)} acknowledged moves")
    print(f"cut off by a kill and sent again: {dict(tally.resent)}")
    for fault, count in found.items():
        print(f"{fault}: {count}")
    return any(found.values())


if __name__ == "__main__":
    sys.exit(main())
