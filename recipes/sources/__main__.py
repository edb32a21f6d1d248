"""Extract the sources' sentences: python -m recipes.sources CHECKOUTS SENTENCES.tsv"""

import argparse
from pathlib import Path

from recipes.sources import read_sentences, save_sentences

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("checkouts", type=Path, help="a folder of owner+name folders")
parser.add_argument("sentences", type=Path)
arguments = parser.parse_args()
save_sentences(read_sentences(arguments.checkouts), arguments.sentences)
