"""How well `discover` finds senses, and how often `concordance` flags a missing one as odd.

python -m benchmarks.discovery SENTENCES [--encoder fast] [--sweep] [--cache FOLDER]

The uses are SemEval's training instances, and the model-labelled real uses of each word that has
30 or more. A word's entry is fitted from its written examples alone wherever the uses are ones
that the built-in model learned from.
"""

import hashlib
import pickle
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from sklearn.metrics import adjusted_rand_score

import ciyi
from benchmarks.inputs import data_folder, parser_with_sentences
from ciyi.corpus.discovery.clustering import Settings
from ciyi.corpus.discovery.grouping import group, known_of
from ciyi.formats.sources import read_dataset
from ciyi.records import NOT_THE_WORD, Array, Entry, Instance
from ciyi.text.line import key_of
from ciyi.text.targets import Target
from ciyi.training.encoding import encode_words
from ciyi.training.words import WordData
from recipes.labelling.store import FREE_WORD, MISSING_SENSE, Labels
from recipes.sources import load_sentences

_FEWEST_USES, _MOST_USES, _MOST_WORDS = 30, 100, 160
_USUAL, _NEARLY_ONE_GROUP = 0.95, 0.9
_FEWEST_HIDDEN = 20
_TRIED = {
    "least_silhouette": (0.25, 0.265, 0.285, 0.3),
    "least_inner_silhouette": (0.45, 0.55),
    "spread_credit": (0.1, 0.3),
    "centring": (0.0, 0.8),
    "entry_weight": (0.8, 1.6),
    "entry_margin": (0.0, 0.04),
    "entry_softening": (1.0, 3.0),
    "farthest_match": (0.13, 0.15, 0.19, 0.21),
}


class Case(NamedTuple):
    vectors: Array
    labels: Array
    entry: Entry | None
    hidden: Array | None = None  # the uses whose sense the entry lacks


class Cases(NamedTuple):
    semeval: list[Case]
    real: list[Case]
    hidden: list[Case]


def semeval() -> dict[str, list[Instance]]:
    stem = data_folder() / "data/semeval2007-task5/Chinese_train_pos"
    words: dict[str, list[Instance]] = {}
    for one in read_dataset([f"{stem}.xml"], f"{stem}.key").instances:
        words.setdefault(key_of(one.word), []).append(one)
    return words


def real_uses(model: ciyi.Model, sentences: Path) -> dict[str, list[Instance]]:
    """Only those drawn at random, so that the senses have their natural shares."""
    words: dict[str, list[Instance]] = {}
    for use in Labels(load_sentences(sentences)).uses():
        if use.is_free and use.label != FREE_WORD and use.draw in {"random", "anywhere"}:
            target = Target.of(use.sentence.text, use.ranges)
            words.setdefault(use.word, []).append(target.instance(senses=(use.label,)))
    chosen = sorted(w for w, own in words.items() if len(own) >= _FEWEST_USES)
    chosen = [word for word in chosen if word in model.ambiguous]
    random.Random(0).shuffle(chosen)
    return {word: words[word][:_MOST_USES] for word in chosen[:_MOST_WORDS]}


def written_entries(model: ciyi.Model, word: str, hides: Sequence[set[str]]) -> Iterator[Entry]:
    """The word's entry from its examples alone, less each set of senses in turn."""
    senses = model.senses(word)
    (whole,) = encode_words(model.method, [WordData({s.sense: s for s in senses})])
    for hidden in hides:
        kept = np.array([sense.sense not in hidden for sense in senses])
        own = whole.with_uses(whole.answers[:, kept].any(axis=1))
        left = tuple(sense for sense in senses if sense.sense not in hidden)
        own = replace(own, senses=left, answers=own.answers[:, kept], glosses=own.glosses[kept])
        yield Entry(left, (0,) * len(left), model.method.fit([own])[0])


def encoded(model: ciyi.Model, sentences: Path) -> Cases:
    cases = Cases([], [], [])
    for words, listed in ((semeval(), cases.semeval), (real_uses(model, sentences), cases.real)):
        for word, uses in words.items():
            vectors, labels = model.vectors(uses), np.array([use.senses[0] for use in uses])
            entry = model.entries.get(word)
            if word not in model.ambiguous:
                listed.append(Case(vectors, labels, entry))
                continue
            hides = _hides(model, word, vectors, labels, is_ours=listed is cases.real)
            whole, *lacking = written_entries(model, word, [set(), *hides.values()])
            listed.append(Case(vectors, labels, whole if listed is cases.real else entry))
            for label, rest in zip(hides, lacking, strict=True):
                cases.hidden.append(Case(vectors, labels, rest, labels == label))
    return cases


def _hides(
    model: ciyi.Model, word: str, vectors: Array, labels: Array, is_ours: bool
) -> dict[str, set[str]]:
    """For each common label, our senses that stand for it: in SemEval, by the model's answers."""
    names = np.array([s.sense for s in model.senses(word) if s.sense != NOT_THE_WORD])
    ours = labels
    if not is_ours:
        ours = names[known_of(model, model.entries[word], vectors).scores.argmax(axis=1)]
    hides = {}
    for label, count in Counter(labels.tolist()).items():
        senses = {
            name for name in set(ours) & set(names) if fmean(labels[ours == name] == label) > 0.5
        }
        is_covered = np.isin(ours[labels == label], [*senses]).mean() >= 0.7
        if count >= _FEWEST_HIDDEN and is_covered and len(senses) < len(names):
            hides[label] = senses
    return hides


def _largest_share(labels: Array) -> float:
    return max(Counter(labels.tolist()).values()) / len(labels)


def measures(model: ciyi.Model, cases: Cases, settings: Settings) -> dict[str, list[float]]:
    def grouped(case: Case, with_entry: bool = True):
        known = known_of(model, case.entry if with_entry else None, case.vectors)
        return group(case.vectors, known, None, settings)

    def finds_hidden(case: Case) -> bool:
        labels, matches, _ = grouped(case)
        new = (labels == n for n, match in enumerate(matches) if match is None)
        return any(case.hidden[own].mean() > 0.5 and own.sum() >= 5 for own in new)

    usual = [case for case in cases.real if _largest_share(case.labels) >= _USUAL]
    varied = [case for case in cases.real if _largest_share(case.labels) < _NEARLY_ONE_GROUP]
    results = {}
    for note, with_entry in (("", True), (", no entry", False)):
        for name, own in (("SemEval", cases.semeval), ("real uses", varied)):
            results[f"adjusted Rand index, {name}{note}"] = [
                adjusted_rand_score(case.labels, grouped(case, with_entry).labels) for case in own
            ]
        results[f"one usual sense, nearly one group{note}"] = [
            _largest_share(grouped(case, with_entry).labels) >= _NEARLY_ONE_GROUP for case in usual
        ]
    complete = [case for case in cases.real if MISSING_SENSE not in case.labels]
    return results | {
        "hidden sense found": [*map(finds_hidden, cases.hidden)],
        "false alarm, real uses": [None in grouped(case).matches for case in complete],
        "false alarm, SemEval": [None in grouped(c).matches for c in cases.semeval if c.entry],
    }


def odd_flags(model: ciyi.Model, cases: Cases) -> dict[str, list[float]]:
    def flags(case: Case) -> Array:
        return model.method.score([(case.entry.head, case.vectors)]).distances > model.odd_distance

    return {
        "odd, uses of a hidden sense": [f for c in cases.hidden for f in flags(c)[c.hidden]],
        "odd, the other uses": [f for c in cases.hidden for f in flags(c)[~c.hidden]],
    }


def cached(model: ciyi.Model, sentences: Path, folder: Path | None) -> Cases:
    if folder is None:
        return encoded(model, sentences)
    weights = b"".join(array.tobytes() for array in model.method.weights().values())
    path = folder / f"discovery-{hashlib.sha256(weights).hexdigest()[:12]}.pickle"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(encoded(model, sentences)))
    return pickle.loads(path.read_bytes())


def main() -> None:
    parser = parser_with_sentences(__doc__)
    parser.add_argument("--encoder", default="base")
    parser.add_argument("--sweep", action="store_true", help="also vary each setting in turn")
    parser.add_argument("--cache", type=Path, help="keeps the cases until the weights change")
    arguments = parser.parse_args()
    model = ciyi.load(encoder=arguments.encoder)
    cases = cached(model, arguments.sentences, arguments.cache)
    for name, values in (measures(model, cases, Settings()) | odd_flags(model, cases)).items():
        print(f"{name:48}{fmean(values):.3f}  of {len(values):,}")
    for name, values in _TRIED.items() if arguments.sweep else ():
        for value in values:
            results = measures(model, cases, Settings()._replace(**{name: value}))
            print(f"{name:23}{value:5}", *(f"{fmean(own):.3f}" for own in results.values()))


if __name__ == "__main__":
    main()
