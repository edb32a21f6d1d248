"""What a user would write with transformers. Prints the seconds that encoding alone takes.

python benchmarks/plain_bert.py FILE BATCH_SIZE
"""

import sys
import time
from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer

NAME, LONGEST = "google-bert/bert-base-chinese", 510

tokenizer, model = AutoTokenizer.from_pretrained(NAME), AutoModel.from_pretrained(NAME).eval()
lines, size = Path(sys.argv[1]).read_text(encoding="utf-8").split("\n"), int(sys.argv[2])
began = time.perf_counter()
pieces = [line[start : start + LONGEST] for line in lines for start in range(0, len(line), LONGEST)]
pieces.sort(key=len)
with torch.inference_mode():
    for start in range(0, len(pieces), size):
        model(**tokenizer(pieces[start : start + size], padding=True, return_tensors="pt"))
print(time.perf_counter() - began)
