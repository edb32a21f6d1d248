"""Recompile the lexicon files that changed: python -m tools.lexicon.compile"""

import sys
from pathlib import Path

from ciyi.errors import CiyiError
from ciyi.formats.sources import read_dataset
from ciyi.methods.contextual import built_in_folder
from ciyi.records import Entry
from ciyi.storage import StoredModel, write_model
from ciyi.training import fit_entries
from ciyi.training.material import gather
from recipes.wordlist.files import lexicon_files, read_words
from tools.shipped import chosen_encoders, shipped_method


def fresh_shards(encoder: str) -> dict[str, dict[str, Entry]]:
    """The compiled shards that still hold exactly what their lexicon files do."""
    try:
        stored = StoredModel(built_in_folder(encoder))
    except CiyiError:  # none yet, or its shared weights or settings have changed
        return {}
    shards = {}
    for path in lexicon_files():
        if (built_in_folder(encoder) / f"{path.stem}.json").exists():
            shard = stored.shard(path.stem)
            if [list(entry.senses) for entry in shard.values()] == list(read_words(path).values()):
                shards[path.stem] = shard
    return shards


def compile_lexicon(encoder: str) -> None:
    method, fresh = shipped_method(encoder), fresh_shards(encoder)

    def compiled(path: Path) -> dict[str, Entry]:
        print(f"{encoder}: {path.name}", file=sys.stderr)
        return fit_entries(method, gather(read_dataset([path], encoding="utf-8"), {}))

    shards = {path.stem: fresh.get(path.stem) or compiled(path) for path in lexicon_files()}
    write_model(built_in_folder(encoder), method, shards)


if __name__ == "__main__":
    for name in chosen_encoders(__doc__):
        compile_lexicon(name)
