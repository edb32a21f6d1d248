"""Train the judge of split words, on examples and on labelled meetings of their parts."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from ciyi.lexicon.builtin import BuiltInText
from ciyi.lexicon.dictionary import default_dictionary
from ciyi.methods.contextual import Contextual, as_part
from ciyi.progress import chunks
from ciyi.records import Array, Ranges, Weights
from ciyi.tagging.candidates import listed_spans, split_candidates
from ciyi.tagging.clues import BUCKETS
from ciyi.tagging.splits import SplitJudge, split_features
from ciyi.tagging.vectors import character_vectors
from ciyi.text.batch import Batch, passages
from ciyi.text.line import Line
from recipes.fitting.data import MENTIONS_AT_ONCE, Data, Inputs, load_data, validates
from recipes.fitting.parts import method_of, save_parts
from recipes.labelling.store import IN_A_NAME, NOT_THE_WORD

_HIDDEN, _DROPOUT, _RATE, _EPOCHS, _BATCH = 64, 0.3, 3e-3, 12, 128
_THRESHOLD = 0.5

_Verdicts = dict[Line, dict[Ranges | None, bool]]  # under None, the verdict on all other meetings


def fit_splits(output: Path, inputs: Inputs, text: Path, encoder: Path, finder: Path) -> None:
    meetings = _meetings(
        method_of(encoder, finder), BuiltInText(text), _verdicts(load_data(inputs))
    )
    rows, buckets, answers, is_held = map(np.concatenate, zip(*meetings, strict=True))
    weights = train(rows[~is_held], buckets[~is_held], answers[~is_held])
    believed = SplitJudge(weights).probabilities(rows[is_held], buckets[is_held]) > _THRESHOLD
    for kind, name in ((True, "split uses"), (False, "chance meetings")):
        own = believed[answers[is_held] == kind]
        print(f"  Held out, {own.sum()} of {len(own)} {name} are taken for split uses")
    save_parts(output, as_part("splits", train(rows, buckets, answers)))


def _verdicts(data: Data) -> _Verdicts:
    verdicts: _Verdicts = {}
    for cut in data.labels.cuts():
        if cut.names is not None and (line := data.line(cut.sentence.text)).places is None:
            verdicts[line] = {None: False} | dict.fromkeys(cut.splits, True)
    for marked in data.marked:
        if len(marked.mention.ranges) > 1:
            own = verdicts.setdefault(marked.mention.line, {} if marked.is_real else {None: False})
            own[marked.mention.ranges] = marked.label not in (NOT_THE_WORD, IN_A_NAME)
    return verdicts


def _meetings(
    method: Contextual, text: BuiltInText, verdicts: _Verdicts
) -> Iterator[tuple[Array, ...]]:
    for lines in chunks(list(verdicts), MENTIONS_AT_ONCE):
        batch = Batch([passage for line in lines for passage in passages(line)])
        judged = []
        for claim in split_candidates(batch, text.splits):
            line, ranges, _ = batch.mention(claim.ranges, claim.key)
            if (verdict := verdicts[line].get(ranges, verdicts[line].get(None))) is not None:
                judged.append((claim, verdict, validates(line)))
        if judged:
            claims, answers, is_held = zip(*judged, strict=True)
            vectors = character_vectors(method.encoder, batch)
            gaps, _ = method.finder.read(
                batch, listed_spans(batch, text, default_dictionary()), vectors
            )
            yield (
                *split_features(batch, vectors, gaps, claims),
                np.array(answers),
                np.array(is_held),
            )


def train(rows: Array, buckets: Array, answers: Array) -> Weights:
    torch.manual_seed(0)
    centre, scale = rows.mean(axis=0), 8 / np.sqrt(rows.shape[1]) / (rows.std(axis=0) + 1e-3)
    inputs, wanted = torch.tensor((rows - centre) * scale).float(), torch.tensor(answers).float()
    used, columns = torch.tensor(buckets).unique(return_inverse=True)
    layer, last = nn.Linear(rows.shape[1], _HIDDEN), nn.Linear(_HIDDEN, 1, bias=False)
    strings = torch.zeros(len(used), requires_grad=True)
    groups = [{"params": [*layer.parameters(), last.weight]}, {"params": [strings], "eps": 3e-4}]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.1)
    steps = max(len(rows) // _BATCH, 3)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, [_RATE, 4 * _RATE], _EPOCHS * steps)
    for _ in range(_EPOCHS):
        for batch in torch.randperm(len(rows)).tensor_split(steps):
            hidden = layer(functional.dropout(inputs[batch], _DROPOUT)).relu()
            scores = last(functional.dropout(hidden, _DROPOUT))[:, 0]
            scores = scores + functional.dropout(strings[columns[batch]], _DROPOUT).sum(1)
            optimiser.zero_grad()
            functional.binary_cross_entropy_with_logits(scores, wanted[batch]).backward()
            optimiser.step()
            schedule.step()
    of_rows = layer.weight.detach().numpy().T * scale[:, None]
    parts = {
        "rows": of_rows,
        "bias": layer.bias.detach().numpy() - centre @ of_rows,
        "output": last.weight.detach().numpy()[0],
        "buckets": np.bincount(used, strings.detach(), BUCKETS),
        "threshold": np.array([_THRESHOLD]),
    }
    return {name: part.astype(np.float16) for name, part in parts.items()}
