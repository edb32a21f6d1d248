import numpy as np
import pytest
from sklearn.naive_bayes import CategoricalNB
from sklearn.svm import SVC

from ciyi.paper import bayes, cnn, dbn, descent, svm
from ciyi.tagging.method import softmax


@pytest.fixture
def random():
    return np.random.default_rng(0)


@pytest.fixture
def matrices(random):
    bits = random.integers(0, 2, (9, 12, 16)).astype(float)
    bits[:4, :6] = 0  # NULL padding, whose equal patches tie in the pooling
    return bits


@pytest.fixture
def answers():
    return np.eye(3, dtype=bool)[np.arange(9) % 3]


def drawn(random, **shapes):
    return {name: random.normal(0, 0.3, shape) for name, shape in shapes.items()}


def assert_gradients(found, weights, scores, answers, penalised):
    """Against central differences of equation 8, with λ = 0.1, for every weight."""

    def loss():
        return -np.log(softmax(scores())[answers]).mean() + 0.1 * (weights[penalised] ** 2).sum()

    assert found.keys() == weights.keys()
    for name, array in weights.items():
        for index in np.ndindex(array.shape):
            array[index] += 1e-6
            above = loss()
            array[index] -= 2e-6
            below = loss()
            array[index] += 1e-6
            assert found[name][index] == pytest.approx((above - below) / 2e-6, abs=1e-6)


def test_the_cnn_computes_equations_one_to_five_as_written(random, matrices):
    weights = drawn(random, w=(32, 4), b=4, W=(3, 4), B=3)
    for V, Y in zip(matrices, cnn.score(weights, matrices), strict=True):
        D = [
            max(max(0, (w.reshape(2, 16) * V[i : i + 2]).sum() + b) for i in range(11))
            for w, b in zip(weights["w"].T, weights["b"], strict=True)
        ]
        np.testing.assert_allclose(Y, weights["W"] @ D + weights["B"])


@pytest.mark.parametrize("height", [1, 2, 12])
def test_the_cnns_gradients_match_finite_differences(random, matrices, answers, height):
    weights = drawn(random, w=(height * 16, 4), b=4, W=(3, 4), B=3)
    weights["w"][:, 0], weights["b"][0] = -np.abs(weights["w"][:, 0]), 0.5  # NULL wins this one
    found = cnn.gradients(weights, cnn.patches_of(matrices, height), answers * 1.0, 0.1)
    assert_gradients(found, weights, lambda: cnn.score(weights, matrices), answers, "W")


def test_the_dbns_gradients_reach_every_layer(random, matrices, answers):
    weights = drawn(random, W0=(3, 192), B0=3, W1=(4, 3), B1=4, W2=(3, 4), B2=3)
    found = dbn.gradients(weights, matrices.reshape(9, -1), answers * 1.0, 0.1)
    assert_gradients(found, weights, lambda: dbn.score(weights, matrices), answers, "W2")


@pytest.mark.parametrize(("optimiser", "expected"), [("gd", [0.8, 3.6]), ("adam", [0.9, 3.9])])
def test_one_step_of_descent(optimiser, expected):
    def gradients(weights, inputs, targets, penalty):
        return {"x": np.array([2.0, 4.0])}

    options = {"iterations": 1, "learning_rate": 0.1, "penalty": 0, "optimiser": optimiser}
    moved = descent.descend({"x": np.array([1.0, 4.0])}, gradients, [(None, None)], **options)
    assert moved["x"] == pytest.approx(expected)


def test_batches_hold_every_example_once(random):
    batches = descent.batch_rows(600, random)
    assert len(batches) == 3
    assert sorted(np.concatenate(batches)) == list(range(600))


def test_the_stored_svm_gives_scikit_learns_margins(random, matrices, answers):
    scores = svm.score(svm.fit(matrices, answers, random, cost=2, gamma=0.02), matrices)
    bits = matrices.reshape(9, -1)
    margins = [SVC(C=2, gamma=0.02).fit(bits, fits).decision_function(bits) for fits in answers.T]
    np.testing.assert_allclose(scores.T, 2 * np.array(margins), atol=1e-6)


def test_bayes_is_scikit_learns_on_the_two_nearest_forms(random, answers):
    ids = np.array([random.permutation([0, 0, 0, 0, 1, 1, 1, 2, 2]) for _ in range(12)]).T
    scores = bayes.score(bayes.fit(ids, answers, random, smoothing=0.3), ids)
    reference = CategoricalNB(alpha=0.3).fit(ids[:, [3, 6]], answers.argmax(axis=1))
    np.testing.assert_allclose(softmax(scores), reference.predict_proba(ids[:, [3, 6]]))
