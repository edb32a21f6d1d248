"""Time `ciyi pinyin` beside g2pM, as whole commands: python -m benchmarks.pinyin_speed SENTENCES"""

import sys
import tempfile
from pathlib import Path

from benchmarks.inputs import parser_with_sentences, sentences, written
from benchmarks.timing import CIYI, in_turns

_G2PM = """import sys, g2pM
model = g2pM.G2pM()
for line in open(sys.argv[1], encoding="utf-8"): print(*model(line.strip(), char_split=True))"""


def main() -> None:
    parser = parser_with_sentences(__doc__)
    parser.add_argument("--encoder", default="fast")
    parser.add_argument("--lines", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--g2pm-python", default=sys.executable, help="one that has g2pM")
    arguments = parser.parse_args()
    lines = sentences(arguments.sentences, arguments.lines)
    with tempfile.TemporaryDirectory() as scratch:
        source = written(Path(scratch, "text.txt"), lines)
        ours = (*CIYI, "pinyin", "-i", source, "--style", "numbers", "--encoder", arguments.encoder)
        costs = in_turns([ours, (arguments.g2pm_python, "-c", _G2PM, source)], arguments.rounds)
    characters = sum(map(len, lines))
    for name, cost in zip(("ciyi", "g2pM"), costs, strict=True):
        print(f"{name}: {cost}, {characters / cost.seconds:,.0f} characters a second")
    print(f"ciyi is {costs[1].seconds / costs[0].seconds:.2f} times as fast")


if __name__ == "__main__":
    main()
