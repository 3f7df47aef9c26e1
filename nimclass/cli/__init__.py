"""The `nimclass` command.

Each command is a module with `add_arguments(parser)` and `run(options)`. It is imported only when
it runs, so that `--help` and `solve` never wait for Django or pandas.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from nimclass import __version__, i18n
from nimclass.cli import console
from nimclass.errors import NimclassError
from nimclass.host.datadir import DATA_DIR_VARIABLE
from nimclass.i18n import gettext as _
from nimclass.i18n import gettext_noop

COMMANDS = {
    "serve": gettext_noop("serve lessons on this network (the default)"),
    "demo": gettext_noop("serve, and show a finished lesson of simulated pupils"),
    "solve": gettext_noop("say who wins a game, and how"),
    "analyse": gettext_noop("analyse a file of game records"),
    "simulate": gettext_noop("write the game records of a simulated class"),
    "roster": gettext_noop("show the names that a class list would import"),
    "backup": gettext_noop("save everything to one file"),
    "restore": gettext_noop("replace everything with a backup"),
    "reset-password": gettext_noop("give a teacher a new password"),
    "link": gettext_noop("make a link that signs a teacher in on another device"),
}
BAD_INPUT = 2
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    console.prepare()
    with i18n.language(console.system_language()):
        shared, rest = _shared_options().parse_known_args(arguments)
        if shared.data_dir:
            os.environ[DATA_DIR_VARIABLE] = shared.data_dir
        with i18n.language(shared.language or i18n.get_language()):
            return _exit_code(rest)


def _exit_code(arguments: list[str]) -> int:
    try:
        _run(arguments)
        sys.stdout.flush()
    except NimclassError as error:
        print(error, file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Keep Python from flushing again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _run(arguments: list[str]) -> None:
    first = arguments[0] if arguments else ""
    if first in COMMANDS:
        name, arguments = first, arguments[1:]
    elif first in ("help", "-h", "--help"):
        _print_help()
        return
    elif first and not first.startswith("-"):
        raise NimclassError(
            _("There is no command “%(name)s”. The commands are: %(commands)s.")
            % {"name": first, "commands": ", ".join(COMMANDS)}
        )
    else:
        name = "serve"
    command = import_module(f"nimclass.cli.{name.replace('-', '_')}")
    summary = COMMANDS[name]
    parser = argparse.ArgumentParser(
        prog=f"nimclass {name}", description=_(summary), parents=[_shared_options()]
    )
    command.add_arguments(parser)
    command.run(parser.parse_args(arguments))


def _shared_options() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="nimclass", add_help=False, allow_abbrev=False)
    group = parser.add_argument_group(_("options of every command"))
    group.add_argument("--data-dir", metavar="DIR", help=_("the folder that holds the data"))
    group.add_argument("--language", choices=i18n.LANGUAGES, help=_("the language of messages"))
    group.add_argument(
        "--version", action="version", version=f"nimclass {__version__}", help=_("show the version")
    )
    return parser


def list_commands() -> str:
    return "\n".join(f"  {name:<16}{_(summary)}" for name, summary in COMMANDS.items())


def _print_help() -> None:
    heading = _("commands:")
    argparse.ArgumentParser(
        usage=_("nimclass [COMMAND] [options]"),
        description=f"{heading}\n{list_commands()}",
        epilog=_("`nimclass COMMAND --help` describes one command."),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        parents=[_shared_options()],
        add_help=False,
    ).print_help()
