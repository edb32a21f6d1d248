"""Group vectors by direction, and choose the number of groups.

Ward's linkage on a sample proposes each number of groups, k-means polishes the proposal, and the
silhouette picks one. All other rows join the nearest group, so time is linear in the rows.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ciyi.records import Array

_SAMPLE = 800
_MOST_GROUPS = 12  # of one split
_ROWS_PER_GROUP = 3  # on average, at the least
_NEIGHBOURS, _ROWS_PER_NEIGHBOUR = 4, 6
_POLISHES = 5
_FEWEST_TO_SPLIT_AGAIN = 12
_GAP_CREDIT = 0.4  # of the squared distance between the two nearest groups


class Settings(NamedTuple):
    """None depends on the space's scale. `benchmarks/discovery.py --sweep` tries others."""

    least_silhouette: float = 0.27  # below it, a word's uses stay one group
    least_inner_silhouette: float = 0.5  # for a group to split again
    spread_credit: float = 0.2  # uses that vary widely need a less clear split
    centring: float = 0.5  # how much of the word's mean is taken away before grouping
    entry_weight: float = 1.2  # of the senses' probabilities, against the vectors' spread
    entry_margin: float = 0.02  # they sharpen any split, so it must be clearer by this much
    entry_softening: float = 2.0  # divides the senses' scores
    farthest_match: float = 0.15  # cosine distance from a group's centre to a sense's


def unit(vectors: Array) -> Array:
    scaled: Array = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


def spread_of(vectors: Array) -> float:
    """The mean squared distance of their directions from the mean direction, from 0 to 1."""
    return max(1 - float((unit(vectors).mean(axis=0) ** 2).sum()), 0.0)


def distinct_rows(vectors: Array) -> Array:
    """The first of each, as a sentence that is repeated is no evidence of a sense."""
    return np.array([*{hash(vectors[n].tobytes()): n for n in range(len(vectors))[::-1]}.values()])


def cluster(points: Array, spread: float, count: int | None, settings: Settings) -> Array:
    """A group's number for each row. There are `count` groups, if that many rows differ."""
    rows = np.sort(np.random.default_rng(0).permutation(distinct_rows(points))[:_SAMPLE])
    directions = unit(points - settings.centring * points[rows].mean(axis=0))
    sample = directions[rows]
    if count:
        labels = next(_partitions(sample, min(count, len(rows))), np.zeros(len(rows), int))
    else:
        labels = _chosen(points[rows], spread, settings)
    joined: Array = (directions @ centres_of(sample, labels).T).argmax(axis=1)
    own = {points[row].tobytes(): label for row, label in zip(rows, labels, strict=True)}
    return np.array([own.get(p.tobytes(), near) for p, near in zip(points, joined, strict=True)])


def _chosen(points: Array, spread: float, settings: Settings) -> Array:
    """One wide gap can hide narrower ones from the silhouette, so each group may split again."""
    labels, silhouette = _best_partition(points, settings)
    if silhouette + settings.spread_credit * spread <= settings.least_silhouette:
        return np.zeros_like(labels)
    for rows in [np.flatnonzero(labels == n) for n in range(labels.max() + 1)]:
        if len(rows) < _FEWEST_TO_SPLIT_AGAIN:
            continue
        inner, silhouette = _best_partition(points[rows], settings)
        gaps = np.sort(_squared_distances(_means(points[rows], inner)))[:, 1]
        if silhouette + _GAP_CREDIT * gaps.min() > settings.least_inner_silhouette:
            labels[rows[inner > 0]] = labels.max() + inner[inner > 0]
    return labels


def _best_partition(points: Array, settings: Settings) -> tuple[Array, float]:
    distances = np.sqrt(_squared_distances(points))
    directions = unit(points - settings.centring * points.mean(axis=0))
    partitions = _partitions(directions, min(len(points) // _ROWS_PER_GROUP, _MOST_GROUPS))
    scored = ((labels, _silhouette(distances, labels)) for labels in partitions)
    return max(scored, key=lambda pair: pair[1], default=(np.zeros(len(points), int), -1.0))


def _partitions(directions: Array, most: int) -> Iterator[Array]:
    """Into `most` groups, and each smaller number down to two."""
    neighbours = min(len(directions) // _ROWS_PER_NEIGHBOUR, _NEIGHBOURS) or 1
    nearest = np.argsort(-directions @ directions.T, axis=1)[:, :neighbours]
    for labels in _ward(directions[nearest].mean(axis=1), most):
        yield _polished(directions, labels)


def _ward(points: Array, most: int) -> Iterator[Array]:
    costs, sizes, labels = _squared_distances(points), np.ones(len(points)), np.arange(len(points))
    np.fill_diagonal(costs, np.inf)
    for count in range(len(points), 1, -1):
        if count <= most:
            yield np.unique(labels, return_inverse=True)[1]
        a, b = divmod(int(costs.argmin()), len(points))
        joined = (sizes[a] + sizes) * costs[a] + (sizes[b] + sizes) * costs[b] - sizes * costs[a, b]
        costs[a] = costs[:, a] = joined / (sizes[a] + sizes[b] + sizes)  # Lance and Williams
        costs[b] = costs[:, b] = np.inf
        sizes[a] += sizes[b]
        labels[labels == b] = a


def _polished(directions: Array, labels: Array) -> Array:
    for _ in range(_POLISHES):
        moved = (directions @ centres_of(directions, labels).T).argmax(axis=1)
        if len(np.unique(moved)) <= labels.max():  # a group would vanish
            break
        labels = moved
    return labels


def centres_of(directions: Array, labels: Array) -> Array:
    return unit(_means(directions, labels))


def _means(points: Array, labels: Array) -> Array:
    return np.array([points[labels == n].mean(axis=0) for n in range(labels.max() + 1)])


def _silhouette(distances: Array, labels: Array) -> float:
    members = np.eye(labels.max() + 1, dtype=distances.dtype)[labels]
    sizes, sums = members.sum(axis=0), distances @ members
    within = (sums * members).sum(axis=1) / np.maximum(sizes[labels] - 1, 1)
    between = np.where(members > 0, np.inf, sums / sizes).min(axis=1)
    widths = (between - within) / np.maximum(np.maximum(within, between), 1e-9)
    return float((widths * (sizes[labels] > 1)).mean())


def _squared_distances(points: Array) -> Array:
    squares = np.vecdot(points, points)
    distances: Array = np.maximum(squares[:, None] + squares - 2 * points @ points.T, 0)
    return distances
