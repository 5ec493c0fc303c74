"""Reading text from files, and writing to them."""

import os
import pathlib
import secrets
import warnings
from collections.abc import Iterable, Iterator
from typing import Any

from . import _arguments, _native


def text_of(source: str | os.PathLike[str]) -> str:
    """A string is the text itself, and a path object names a file that holds it."""
    if isinstance(source, os.PathLike):
        return _native.decode(pathlib.Path(_arguments.path("a file", source)).read_bytes())
    if isinstance(source, str) and len(source) < 256 and os.path.isfile(source):
        warnings.warn(
            f"{source!r} is read as text; for the file, give a pathlib.Path", stacklevel=3
        )
    return source


def write_whole(file: pathlib.Path, pieces: Iterable[bytes]) -> None:
    """The file appears only once it is whole."""
    # Renaming over a device, a pipe or a link would replace it with a plain file.
    if file.exists() and not file.is_file():
        with file.open("wb") as out:
            return out.writelines(pieces)
    target = pathlib.Path(os.path.realpath(file))
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}")
    try:
        with draft.open("xb") as out:
            out.writelines(pieces)
            out.flush()
            os.fsync(out.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(file)) from None
    finally:
        draft.unlink(missing_ok=True)


def stream(source: _native.Stream, job: _native.Job) -> Iterator[Any]:
    while some := source.advance(job):
        yield from some
