"""Reading text from files, and writing proofs to them."""

import os
import pathlib
import secrets
import warnings
from collections.abc import Iterable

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


def write_whole(file: pathlib.Path, pieces: Iterable[str]) -> None:
    """The file appears only once it is whole."""
    draft = file.with_name(f".{file.name}.{secrets.token_hex(4)}")
    try:
        with draft.open("x", encoding="ascii", newline="") as out:
            out.writelines(pieces)
            out.flush()
            os.fsync(out.fileno())
        draft.replace(file)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(file)) from None
    finally:
        draft.unlink(missing_ok=True)


def write_proof(file: pathlib.Path, proof: _native.Proof, job: _native.Job) -> None:
    write_whole(file, iter(lambda: proof.advance(job), ""))
