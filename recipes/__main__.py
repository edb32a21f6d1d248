"""Build the built-in model from checkouts of the public sources, and print where it is."""

import argparse
import math
import sys
from pathlib import Path

from ciyi.errors import CiyiError, require_extra
from ciyi.methods.contextual import ENCODERS
from recipes import small
from recipes.labelling.store import LABELS
from recipes.steps import ROOT, Work
from recipes.wordlist.files import LEXICON

_TOKENS = 150_000_000
_INSTALLED = ROOT / "src/ciyi/builtin"


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m recipes", description=__doc__)
    parser.add_argument("checkouts", type=Path, help="a folder of owner+name folders")
    parser.add_argument("work", type=Path, help="where the steps keep their outputs")
    parser.add_argument("--install", action="store_true", help="put the result in src/ciyi/builtin")
    parser.add_argument("--encoder", choices=ENCODERS, help="build only this one")
    parser.add_argument("--distil", action="store_true", help="make the fast encoder anew")
    parser.add_argument("--tokens", type=int, help=f"to distil on; by default {_TOKENS:,}")
    parser.add_argument("--characters", type=int, help="for the teacher to read; by default all")
    parser.add_argument("--small", action="store_true", help="try every step on a sample")
    parser.add_argument("--lexicon", type=Path, default=LEXICON, metavar="FOLDER")
    parser.add_argument("--labels", type=Path, default=LABELS, metavar="FOLDER")
    given = parser.parse_args()
    if given.install and (given.small or given.encoder):
        parser.error("--install needs the whole model: drop --small and --encoder")
    for name, number in (("tokens", given.tokens), ("characters", given.characters)):
        if number is not None and (number < 1 or not (given.distil or given.small)):
            parser.error(f"--{name} takes a number above 0, and goes with --distil")
    if (given.distil or given.small) and given.encoder == "base":
        parser.error("--distil and --small make the fast encoder: drop --encoder base")
    for folder in (given.checkouts, given.lexicon, given.labels):
        if not folder.is_dir():
            parser.error(f"{folder} is not a folder")
    return given


def main() -> None:
    given = _arguments()
    require_extra("recipes", "torch")
    from recipes.build import build, install, missing_sources

    if given.install and (missing := missing_sources(given.checkouts)):
        raise CiyiError(f"--install needs all of the sources. Check out {', '.join(missing)}.")
    encoders = ["fast"] if given.small else [given.encoder] if given.encoder else ENCODERS
    tokens = given.tokens or (small.TOKENS if given.small else _TOKENS if given.distil else None)
    # A small build's snapshot must never be taken for the real one.
    work = Work(given.work / "small" if given.small else given.work)
    sources = given.checkouts, given.lexicon, given.labels
    built = build(work, *sources, encoders, tokens, given.small, given.characters or math.inf)
    if given.install:
        install(built, _INSTALLED)
    print(_INSTALLED if given.install else built)


if __name__ == "__main__":
    try:
        main()
    except CiyiError as error:
        sys.exit(f"recipes: {error}")
