"""One word's vectors in groups, each matched to a sense of its entry or to none."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ciyi.corpus.discovery.clustering import (
    Settings,
    centres_of,
    cluster,
    distinct_rows,
    spread_of,
    unit,
)
from ciyi.methods import heads
from ciyi.model import Model
from ciyi.records import NOT_THE_WORD, Array, Entry, Sense, Weights
from ciyi.tagging.method import softmax
from ciyi.training.encoding import encode_words
from ciyi.training.words import WordData

_FEWEST_FOR_POCKETS, _FARTHEST_USES, _POCKET = 150, 200, 12  # uses
_POCKET_FARNESS = 1.8  # times a group's, since it is picked out of many
_DOUBT = 0.3  # over a group's size, it is taken from the gap


class Grouping(NamedTuple):
    labels: Array  # each use's group, with the largest group first
    matches: list[Sense | None]  # for each group
    points: Array  # what was grouped


class Known(NamedTuple):
    """What an entry says of some uses."""

    senses: Sequence[Sense]
    scores: Array  # (uses, senses)
    centres: Array  # each sense's direction
    is_placed: Array  # whether a sense's centre comes from sentences, and not just a gloss

    def gap(self, vectors: Array) -> float:
        """The cosine distance from their centre to the nearest sense, less what is chance."""
        centre = vectors.mean(axis=0)
        noise = vectors.var(axis=0).sum() / max(len(vectors) - 1, 1)
        length = np.sqrt(max(centre @ centre - noise, 1e-9))
        return float(1 - (self.centres[self.is_placed] @ centre).max(initial=0) / length)


def known_of(model: Model, entry: Entry | None, vectors: Array) -> Known | None:
    if entry is None or not (head := entry.head or _lone_head(model, entry)):
        return None
    scores = model.method.score([(head, vectors)]).senses.reshape(len(vectors), -1)
    kept = [n for n, sense in enumerate(entry.senses) if sense.sense != NOT_THE_WORD]
    is_placed = [bool(entry.senses[n].examples or entry.label_counts[n]) for n in kept]
    centres = unit(heads.restored(head, "centres"))[kept]
    senses = [entry.senses[n] for n in kept]
    return Known(senses, scores[:, kept], centres, np.array(is_placed)) if kept else None


def group(
    vectors: Array, known: Known | None, count: int | None = None, settings: Settings | None = None
) -> Grouping:
    """An entry draws together the uses that it gives one sense, but the vectors can part them."""
    settings = settings or Settings()
    points, spread = unit(vectors), spread_of(vectors[distinct_rows(vectors)])
    if known:
        clearer = settings.least_silhouette + settings.entry_margin
        settings = settings._replace(least_silhouette=clearer)
        chances = softmax(known.scores / settings.entry_softening)
        points = np.hstack(
            [points, settings.entry_weight * spread**0.5 * chances], dtype=np.float32
        )
    labels = cluster(points, spread, count, settings)
    if known and known.is_placed.all() and not count:
        labels = _with_pockets(vectors, labels, known, settings)
    _, firsts, labels, sizes = np.unique(labels, True, True, True)
    labels = np.argsort(np.lexsort((firsts, -sizes)))[labels]
    return Grouping(labels, _matches(vectors, labels, known, settings), points)


def _with_pockets(vectors: Array, labels: Array, known: Known, settings: Settings) -> Array:
    """A rare new sense hardly moves a silhouette. So look around each of the uses farthest from
    every sense for a pocket that is close-knit, and far from all senses and groups."""
    if len(rows := distinct_rows(vectors)) < _FEWEST_FOR_POCKETS:
        return labels
    directions = unit(vectors)
    distinct, centres = directions[rows], centres_of(directions, labels)
    far = np.argsort((distinct @ known.centres.T).max(axis=1))[:_FARTHEST_USES]
    pockets = [rows[np.argpartition(-(distinct @ distinct[n]), _POCKET)[:_POCKET]] for n in far]
    least_gap = _POCKET_FARNESS * settings.farthest_match
    for own in sorted(pockets, key=lambda own: -known.gap(vectors[own])):
        centre = unit(directions[own].mean(axis=0))
        is_apart = 1 - (centres @ centre).max() > settings.farthest_match
        if is_apart and known.gap(vectors[own]) > max(least_gap, spread_of(vectors[own])):
            is_nearer = directions @ centre > (directions @ centres.T).max(axis=1)
            if is_nearer.any() and known.gap(vectors[is_nearer]) > least_gap:
                labels = np.where(is_nearer, len(centres), labels)
                centres = np.vstack([centres, centre])
    return labels


def _matches(
    vectors: Array, labels: Array, known: Known | None, settings: Settings
) -> list[Sense | None]:
    groups = [labels == n for n in range(labels.max() + 1)]
    if known is None:
        return [None] * len(groups)
    centres = centres_of(vectors, labels)
    nearest_group = (centres @ known.centres.T).argmax(axis=0)
    matches = []
    for number, own in enumerate(groups):
        likeliest = int(softmax(known.scores[own]).sum(axis=0).argmax())
        # A gloss places a sense too roughly for a distance to tell, so it takes the nearest group.
        fits = (not known.is_placed[likeliest] and nearest_group[likeliest] == number) or (
            known.gap(vectors[own]) - _DOUBT / own.sum() <= settings.farthest_match
        )
        matches.append(known.senses[likeliest] if fits else None)
    return matches


def _lone_head(model: Model, entry: Entry) -> Weights:
    """A word with one sense has no head, and so no centre, until one is fitted."""
    (sense,) = entry.senses
    if not (sense.gloss or sense.examples):
        return {}
    return model.method.fit(encode_words(model.method, [WordData({sense.sense: sense})]))[0]
