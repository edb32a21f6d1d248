"""The sizes past which input is refused."""

LINE_CHARACTERS = 1_000_000
TABLE_BYTES = 500_000_000
SENSES_PER_WORD = 200
WORD_CHARACTERS = 100
REQUEST_CHARACTERS = 100_000
UPLOAD_BYTES = 20_000_000  # a file that the reader page opens
UPLOAD_CHARACTERS = 2_000_000
DECK_BYTES = 5_000_000  # the saved words that the reader page sends
DOCUMENT_BYTES = 300_000_000  # an epub or docx unpacked, with its pictures
MARKUP_BYTES = 50_000_000  # a document's text and markup
REPEATED_CHARACTERS = 20_000_000  # of one record, over all of its rows in `tag --per-mention`
