"""`nimclass analyse`: the analysis of a records file."""

import argparse
import gc
import json
from pathlib import Path

from nimclass.cli.console import progress_shown, warn_of_keys
from nimclass.errors import NimclassError
from nimclass.i18n import gettext as _
from nimclass.reasons import reason
from nimclass.records import read_cards, read_file, read_records


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=_("game records: CSV, XLSX, XLS or ODS"))
    parser.add_argument(
        "--games", metavar="CARDS.json", help=_("the cards of games that are not built in")
    )
    parser.add_argument(
        "--by", metavar="COLUMN", help=_("compare the pupils' skill in two groups of games")
    )
    parser.add_argument(
        "--between", nargs=2, metavar=("A", "B"), help=_("the two values of that column, in order")
    )
    parser.add_argument("--json", action="store_true", help=_("print only JSON"))
    parser.add_argument(
        "--html", metavar="OUT", type=Path, help=_("write the report as one self-contained page")
    )


def run(options: argparse.Namespace) -> None:
    # Records hold no cycles, and searching a million of them for some takes a third of the time.
    gc.disable()
    try:
        with progress_shown():
            output = _output(options)
        print(output)
    finally:
        gc.freeze()  # or they would all be searched now, and again at the exit
        gc.enable()


def _output(options: argparse.Namespace) -> str:
    cards = read_cards(read_file(options.games)) if options.games else []
    warn_of_keys(cards)
    records = read_records(read_file(options.file), cards)
    warn_of_keys({r.card for r in records if r.card.ignored_keys}.difference(cards))

    # pandas is slow to load, and neither --help nor a refusal should wait for it.
    from nimclass.stats import analyse

    analysis = analyse(records, options.by, options.between)
    if options.json:
        output = json.dumps(analysis.to_json())
    else:
        from nimclass.report.text import plain_text

        output = plain_text(analysis)
    if options.html:
        from nimclass.report.document import standalone_page

        _write(options.html, standalone_page(analysis), [options.file, options.games])
    return output


def _write(path: Path, page: str, inputs: list[str | None]) -> None:
    try:
        if path.exists() and any(name and path.samefile(name) for name in inputs):
            raise NimclassError(
                _("The report would overwrite “%(path)s”. Choose another name.") % {"path": path}
            )
        path.write_text(page, encoding="utf-8")
    except OSError as error:
        raise NimclassError(
            _("The report cannot be written to “%(path)s”: %(reason)s.")
            % {"path": path, "reason": reason(error)}
        ) from error
