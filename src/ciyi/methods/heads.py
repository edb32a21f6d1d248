"""A word's linear head."""

import numpy as np

from ciyi.methods.interface import Lesson
from ciyi.records import Array, Weights


def fit(lesson: Lesson) -> Weights:
    lacking = ~lesson.answers.any(axis=0)
    x = np.concatenate([lesson.features.reshape(-1, 768), lesson.glosses[lacking]])
    y = np.concatenate([lesson.answers, np.eye(len(lesson.senses))[lacking]])
    centre, mean = x.mean(axis=0), y.mean(axis=0)
    x = x - centre
    weights = 8 * np.linalg.solve(x @ x.T + 100 * np.eye(len(x)), y - mean).T @ x
    shares = np.array([sense.share or 1 for sense in lesson.senses])
    return {
        "weights": weights.astype(np.float32),
        "bias": 8 * mean + np.log(shares) - weights @ centre,
    }


def score(head: Weights, features: Array) -> Array:
    scores: Array = features @ head["weights"].T + head["bias"]
    return scores
