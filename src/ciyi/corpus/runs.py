"""A run over a corpus: read it, give each chunk to a view, and write the results."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypedDict, Unpack

from ciyi.corpus.inputs import Corpus
from ciyi.corpus.items import Item, Selection
from ciyi.corpus.job import Job, Runner, run_in_turn, run_overlapped
from ciyi.corpus.mention_rows import MentionRows
from ciyi.corpus.model_source import ModelSource
from ciyi.corpus.reading import InputFormat, Reader
from ciyi.corpus.rendering import Tags
from ciyi.corpus.views import TABLE_FORMATS, Layout, View, with_one_header, workbook_of
from ciyi.errors import CiyiError
from ciyi.formats.sources import PathLike
from ciyi.output import Destination
from ciyi.progress import Progress, silent
from ciyi.text.search import split_words

Paths = PathLike | Iterable[PathLike] | None


class RunOptions(TypedDict, total=False):
    """What every run takes. Most are the command line's options of the same names."""

    text: str | None  # in place of files
    input_format: InputFormat | None
    field: str | None
    encoding: str | None
    format: str | None
    force: bool
    also_read: Paths  # other files that the output must not be
    model: PathLike | None
    lexicon: Paths
    dictionary: PathLike | None
    encoder: str | None
    scheduler: str | None
    progress: Progress


def tag_corpus(
    inputs: Paths = None,
    output: PathLike | None = None,
    *,
    words: Iterable[str] | None = None,
    all_words: bool = False,
    min_confidence: float = 0.0,
    per_mention: bool = False,
    **options: Unpack[RunOptions],
) -> None:
    """Tag files, folders or globs into `output`, as `ciyi tag -i … -o …` does.

    Without `inputs` it reads `text` or standard input, and without `output` it prints. A run
    from files to a file goes on where it stopped.
    """
    listed = split_words(words) if isinstance(words, str) else words
    wanted = None if listed is None else tuple(sorted(listed))  # a set's order varies by process
    selection = Selection(wanted, all_words, float(min_confidence))
    run_view(MentionRows(selection) if per_mention else Tags(selection), inputs, output, options)


def run_view(view: View, inputs: Paths, output: PathLike | None, options: RunOptions) -> None:
    if unknown := sorted(options.keys() - RunOptions.__optional_keys__):
        raise TypeError(f"A corpus run has no option {unknown[0]}.")
    encoding, progress = options.get("encoding"), options.get("progress", silent)
    reader = Reader(options.get("input_format"), options.get("field"), encoding)
    corpus = corpus_of(inputs, options.get("text"), reader)
    lexicons = _names(options.get("lexicon"), "lexicon")
    dictionaries = _names(options.get("dictionary"), "dictionary")
    others = _names(options.get("also_read"), "also_read")
    read = [*corpus.files, *map(Path, lexicons + dictionaries + others)]
    destination = Destination(
        output, options.get("format"), view.formats(corpus.format), read, bool(options.get("force"))
    )
    folder = next(iter(_names(options.get("model"), "model")), None)
    dictionary = next(iter(dictionaries), None)
    source = ModelSource.of(
        folder, lexicons, options.get("encoder"), encoding, progress, dictionary
    )
    source.load()  # a bad model is reported before any input is awaited
    is_one_line = corpus.lines is not None and len(corpus.lines) == 1
    layout = Layout(destination.format, corpus.is_several, not is_one_line, corpus.has_documents)
    job = Job(source, view, layout)
    _write(job, corpus, destination, _runner(options.get("scheduler"), corpus), progress)


def corpus_of(inputs: Paths, text: str | None, reader: Reader) -> Corpus:
    names = _names(inputs, "inputs")
    if names and text is not None:
        raise CiyiError("Both a text and -i are given. Give one, and put quotes around a glob.")
    if inputs is not None and not names:
        raise CiyiError("The list of inputs is empty. Name a file, a folder or a glob.")
    return Corpus(names, reader, text)


def _write(
    job: Job, corpus: Corpus, destination: Destination, run: Runner, progress: Progress
) -> None:
    def chunks() -> Iterator[list[Item]]:
        read = corpus.chunks(progress)
        read = with_one_header(read) if destination.format in TABLE_FORMATS else read
        yield next(read, [])  # even an empty table has a header
        yield from read

    if destination.format == "xlsx":
        destination.write([workbook_of(run(job, enumerate(chunks())))])
    elif destination.is_file and corpus.is_repeatable:
        from ciyi.corpus.resuming import write_resumably

        write_resumably(destination, job, chunks, run)
    else:
        blocks = run(job, enumerate(chunks()))
        destination.write(map(bytes.decode, blocks) if destination.is_terminal else blocks)


def _runner(scheduler: str | None, corpus: Corpus) -> Runner:
    if scheduler is None:
        return run_overlapped if corpus.is_repeatable else run_in_turn
    from ciyi.corpus.dask_runner import dask_runner

    return dask_runner(scheduler)


def _names(paths: Paths, argument: str) -> list[str]:
    if paths is None:
        return []
    try:
        listed = [paths] if isinstance(paths, str | os.PathLike) else paths
        return [os.fspath(path) for path in listed]
    except TypeError:
        raise CiyiError(
            f"A corpus run takes {argument} by path, so that it can be resumed and shared. "
            "Save it, and pass where it is."
        ) from None
