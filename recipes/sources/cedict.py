"""CC-CEDICT's headwords and readings, to choose what to label and to count."""

import gzip
from functools import cache

from ciyi.lexicon.cedict import rows_of
from ciyi.lexicon.dictionary import packaged_file


@cache
def entries() -> dict[str, list[tuple[str, str]]]:
    """Each simplified headword's entries: numbered pinyin in lower case, and the meanings."""
    found: dict[str, list[tuple[str, str]]] = {}
    for row in rows_of(gzip.decompress(packaged_file().read_bytes()).decode()):
        reading = row.pinyin.lower().replace("u:", "v")
        found.setdefault(row.simplified, []).append((reading, row.glosses))
    return found
