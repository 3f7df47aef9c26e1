"""Pairs of sockets that take turns, and what they measure. It is the same for every server."""

import asyncio
import json
import random
import statistics
import time
from dataclasses import dataclass, field
from pathlib import Path

from websockets.exceptions import ConnectionClosed

from benchmarks.installation import PATIENCE_SECONDS

WARM_UP_SECONDS = 4
STONES = 1000


@dataclass
class Figures:
    seconds: float
    # From sending a move until the opponent has it, in seconds.
    delays: list = field(default_factory=list)
    errors: int = 0

    @property
    def moves_per_second(self):
        return len(self.delays) / self.seconds

    @property
    def p95_ms(self):
        return 1000 * statistics.quantiles(self.delays, n=20)[-1]


class Player:
    """A socket that is always read. A server's adapter words the move and reads the answers."""

    def __init__(self, socket):
        self.socket = socket
        self._plies = asyncio.Queue()
        self._reading = asyncio.create_task(self._read())

    def move(self, ply):
        """The message that takes one stone after `ply` moves."""
        raise NotImplementedError

    def ply_in(self, message):
        """How many moves the message shows, -1 for a refusal, None for anything else."""
        raise NotImplementedError

    async def sees(self, ply):
        if await self._plies.get() != ply:
            raise ValueError("The server showed another board.")

    async def close(self):
        await self.socket.close()
        await asyncio.gather(self._reading, return_exceptions=True)

    async def _read(self):
        async for text in self.socket:
            if (ply := self.ply_in(json.loads(text))) is not None:
                self._plies.put_nowait(ply)


async def play(pairs, think, seconds):
    """Each pair is (first, second). A player thinks for 0.5 to 1.5 times `think` seconds."""
    figures, dice = Figures(seconds), random.Random(1)
    begin = time.perf_counter() + WARM_UP_SECONDS

    async def take_turns(pair):
        await asyncio.sleep(dice.uniform(0, think))
        for ply in range(STONES):
            mover, opponent = pair if ply % 2 == 0 else pair[::-1]
            if (sent := time.perf_counter()) > begin + seconds:
                return
            async with asyncio.timeout(PATIENCE_SECONDS):
                await mover.socket.send(json.dumps(mover.move(ply)))
                await opponent.sees(ply + 1)
                if begin <= (arrived := time.perf_counter()) <= begin + seconds:
                    figures.delays.append(arrived - sent)
                await mover.sees(ply + 1)
            if think:
                await asyncio.sleep(think * dice.uniform(0.5, 1.5))
        raise RuntimeError("The heap ran out: use more players or fewer seconds.")

    async def counting_errors(pair):
        try:
            await take_turns(pair)
        except (TimeoutError, ConnectionClosed, ValueError):
            figures.errors += 1

    await asyncio.gather(*map(counting_errors, pairs))
    await asyncio.gather(*(player.close() for pair in pairs for player in pair))
    return figures


def peak_memory_mb(pid):
    """Linux only."""
    status = Path(f"/proc/{pid}/status").read_text(encoding="utf-8")
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024
