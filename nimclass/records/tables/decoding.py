"""From bytes to text."""

from nimclass.i18n import gettext as _
from nimclass.records.errors import FileError

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_USUAL = (*_UNICODE, "cp1252", "cp1251")
# Among these are Excel's “MS-DOS” and “Macintosh” CSV.
_UNUSUAL = (
    *("cp1250", "cp1253", "cp1254", "cp1257", "iso8859-2"),
    *("koi8-r", "cp866", "cp850", "mac-cyrillic", "mac-roman"),
)


def decode(data: bytes) -> str:
    """The text of a file. Raises `FileError` if it is not text, or is damaged."""
    encoding = _encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        row = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise FileError(
            _(
                "The file is damaged, or mixes two encodings, near row %(row)d. "
                "Save it again as “CSV UTF-8” or XLSX."
            )
            % {"row": row}
        ) from None
    # Joined files keep a mark in the middle, and old programs pad the end.
    return text.replace("\ufeff", "").rstrip("\x00\x1a")


def has_unusual_encoding(data: bytes) -> bool:
    """Whether a text is in neither Unicode nor Windows-1251 or -1252."""
    return _encoding_of(data) not in _USUAL


def _encoding_of(data: bytes) -> str:
    import chardet  # here, so that `solve` does not load it

    encoding = chardet.detect(
        data,
        include_encodings=_USUAL + _UNUSUAL,
        max_bytes=len(data) + 1,  # the first letter that is not ASCII may come last
        no_match_encoding=None,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise FileError(
            _("This is not text in an encoding that can be read. Save it as “CSV UTF-8” or XLSX.")
        )
    return encoding
