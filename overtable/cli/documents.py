"""Reading a game's document from a file that the command line names."""

from pathlib import Path

from gamekit.documents import BadDocument, DocumentFormat, M
from overtable.errors import CliError


def read_document(document_format: DocumentFormat[M], file: Path) -> M:
    try:
        with file.open("rb") as opened:
            return document_format.read(opened.read(document_format.max_bytes + 1))
    except OSError as error:
        raise CliError(f"can't read {file}: {error.strerror}") from error
    except BadDocument as bad:
        raise CliError("\n  ".join([f"{file} can't be used:", *bad.problems])) from bad
