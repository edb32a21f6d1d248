"""Bring a model of format 1 up to date as it is read. Its files are left as they are."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import safetensors.numpy

from ciyi.lexicon.builtin import built_in_text
from ciyi.methods.contextual import TEXT_SETTINGS, as_part, shipped_weights
from ciyi.methods.heads import Scales
from ciyi.records import NOT_THE_WORD, Entry, Weights

_SCALES = Scales(glosses=4.5, examples=6.4, prior=0.5, odd_distance=3.5)  # were in the code
_FOR_THE_CUT = ("finder/", "cut/", "splits/", "readings/")
_FOR_ITS_FAST = Path(__file__).with_name("format_1_fast.safetensors")


def settings(stored: Mapping[str, Any]) -> dict[str, Any]:
    """Its heads work under today's folding and windows, which differ in few places."""
    return {**stored, **{k: v for k, v in TEXT_SETTINGS.items() if stored.get(k) == 1}}


def weights(method: str, settings: Mapping[str, Any], stored: Weights) -> Weights:
    """Its finder knew no names, split words or readings. `base` has not changed, so it takes
    those that ship. Its `fast` is an earlier one, for which some were fitted and are kept."""
    if method != "contextual":
        return stored
    is_base = settings["encoder"] == "base"
    shipped = shipped_weights("base") if is_base else safetensors.numpy.load_file(_FOR_ITS_FAST)
    return (
        {name: array for name, array in stored.items() if not name.startswith(_FOR_THE_CUT)}
        | {name: array for name, array in shipped.items() if name.startswith(_FOR_THE_CUT)}
        | as_part("scales", _SCALES._asdict())
    )


def own_words(entries: Mapping[str, Entry]) -> list[str]:
    """It didn't record which words were the user's: those with a sense that we never shipped."""
    ours = built_in_text()
    return [
        key
        for key, entry in entries.items()
        if {sense.sense for sense in entry.senses}
        - {NOT_THE_WORD}
        - {sense.sense for sense in ours.senses(key)}
    ]
