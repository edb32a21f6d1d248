"""`ciyi.discover`"""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, get_args

import numpy as np

from ciyi import limits
from ciyi.corpus.concordance.collocates import with_neighbours
from ciyi.corpus.concordance.search import Found, Search, searched_key
from ciyi.corpus.concordance.uses import Use
from ciyi.corpus.discovery import reports
from ciyi.corpus.discovery.grouping import group, known_of
from ciyi.corpus.discovery.groups import Discovery, described, names_of
from ciyi.corpus.discovery.page import page
from ciyi.corpus.reading import InputFormat, Reader
from ciyi.corpus.runs import Paths, corpus_of
from ciyi.errors import CiyiError
from ciyi.formats.sources import PathLike, Source, read_instances
from ciyi.formats.writers import json_bytes, rows_bytes
from ciyi.model import Model
from ciyi.output import Destination
from ciyi.progress import Progress, notify, silent
from ciyi.records import Instance
from ciyi.text.line import key_of

DiscoveryFormat = Literal["table", "tsv", "csv", "xlsx", "jsonl", "html"]


def discover(
    model: Model,
    word: str | None = None,
    inputs: Paths = None,
    output: PathLike | None = None,
    *,
    instances: Source | None = None,
    text: str | None = None,
    groups: int | None = None,
    inside: bool = False,
    lines: int = 5,
    input_format: InputFormat | None = None,
    field: str | None = None,
    encoding: str | None = None,
    format: str | None = None,
    force: bool = False,
    also_read: Iterable[Path | None] = (),
    progress: Progress = silent,
) -> Discovery:
    """Group by meaning the uses of any word in files or in `text`, or those of `instances`.

    It chooses the number of `groups` unless told. With an `output` it also writes them, as
    `ciyi discover` does; `-` prints.
    """
    _check(word, instances, inputs is not None or text is not None, groups)
    model.vectors([])  # a model that has none says so before the corpus is read
    key = None if word is None else searched_key(word)
    corpus = corpus_of(inputs, text, Reader(input_format, field, encoding))
    read = [*corpus.files, *also_read]
    if isinstance(instances, str | os.PathLike):
        read.append(Path(instances))
    formats = get_args(DiscoveryFormat)
    destination = None if output is None else Destination(output, format, formats, read, force)

    if instances is not None:
        hits = _given(model, read_instances(instances, encoding)[1], key)
    else:
        hits = Search(model, key or "", None, inside, names=True).run(corpus.chunks(progress))
    if not hits.uses:
        raise CiyiError(_why_none(word, hits, inside))
    found = _grouped(model, hits, key, groups, progress)
    if destination:
        _write(found, destination, lines)
    return found


def _check(word: str | None, instances: object, has_corpus: bool, groups: int | None) -> None:
    if word is None and instances is None:
        raise CiyiError("Give a word and a corpus to find it in, or --instances FILE.")
    if instances is not None and has_corpus:
        raise CiyiError("Both a corpus and --instances are given. Give one.")
    if groups is not None and not 1 <= groups <= limits.SENSES_PER_WORD:
        raise CiyiError(f"groups is {groups}. Give a number from 1 to {limits.SENSES_PER_WORD}.")


def _why_none(word: str | None, hits: Found, inside: bool) -> str:
    if not hits.others:
        return f"There is no use of {word or 'any word'} to group. Check the word and the input."
    may_help = not inside and any(one.kind == "inside" for one in hits.others)
    return (
        f"{word} occurs only as part of other words or names, which `ciyi concordance` lists. "
        f"Give {'--inside, or ' * may_help}its sentences with --instances."
    )


def _given(model: Model, instances: Sequence[Instance], key: str | None) -> Found:
    found = Found()
    for one in instances:
        use = Use(one.text, one.ranges, start=one.start, id=one.id)
        if key in (None, _lemma(model, use)):
            words, (near,) = with_neighbours(one.text, [one.ranges])
            found.frequencies.update(words)
            found.uses.append(use._replace(neighbours=near))
    return found


def _lemma(model: Model, use: Use) -> str:
    """The object of a split word may have come first."""
    turned = "/".join(key_of(use.text[start:end]) for start, end in reversed(use.ranges))
    return turned.replace("/", "") if turned in model.lexicon.splits else key_of(use.word)


def _grouped(
    model: Model, hits: Found, key: str | None, count: int | None, progress: Progress
) -> Discovery:
    uses = hits.uses
    vectors = model.vectors([use.instance() for use in uses], progress)
    rows_of: dict[str, list[int]] = {}
    for row, use in enumerate(uses):
        rows_of.setdefault(key or _lemma(model, use), []).append(row)
    found = Discovery(uses, {}, {}, len(hits.others))
    for lemma, rows in rows_of.items():
        entry, own = model.entries.get(lemma), vectors[np.array(rows)]
        word = entry.word if entry else Counter(uses[r].word for r in rows).most_common(1)[0][0]
        grouping = group(own, known_of(model, entry, own), count)
        found.senses[word] = entry.senses if entry else ()
        names = names_of(grouping.matches, found.senses[word])
        for row, label in zip(rows, grouping.labels, strict=True):
            uses[row] = uses[row]._replace(sense=names[label], confidence=None, odd=False)
        found.words[word] = described(word, [uses[r] for r in rows], grouping, hits.frequencies)
    return found


def _write(found: Discovery, destination: Destination, lines: int) -> None:
    if destination.format == "table":
        destination.write(reports.described(found, lines))
    elif destination.format == "jsonl":
        destination.write(map(json_bytes, reports.records(found)))
    elif destination.format == "html":
        destination.write([page(found)])
    else:
        destination.write([rows_bytes(reports.sheet(found), destination.format)])
        notify("Name each group in the sense column. Then give the sheet to train or --lexicon.")
    if found.skipped:
        notify(f"Left out as parts of other words or names: {found.skipped:,}.")
