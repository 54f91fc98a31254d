"""Checks the file that a page is to be written to, before the slow work begins."""

from pathlib import Path

from slotbook._errors import BadArgumentError, NotFoundError


def page_path(output: Path) -> Path:
    """`output` as an absolute path."""
    if output.suffix.lower() not in (".html", ".htm"):
        raise BadArgumentError(f"{output} does not end in .html. The report is a web page.", "output")
    if output.is_dir():
        raise BadArgumentError(f"{output} is a folder. Name the file to write.", "output")
    if not output.parent.is_dir():
        raise NotFoundError(f"Cannot write {output}: there is no folder {output.parent}.")
    return output.absolute()
