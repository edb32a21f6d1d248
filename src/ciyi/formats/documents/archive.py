"""The zip file that an epub or a docx is."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from typing import Any
from urllib.parse import unquote

from lxml import etree

from ciyi import limits
from ciyi.errors import CiyiError
from ciyi.formats.documents.prose import check_size

_METHODS = {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}  # the others unpack without a bound
_NAME_IS_UTF8 = 0x800


class Archive:
    def __init__(self, data: bytes, name: str, kind: str) -> None:
        self.name, self._kind = name, kind
        self._markup_bytes = 0
        with self._reading():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._members = {_name_of(member): member for member in self._zip.infolist()}
        unpacked = sum(member.file_size for member in self._members.values())
        check_size(unpacked, limits.DOCUMENT_BYTES, f"{name}, unpacked,")
        if any(member.compress_type not in _METHODS for member in self._members.values()):
            raise self.broken("it is packed in a way that the format doesn't allow")

    def __contains__(self, path: str) -> bool:
        return path in self._members

    def markup(self, path: str) -> bytes:
        if path not in self:
            raise self.broken(f"it lacks {path}")
        self._markup_bytes += self._members[path].file_size
        check_size(self._markup_bytes, limits.MARKUP_BYTES, f"The text of {self.name}, unpacked,")
        return self._read(path)

    def xml(self, path: str) -> Any:
        parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True)
        try:
            return etree.fromstring(self.markup(path), parser)
        except etree.XMLSyntaxError as error:
            raise self.broken(f"{path}, line {error.lineno}, is not XML") from None

    def with_changes(self, changed: Mapping[str, bytes]) -> bytes:
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as packed:
            for path, member in self._members.items():
                member = copy(member)
                member.filename = path
                packed.writestr(member, changed[path] if path in changed else self._read(path))
        return buffer.getvalue()

    def broken(self, cause: str) -> CiyiError:
        return CiyiError(
            f"{self.name} can't be read as {self._kind}: {cause}. Fetch or save it again."
        )

    def _read(self, path: str) -> bytes:
        member = self._members[path]
        with self._reading(), self._zip.open(member) as file:
            return file.read(member.file_size)  # no more than it declares, which has been checked

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
            raise self.broken("it is cut off, has a password, or is another kind of file") from None


def linked(base: str, link: str) -> str:
    """The member that a link in the member `base` points to."""
    path = posixpath.join(posixpath.dirname(base), unquote(link.partition("#")[0]))
    return posixpath.normpath(path).lstrip("/")


def _name_of(member: zipfile.ZipInfo) -> str:
    """Both formats' names are UTF-8, whether or not the zip file says so."""
    if member.flag_bits & _NAME_IS_UTF8:
        return member.filename
    return member.filename.encode("cp437", "replace").decode(errors="replace")
