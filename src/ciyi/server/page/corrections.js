// The reader's corrections, as labelled sentences that `--lexicon` takes.

import { stored } from "./stored.js";

const COLUMNS = ["text", "start", "end", "word", "sense"];
// As in formats/delimited.py, whose reader takes the apostrophe off again.
const FORMULA = /^'*(?:[\t\r]|\s*[=+\-@])/;

let rows = stored.get("corrections") ?? {};
addEventListener("storage", () => (rows = stored.get("corrections") ?? {})); // another tab's

// A use with its own sentence and the one to each side, so that a long line isn't kept whole.
function instance({ characters, word }) {
  const before = word.start && characters.lastIndexOf("。", word.start - 1);
  const from = before > 0 ? characters.lastIndexOf("。", before - 1) + 1 : 0;
  const after = characters.indexOf("。", word.end);
  const to = (after >= 0 && characters.indexOf("。", after + 1) + 1) || characters.length;
  const text = characters.slice(from, to).join("");
  return { text, start: word.start - from, end: word.end - from, word: word.text };
}

const keyOf = (use) => (use.key ??= JSON.stringify(instance(use)));

export const correctionCount = () => Object.keys(rows).length;

export const correctionOf = (use) => rows[keyOf(use)]?.sense;

// Without a sense, the correction is withdrawn. Returns whether the browser kept the change.
export function correct(use, sense) {
  if (sense === undefined) delete rows[keyOf(use)];
  else rows[keyOf(use)] = { ...instance(use), sense };
  return stored.set("corrections", rows);
}

export function correctionsCsv() {
  const cell = (value) => {
    const guard = value !== "-" && FORMULA.test(value) ? "'" : "";
    return `"${guard}${String(value).replaceAll('"', '""')}"`;
  };
  const lines = Object.values(rows).map((row) => COLUMNS.map((name) => cell(row[name])));
  return `\ufeff${[COLUMNS, ...lines].join("\r\n")}\r\n`;
}
