"""A discovery for a terminal, as instances, and as a sheet that is also a lexicon."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ciyi.corpus.concordance.uses import Use, uses_counted
from ciyi.corpus.concordance.wording import in_context, strongest
from ciyi.corpus.discovery.groups import Discovery, Group, different
from ciyi.errors import CiyiError
from ciyi.formats.aligned import aligned
from ciyi.formats.rows import lexicon_rows
from ciyi.records import Sense
from ciyi.text.targets import locate

_TYPICAL, _VARIED = 5, 25  # a group's examples in the sheet
_SUREST = 0.8  # the part of a group, from its centre, that examples are drawn from
_EXAMPLE_CONTEXT = 50
_MOST_COLLOCATES = 10
_SHARE_IF_UNSEEN = 0.1
# A lexicon would take these for marks, and for the ends of examples.
_PLAIN = str.maketrans("【】|｜\r\n", "[]    ")


def heading(word: str, groups: Sequence[Group]) -> str:
    uses = uses_counted(sum(len(group.uses) for group in groups))
    return f"{word}: {uses} in {len(groups)} group{'s' * (len(groups) != 1)}"


def described(found: Discovery, most: int) -> Iterator[str]:
    for number, (word, groups) in enumerate(found.words.items()):
        yield "\n" * bool(number) + aligned([[heading(word, groups)]])
        for group in groups:
            size = uses_counted(len(group.uses)), f"{group.share:.1%}"
            yield "\n" + aligned([(group.name, *size, found.verdict(group))])
            if listed := strongest(group.collocates):
                yield aligned([[listed]])
            yield in_context(different(group.uses)[:most])


def records(found: Discovery) -> Iterator[dict[str, Any]]:
    for use in found.uses:
        one = use.instance()
        record: dict[str, Any] = {"id": one.id, "word": one.word, "text": one.text}
        record |= {"start": one.start, "end": one.end, "sense": use.sense}
        where = {"parts": one.parts, "file": use.file, "line": use.line, "place": use.place}
        yield record | {name: value for name, value in where.items() if value}


def sheet(found: Discovery) -> list[Sequence[object]]:
    """A row for each group. It would replace a word's entry, so it keeps the unmatched senses."""
    senses: list[Sense] = []
    notes: list[Sequence[object]] = [("uses", "matches", "collocates")]
    for word, groups in found.words.items():
        for group in groups:
            senses.append(_as_sense(group))
            near = " ".join(one.word for one in group.collocates[:_MOST_COLLOCATES])
            notes.append((len(group.uses), group.match.sense if group.match else "", near))
        for sense in found.senses[word]:
            if all(group.name != sense.sense for group in groups):
                senses.append(replace(sense, share=_SHARE_IF_UNSEEN))
                notes.append((0, sense.sense, ""))
    rows = zip(lexicon_rows(senses), notes, strict=True)
    return [(*row[:-1], *note, row[-1]) for row, note in rows]  # the long examples go last


def _as_sense(group: Group) -> Sense:
    uses = different(group.uses)
    rest = uses[_TYPICAL : max(round(_SUREST * len(uses)), _TYPICAL)]
    examples = []
    for use in uses[:_TYPICAL] + random.Random(0).sample(rest, min(len(rest), _VARIED)):
        with suppress(CiyiError):  # a word with invisible characters in it can't be an example
            examples.append(locate(_example(use), group.word).marked())
    sense = group.match or Sense(group.word, group.name)
    inherited = sense.examples if sense.sense == group.name else ()
    share = max(round(100 * group.share, 1), _SHARE_IF_UNSEEN)
    return replace(sense, sense=group.name, share=share, examples=(*examples, *inherited))


def _example(use: Use) -> str:
    return use._replace(text=use.text.translate(_PLAIN)).shown(_EXAMPLE_CONTEXT).strip()
