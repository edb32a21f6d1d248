"""Accuracy on public labelled data: python -m benchmarks.accuracy [NAME...] [--encoder fast]

Everything goes through the public API, from rows such as a user would write.
"""

import argparse
import csv
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import fmean

import ciyi
from benchmarks.inputs import data_folder
from ciyi.evaluation import evaluate_answers
from ciyi.formats.sources import read_dataset
from ciyi.records import Instance

_DRAWS = 5


def _semeval() -> tuple[list[Instance], list[Instance]]:
    folder = data_folder() / "data/semeval2007-task5"
    test = read_dataset([folder / "Chinese_test_pos.xml"], folder / "ChineseLS.test.key")
    return read_dataset([folder / "Chinese_train_pos.xml"]).instances, test.instances


def _rows(instances: list[Instance]) -> list[dict[str, object]]:
    return [{"text": i.text, "start": i.start, "end": i.end, "sense": i.senses} for i in instances]


def _shown(result: ciyi.Evaluation) -> str:
    low, high = result.micro_interval
    return f"micro {result.micro:.1%} ({low:.1%} to {high:.1%}), macro {result.macro:.1%}"


def semeval(encoder: str) -> Iterator[str]:
    training, test = _semeval()
    model = ciyi.train(_rows(training), encoder=encoder)
    yield f"cross-validated on the training file: micro {model.report.accuracy:.1%}"
    yield f"test: {_shown(ciyi.evaluate(model, _rows(test)))}"


def semeval_built_in(encoder: str) -> Iterator[str]:
    """Each built-in sense is renamed to the label that it meets most on the training file."""
    training, test = _semeval()
    model = ciyi.load(encoder=encoder)
    met: dict[tuple[str, str | None], Counter[str]] = defaultdict(Counter)
    for instance, word in zip(training, model.answer(training), strict=True):
        met[word.word, word.sense].update(instance.senses)
        met[word.word, ""].update(instance.senses)  # for a sense that the training file never gets
    for name, instances in (("training file", training), ("test", test)):
        counts = (met[w.word, w.sense] or met[w.word, ""] for w in model.answer(instances))
        answers = [labels.most_common(1)[0][0] for labels in counts]
        yield f"{name}: {_shown(evaluate_answers(instances, answers))}"


def semeval_few(encoder: str) -> Iterator[str]:
    training, test = _semeval()
    by_sense = defaultdict(list)
    for instance in training:
        by_sense[instance.word, instance.senses].append(instance)
    for size in (1, 3, 5):
        scores = []
        for draw in map(random.Random, range(_DRAWS)):
            few = [i for uses in by_sense.values() for i in draw.sample(uses, min(size, len(uses)))]
            scores.append(ciyi.evaluate(ciyi.train(_rows(few), encoder=encoder), _rows(test)).micro)
        yield f"{size} a sense: micro {fmean(scores):.1%}, the mean of {_DRAWS} draws"


def micls(encoder: str) -> Iterator[str]:
    """Glosses only, on contexts with two or more candidates."""
    candidates = defaultdict(dict)
    with (data_folder() / "data/micls/val.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            gloss = row["definition"].removeprefix(f"{row['word']}：")
            candidates[row["word"], row["context"]][gloss] = row["label"] == "1"
    candidates = {place: glosses for place, glosses in candidates.items() if len(glosses) > 1}
    lexicon = [{"word": w, "gloss": g} for (w, _), glosses in candidates.items() for g in glosses]
    instances = []
    for word, context in candidates:
        start = context.index(f"#{word}#")
        instances.append(Instance(context.replace(f"#{word}#", word), start, start + len(word)))
    right = []
    answers = ciyi.train(lexicon, encoder=encoder).answer(instances)
    for glosses, answer in zip(candidates.values(), answers, strict=True):
        offered = {gloss.strip(): is_gold for gloss, is_gold in glosses.items()}
        right.append(next(offered[s.sense] for s, _ in answer.ranking if s.sense in offered))
    yield f"validation: {fmean(right):.1%} of {len(right):,} contexts"


def suda(encoder: str) -> Iterator[str]:
    """The target is the word's first occurrence, and any of a line's glosses counts."""
    folder = data_folder() / "data/suda"
    glosses = json.loads((folder / "wsd_multi_sense_only_final.json").read_text(encoding="utf-8"))
    lexicon = [{"word": word, "gloss": gloss} for word in glosses for gloss in glosses[word]]

    def rows(name: str) -> Iterator[dict[str, object]]:
        for line in (folder / name).read_text(encoding="utf-8").strip().split("\n"):
            text, word, senses = line.rsplit(" ", 2)
            if (start := text.find(word)) >= 0:
                yield {
                    "text": text,
                    "start": start,
                    "end": start + len(word),
                    "sense": senses.split("$$"),
                }

    for name, labels in (("glosses only", []), ("with training lines", rows("train.data.txt"))):
        result = ciyi.evaluate(ciyi.train(lexicon, labels, encoder=encoder), rows("val.data.txt"))
        yield f"validation, {name}: {result.micro:.1%} of {result.instances:,} lines"


def main() -> None:
    measures = {m.__name__: m for m in (semeval, semeval_built_in, semeval_few, micls, suda)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="|".join(measures))
    parser.add_argument("--encoder", default="base")
    arguments = parser.parse_args()
    for name in arguments.names or measures:
        for line in measures[name](arguments.encoder):
            print(f"{name}, {line}", flush=True)


if __name__ == "__main__":
    main()
