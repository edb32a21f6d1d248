"""The weights that the built-in model's words share, as the tools read and replace them."""

import argparse

import safetensors.numpy

from ciyi.files import replacing
from ciyi.methods.contextual import ENCODERS, Contextual, built_in_folder, shipped_weights
from ciyi.records import Weights
from tools.vector_cache import CachedEncoder


def chosen_encoders(description: str | None) -> list[str]:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--encoder", choices=ENCODERS, help="only this one")
    encoder = parser.parse_args().encoder
    return [encoder] if encoder else list(ENCODERS)


def shipped_method(encoder: str) -> Contextual:
    method = Contextual(encoder, shipped_weights(encoder))
    if encoder == "base":
        method.encoder = CachedEncoder()
    return method


def replace_part(encoder: str, part: str, arrays: Weights) -> None:
    """Store one part. The built-in model won't load again until it is recompiled."""
    weights = shipped_weights(encoder) | {f"{part}/{n}": a.copy() for n, a in arrays.items()}
    with replacing(built_in_folder(encoder) / "shared.safetensors") as draft:
        draft.write_bytes(safetensors.numpy.save(weights))
