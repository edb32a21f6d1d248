"""Time and memory as the uses grow: python -m benchmarks.discovery_scale SENTENCES"""

import tempfile
from pathlib import Path

from benchmarks.inputs import parser_with_sentences, written
from benchmarks.timing import CIYI, cost
from recipes.sources import load_sentences

_WORD = "了"  # common enough for 100,000 different sentences
_LONGEST = 50


def main() -> None:
    parser = parser_with_sentences(__doc__)
    parser.add_argument("--lines", type=int, nargs="+", default=[25_000, 100_000])
    arguments = parser.parse_args()
    texts = (sentence.text for sentence in load_sentences(arguments.sentences))
    lines = sorted((text for text in texts if _WORD in text), key=lambda t: len(t) > _LONGEST)
    with tempfile.TemporaryDirectory() as folder:
        for count in arguments.lines:
            source = written(Path(folder, "in.txt"), lines[:count])
            output = Path(folder, f"{count}.jsonl")
            spent = cost(*CIYI, "discover", _WORD, "-i", source, "--encoder", "fast", "-o", output)
            uses = output.read_bytes().count(b"\n")
            print(f"{uses:,} uses in {source.stat().st_size / 1e6:.1f} MB: {spent}", flush=True)


if __name__ == "__main__":
    main()
