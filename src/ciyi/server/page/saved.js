// Words saved with their sentences: one for each word and sense, as a deck has them.

import { Collection } from "./collection.js";
import { rangesOf, sentenceAround, shifted, spelling } from "./sentences.js";

const MOST_CONTEXT = 60; // characters on each side of the word

export const saved = new Collection("saved");

const keyOf = ({ word }, { sense, pinyin }) => JSON.stringify([word.word, sense ?? pinyin]);

export const isSaved = (use, meaning) => saved.rows.has(keyOf(use, meaning));

export function toggleSaved(use, meaning) {
  if (isSaved(use, meaning)) return saved.change([keyOf(use, meaning)]);
  const { sentence, ranges } = sentenceAround(use.line, rangesOf(use.word));
  const from = Math.max(ranges[0][0] - MOST_CONTEXT, 0);
  const example = [...sentence].slice(from, ranges.at(-1)[1] + MOST_CONTEXT).join("");
  const { sense, pinyin, en, gloss } = meaning;
  const card = { word: use.word.word, written: headword(use), sense, pinyin, en, gloss, example };
  saved.change([keyOf(use, meaning), { card, ranges: shifted(ranges, -from) }]);
}

// As it is written here, unless it is a split word whose object came first.
export function headword({ line, word }) {
  const written = spelling(line, word);
  return word.parts && (word.word.endsWith(written[0]) || word.word[0] === written.at(-1)) ? word.word : written;
}
