"""The files that commands write. None is overwritten unasked."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from cryptotui.errors import InputError, reason
from cryptotui.formats.files import describe

output_option = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    help="Write to this new file.",
)


def refuse_existing(path: Path | None, advice: str) -> None:
    """Say that `path` is taken before any work is done for it."""
    if path:
        with writing(path):
            if path.exists():
                raise InputError(f"{describe(path)} exists: {advice}")


def emit(text: str, output: Path | None) -> None:
    """Print `text`, or write it to a file that does not yet exist."""
    if output is None:
        click.echo(text, nl=False)
        return
    with writing(output), output.open("x", encoding="utf-8") as file:
        file.write(text)


def rewrite(path: Path, text: str) -> None:
    """Swap in a finished copy, so that a full disk cannot cut the file short."""
    real = path.resolve()
    with writing(path), TemporaryDirectory(dir=real.parent) as folder:
        copy = Path(shutil.copy(real, folder))  # With its permissions: read-only is refused.
        copy.write_text(text, encoding="utf-8")
        copy.replace(real)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns a failure to write `path` into an InputError."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {describe(path)}: {reason(error)}") from None
