"""Draw sheets for model labellers, and file their answers. labels/README.md has the steps."""

import argparse
import sys
from pathlib import Path

import ciyi
from ciyi.errors import CiyiError
from ciyi.lexicon.layers import splits_of
from recipes.labelling import draw_hard, draw_uses, sheets
from recipes.labelling.answers import file_sheet
from recipes.labelling.draw_cuts import doubtful_sentences, parted_words, sentences_to_cut
from recipes.labelling.draw_readings import polyphone_uses, polyphones
from recipes.labelling.store import LABELS, Labels, Use
from recipes.sources import load_sentences
from recipes.sources.ranks import read_ranks
from recipes.wordlist.files import LEXICON, read_lexicon

_PER_SHEET = {"cuts": 500, "hard-cuts": 500, "readings": 3000}
_USES_PER_SHEET = 2500
_ALL_PLACES = ("places", "parted")  # the modes that draw all that they find


def draw(labels: Labels, arguments: argparse.Namespace) -> None:
    mode, folder, seed = arguments.mode, arguments.folder, arguments.seed
    batch = arguments.batch or mode
    size = arguments.per_sheet or _PER_SHEET.get(mode, _USES_PER_SHEET)
    count = arguments.sheets * size
    if mode == "cuts":
        sheets.write_cuts(folder, batch, sentences_to_cut(labels, count, seed), arguments.sheets)
        return
    if mode == "hard-cuts":
        sentences = doubtful_sentences(labels, ciyi.load(encoder="fast"), count, seed)
        sheets.write_cuts(folder, batch, sentences, arguments.sheets)
        return
    if mode == "readings":
        uses = polyphone_uses(labels, count, seed)
        choices = {
            word: {reading: f"{reading}  {hint}" for reading, hint in hints.items()}
            for word, hints in polyphones().items()
        }
    else:
        lexicon = read_lexicon(arguments.lexicon)
        choices = {
            word: {sense.sense: f"{sense.pinyin} {sense.gloss} / {sense.en}" for sense in senses}
            for word, senses in lexicon.items()
        }
        words = {word for word in lexicon if mode in _ALL_PLACES or len(lexicon[word]) > 1}
        if arguments.words:
            words &= set(arguments.words.read_text(encoding="utf-8").split())
        if mode == "splits":
            splits = frozenset().union(*map(splits_of, lexicon.values()))
            uses = draw_hard.split_meetings(labels, splits, count, seed)
        else:
            uses = _uses(labels, arguments, words, count)
    needed = -(-len(uses) // size) if mode in _ALL_PLACES else arguments.sheets
    sheets.write_uses(folder, mode, batch, uses, choices, needed)
    print(f"{len(uses)} uses of {len({use.word for use in uses})} words, in {needed} sheets")


def _uses(labels: Labels, arguments: argparse.Namespace, words: set[str], count: int) -> list[Use]:
    if arguments.mode == "random":
        return draw_uses.random_uses(labels, words, count, arguments.seed)
    if arguments.mode == "hard":
        models = ciyi.load(encoder="fast"), ciyi.load()
        uses = draw_hard.hard_uses(labels, *models, count, arguments.seed)
        return [use for use in uses if use.word in words]
    if arguments.mode == "second-opinions":
        return draw_uses.second_opinions(labels, words, count, arguments.seed)
    if arguments.mode == "benchmark":
        ranks = {word: rank for word, rank in read_ranks().items() if word in words}
        return draw_uses.benchmark_places(labels, ranks, count, arguments.seed)
    if arguments.mode == "parted":
        return parted_words(labels, words)
    if not arguments.places:
        raise CiyiError("no places are given. Name their file with --places.")
    return draw_uses.given_places(labels, words, arguments.places)


def file(labels: Labels, arguments: argparse.Namespace) -> None:
    missing = []
    for key in sorted(key for folder in arguments.folders for key in folder.rglob(sheets.KEY)):
        filed = file_sheet(key.parent, labels)
        print(f"{key.parent}: {filed.good} good answers of {filed.asked}, {filed.added} new labels")
        missing += filed.missing
    if arguments.missing:
        arguments.missing.write_text("".join(f"{row}\n" for row in sorted(missing)), "utf-8")


def agreement(labels: Labels, _: argparse.Namespace) -> None:
    first = {use.key: use for use in labels.uses()}
    pairs = [(first[use.key], use) for use in labels.second_opinions() if use.key in first]
    free = [(a, b) for a, b in pairs if a.is_free and b.is_free]
    for name, agreed in {
        "The label": [a.label == b.label for a, b in pairs],
        "Whether the word stands free": [a.is_free == b.is_free for a, b in pairs],
        "The sense, where both find it free": [a.label == b.label for a, b in free],
    }.items():
        print(f"{name}: {sum(agreed)} of {len(agreed)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sentences", type=Path, help="as python -m recipes.sources writes them")
    parser.add_argument("--labels", type=Path, default=LABELS)
    commands = parser.add_subparsers(required=True)

    drawing = commands.add_parser("draw", help="write sheets into a new folder")
    modes = [
        "cuts",
        "hard-cuts",
        "parted",
        "readings",
        "random",
        "hard",
        "splits",
        "places",
        "second-opinions",
        "benchmark",
    ]
    drawing.add_argument("mode", choices=modes)
    drawing.add_argument("folder", type=Path)
    drawing.add_argument("--sheets", type=int, default=1)
    drawing.add_argument("--per-sheet", type=int)
    drawing.add_argument("--batch", help="names the file under labels/; the mode by default")
    drawing.add_argument("--seed", type=int, default=0)
    drawing.add_argument("--lexicon", type=Path, nargs="+", default=[LEXICON], help="or drafts")
    drawing.add_argument("--words", type=Path, help="a file of the only words to draw")
    drawing.add_argument("--places", type=Path, help="a tsv of sentence, ranges, word and draw")
    drawing.set_defaults(run=draw)

    filing = commands.add_parser("file", help="add the answers in these folders to the labels")
    filing.add_argument("folders", type=Path, nargs="+")
    filing.add_argument("--missing", type=Path, help="where to report the missing senses")
    filing.set_defaults(run=file)

    commands.add_parser("agreement", help="compare second opinions").set_defaults(run=agreement)
    arguments = parser.parse_args()
    try:
        arguments.run(Labels(load_sentences(arguments.sentences), arguments.labels), arguments)
    except CiyiError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
