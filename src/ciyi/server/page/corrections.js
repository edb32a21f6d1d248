// The reader's corrections, as labelled sentences that `--lexicon` takes.
// One holds wherever its sentence stands; the neighbours only choose among several.

import { Collection } from "./collection.js";
import { rangesOf, sentenceAround, shifted, spelling } from "./sentences.js";

export const NOT_THE_WORD = "-";
const COLUMNS = ["text", "start", "end", "word", "sense"];
// As in formats/delimited.py, whose reader takes the apostrophe off again.
const FORMULA = /^'*(?:[\t\r]|\s*[=+\-@])/;

export const corrections = new Collection("corrections");

const letters = (text) => text.replace(/[^\p{L}\p{N}]/gu, "");
const firstCharacter = (text) => String.fromCodePoint(text.codePointAt(0));

// Where a word stands, without the punctuation that is often typed later.
function situation(text, word) {
  const { before, sentence, after, ranges } = sentenceAround(text, rangesOf(word));
  const lead = [...sentence].slice(0, ranges[0][0]).join("");
  const spot = [letters(lead), spelling(text, word), letters(sentence)].join(" ");
  return { spot, before: letters(before), after: letters(after) };
}

let index; // by first character, so that most words are passed over at once
function reindex() {
  const located = [...corrections.rows].map(([key, row]) => ({ key, row, ...situation(row.text, row) }));
  index = Map.groupBy(located, ({ row }) => firstCharacter(row.word));
}
corrections.addEventListener("change", reindex);
reindex();

// The corrections of this use's sentence, from the worst fit to the best.
function candidates({ line, word }) {
  const some = index.get(firstCharacter(word.parts ? spelling(line, word) : word.text));
  if (!some) return [];
  const { spot, before, after } = situation(line, word);
  const grewFrom = (one, other) => one.before.endsWith(other.before) && one.after.startsWith(other.after);
  return some
    .filter((one) => one.spot === spot)
    .map((one) => ({
      ...one,
      fit: (one.before === before) + (one.after === after),
      isHere: grewFrom({ before, after }, one) || grewFrom(one, { before, after }),
    }))
    .sort((one, other) => one.isHere - other.isHere || one.fit - other.fit);
}

export function correctionOf(use) {
  const has = (sense) => sense === NOT_THE_WORD || use.word.ranking.some((choice) => choice.sense === sense);
  return use.word.ranking.length ? candidates(use).findLast(({ row }) => has(row.sense))?.row : undefined;
}

// It replaces earlier ones, but for those of the same sentence elsewhere in `wholeText`.
export function correct(use, { sense, en, gloss }, wholeText) {
  const { before, sentence, after, ranges } = sentenceAround(use.line, rangesOf(use.word));
  const parts = shifted(ranges, [...before].length);
  const instance = {
    text: before + sentence + after,
    start: parts[0][0],
    end: parts.at(-1)[1],
    word: spelling(use.line, use.word),
    ...(use.word.parts && { parts }),
  };
  const shown = correctionOf(use);
  const replaced = candidates(use).filter(({ row, isHere }) => isHere || (row === shown && !wholeText.includes(row.text)));
  corrections.change(...replaced.map(({ key }) => [key]), [JSON.stringify(instance), { ...instance, sense, en, gloss }]);
}

export function undoCorrection(use) {
  const shown = correctionOf(use);
  const undone = candidates(use).filter(({ row, isHere }) => isHere || row === shown);
  corrections.change(...undone.map(({ key }) => [key]));
}

export function correctionsCsv(rows) {
  const cell = (value = "") => {
    const text = Array.isArray(value) ? JSON.stringify(value) : String(value);
    return `"${text !== NOT_THE_WORD && FORMULA.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;
  };
  const columns = rows.some((row) => row.parts) ? [...COLUMNS, "parts"] : COLUMNS;
  const lines = rows.map((row) => columns.map((name) => cell(row[name])));
  return `\ufeff${[columns, ...lines].join("\r\n")}\r\n`;
}
