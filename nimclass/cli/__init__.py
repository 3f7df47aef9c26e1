"""The `nimclass` command.

Each command is a module with `add_arguments(parser)` and `run(options)`. It is imported only when
it runs, so that `--help` and `solve` never wait for Django or pandas.
"""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from nimclass.errors import NimclassError

COMMANDS = ("serve", "demo", "solve", "analyse", "simulate", "roster", "backup", "restore")


def main(arguments: Sequence[str] | None = None) -> int:
    name, *rest = arguments or sys.argv[1:]
    command = import_module(f"nimclass.cli.{name}")
    parser = argparse.ArgumentParser(prog=f"nimclass {name}")
    command.add_arguments(parser)
    try:
        command.run(parser.parse_args(rest))
    except NimclassError as error:
        print(error, file=sys.stderr)
        return 2
    return 0
