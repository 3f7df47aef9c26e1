#!/usr/bin/env python
"""Django's commands and nimclass's own, from a checkout."""

import os
import subprocess
import sys

from nimclass import cli
from nimclass.errors import NimclassError
from nimclass.host.datadir import DataDir

HELP = ("help", "-h", "--help")


def main() -> int:
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    if command in cli.COMMANDS:
        return cli.main()
    if command == "test":
        return subprocess.call([sys.executable, "-m", "pytest", *sys.argv[2:]])

    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nimclass.settings")
    if command == "runserver":
        os.environ.setdefault("NIMCLASS_DEBUG", "1")
    try:
        if command not in (*HELP, "check", "version", "--version"):
            DataDir.current().prepare()
        execute_from_command_line(sys.argv)
    except NimclassError as error:
        print(error, file=sys.stderr)
        return cli.BAD_INPUT
    if command in HELP and len(sys.argv) <= 2:
        print(f"\n[nimclass]\n{cli.list_commands()}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
