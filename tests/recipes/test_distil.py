import numpy as np
import pytest

from ciyi.encoder.vocabulary import Vocabulary
from recipes.distil.shards import HINTS, PIECES, START, STUDENT, WINDOWS, Shard

torch = pytest.importorskip("torch", reason="it needs the recipes extra")

from recipes.distil import train  # noqa: E402
from recipes.distil.embeddings import start_embeddings  # noqa: E402
from recipes.distil.export import export_student  # noqa: E402
from recipes.distil.student import WIDTH, Student, trained_student  # noqa: E402
from recipes.fitting.parts import method_of  # noqa: E402

CHARACTERS = "春夏秋冬东南西北"
LISTING = "\n".join(["[UNK]", "[CLS]", "[SEP]", *CHARACTERS]).encode()
RANDOM = np.random.default_rng(0)
TEXTS = ["".join(RANDOM.choice(list(CHARACTERS), RANDOM.integers(4, 9))) for _ in range(40)]
WANTED = RANDOM.normal(size=(3 + len(CHARACTERS), WIDTH)).astype(np.float32)  # for each token
TOKENS = 1200


def shard_of(texts):
    rows = [Vocabulary(LISTING).tokenize(text).ids for text in texts]
    ids = np.concatenate(rows)
    return Shard(np.array([*map(len, rows)]), ids, np.ones(len(ids), np.float32), WANTED[ids])


@pytest.fixture(scope="module")
def given(tmp_path_factory):
    """One folder for the snapshot, the vocabulary, the teacher's shards and the embeddings."""
    folder = tmp_path_factory.mktemp("given")
    (folder / PIECES).write_bytes(LISTING)
    (folder / WINDOWS).write_bytes("\n".join(TEXTS).encode())
    np.save(folder / HINTS, RANDOM.normal(size=WANTED.shape).astype(np.float32))
    for number in (0, 1):
        shard_of(TEXTS[number::2]).save(folder / f"shard-{number}.npz")
    start_embeddings(folder, folder, folder)
    return folder


@pytest.fixture(scope="module")
def trained(given, tmp_path_factory):
    train.train_student(folder := tmp_path_factory.mktemp("trained"), given, given, TOKENS)
    return folder


def test_a_shard_keeps_its_targets_closely(given):
    stored, exact = Shard.load(given / "shard-0.npz"), shard_of(TEXTS[::2])
    assert np.square(stored.targets - exact.targets).mean() < 1e-3


def test_only_pairs_of_han_characters_that_were_met_get_embeddings(given):
    pieces = LISTING.decode().split()
    keys = torch.load(given / START)["pair_keys"].tolist()
    pairs = {pieces[key // len(pieces)] + pieces[key % len(pieces)] for key in keys}
    assert pairs == {text[at : at + 2] for text in TEXTS for at in range(len(text) - 1)}


def test_training_brings_the_student_nearer_the_teacher(given, trained):
    torch.manual_seed(0)
    untrained = Student(torch.load(given / START)).requires_grad_(False)
    ids, *_, wanted = map(
        torch.from_numpy, train._padded(shard_of(TEXTS[:1]), np.array([0]), RANDOM)
    )
    before, after = (
        (s(ids) - wanted).square().mean() for s in (untrained, trained_student(trained))
    )
    assert after < before


def test_padding_changes_no_vector(trained):
    ids, is_real, *_ = map(torch.from_numpy, train._padded(shard_of(TEXTS), np.arange(8), RANDOM))
    student, shortest = trained_student(trained), is_real.sum(1).argmin()
    own = is_real[shortest]
    assert not own.all()
    alone = student(ids[shortest, own][None])[0]
    assert torch.allclose(student(ids, is_real)[shortest, own], alone, atol=1e-4)


def test_an_interrupted_run_ends_with_the_same_weights(given, trained, tmp_path, monkeypatch):
    step, steps = train._step, []

    def failing_once(*arguments):
        steps.append(arguments[-1])
        if len(steps) == 4:
            raise KeyboardInterrupt
        return step(*arguments)

    monkeypatch.setattr(train, "_SECONDS_PER_CHECKPOINT", 0)
    monkeypatch.setattr(train, "_step", failing_once)
    with pytest.raises(KeyboardInterrupt):
        train.train_student(tmp_path, given, given, TOKENS)
    train.train_student(tmp_path, given, given, TOKENS)
    assert steps[4] == steps[3] != steps[0]  # it went on at the same rate
    ours, theirs = (torch.load(folder / STUDENT) for folder in (tmp_path, trained))
    assert all(torch.allclose(ours[name], theirs[name], atol=1e-5) for name in theirs)


def test_the_exported_graph_gives_the_students_vectors(given, trained, tmp_path):
    (output := tmp_path / "encoder").mkdir()
    export_student(output, given, given, trained)
    packed = method_of(output).encoder.encode(TEXTS[:1])[TEXTS[0]]
    exact = trained_student(trained)(torch.from_numpy(shard_of(TEXTS[:1]).ids)[None])[0, 1:-1]
    assert torch.cosine_similarity(torch.from_numpy(packed), exact).min() > 0.98
