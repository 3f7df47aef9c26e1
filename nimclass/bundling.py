"""Makes one plain script of ES modules, for a page opened from a folder."""

import posixpath
import re

from nimclass.resources import STATIC_DIR

_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)


def static_text(name: str) -> str:
    return (STATIC_DIR / name).read_text(encoding="utf-8")


def _target(importer: str, line: re.Match[str]) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), line[2]))


def bundle(entry: str) -> str:
    """The module of that static name with all that it imports, each in a scope of its own.

    It knows only named and bare imports, and `export` before a declaration.
    """
    wrapped: dict[str, str] = {}

    def add(name: str) -> None:
        def imported(line: re.Match[str]) -> str:
            other = _target(name, line)
            if other not in wrapped:
                add(other)
            return f'const {line[1]} = modules["{other}"];' if line[1] else ""

        source = _IMPORT.sub(imported, static_text(name))
        exported = ", ".join(found[2] for found in _EXPORT.finditer(source))
        body = _EXPORT.sub(r"\1", source)
        wrapped[name] = f'modules["{name}"] = (() => {{\n{body}return {{ {exported} }};\n}})();'

    add(entry)
    return "\n".join(['"use strict";', "const modules = {};", *wrapped.values()])
