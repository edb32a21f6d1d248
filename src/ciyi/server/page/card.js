// The card for one use: its meaning here, what it is part of, and then the word's other meanings.

import { correct, correctionOf, NOT_THE_WORD, undoCorrection } from "./corrections.js";
import { element, marked, quietButton } from "./elements.js";
import { label } from "./labels.js";
import { passageText } from "./passage.js";
import { headword, isSaved, toggleSaved } from "./saved.js";

const percent = (chance) => (chance < 0.005 ? "<1%" : chance >= 0.995 ? ">99%" : `${Math.round(100 * chance)}%`);
const notTheWord = () => ({ sense: NOT_THE_WORD, en: label("notTheWord") });

// A sense's name is for files, and shows only if the user's lexicon says nothing else of it.
export const described = ({ sense, en, gloss }) => (sense === NOT_THE_WORD ? label("notTheWord") : en || gloss || sense);

// `senses` and `dictionary` are undefined until the server has sent them.
export function cardContents(use, { senses, dictionary }, close) {
  const { word } = use;
  const correction = correctionOf(use);
  const choices = senses && choicesOf(word, senses);
  const chosen = correction && { ...correction, ...word.ranking.find(({ sense }) => sense === correction.sense) };
  const here = { ...(chosen ?? word), ...choices?.find(({ sense }) => sense === (chosen ?? word).sense) };
  if (!correction || here.pinyin === "") here.pinyin = word.pinyin; // which a lexicon may lack, or a user overrule
  const meaning = described(here);
  return [
    element("button", { className: "quiet close", ariaLabel: label("close"), onclick: close }, "✕"),
    element("h2", { lang: "zh" }, headword(use), element("span", { lang: "zh-Latn" }, here.pinyin)),
    meaning ? element("p", { className: "meaning" }, meaning) : element("p", { className: "faint" }, label("noMeaning")),
    here.gloss && here.gloss !== meaning && element("p", { className: "gloss", lang: "zh" }, here.gloss),
    word.parts && split(use),
    word.within && phrase(word.within),
    standing(use, here, correction),
    here.examples?.length && example(here.examples[0]),
    choices && element("h3", {}, label("senses")),
    ...(choices ?? []).map((one) => choice(use, one, here)),
    ...(word.ranking.length ? [] : otherEntries(word, dictionary?.entries ?? [])),
    (word.source === "dictionary" || word.within) && element("p", { className: "credit", lang: "en" }, dictionary?.credit),
  ].filter(Boolean);
}

// In an order that no correction changes.
function choicesOf(word, senses) {
  const ranked = word.ranking.filter(({ sense }) => sense !== NOT_THE_WORD);
  return [...ranked.map((one) => ({ ...senses.find(({ sense }) => sense === one.sense), ...one })), notTheWord()];
}

function standing(use, here, correction) {
  const isKept = isSaved(use, here);
  const save = element("button", { id: "save", ariaPressed: String(isKept), onclick: () => toggleSaved(use, here) }, label(isKept ? "saved" : "save"));
  const sureness = use.word.ranking.length > 1 && `${percent(use.word.confidence)} ${label("likely")}`;
  return element(
    "p",
    { className: "row" },
    here.sense !== NOT_THE_WORD && here.pinyin && save,
    element("span", { className: "faint" }, correction ? label("corrected") : sureness),
    correction && quietButton("undo", () => undoCorrection(use)),
  );
}

const belonging = (name, ...contents) =>
  element("p", { className: "belonging" }, element("small", {}, label(name)), element("span", { lang: "zh" }, ...contents));

const phrase = ({ word, pinyin, en }) => belonging("inPhrase", element("mark", {}, word), ` ${pinyin} · ${en}`);

function split({ line, word: { parts } }) {
  const from = parts[0][0];
  const stretch = [...line].slice(from, parts.at(-1)[1]).join("");
  return belonging("splitWord", ...marked(stretch, parts.map(([start, end]) => [start - from, end - from])));
}

function example(text) {
  const pieces = text.split(/【(.*?)】/s).map((piece, at) => (at % 2 ? element("mark", {}, piece) : piece));
  return element("blockquote", { lang: "zh" }, ...pieces);
}

function choice(use, one, here) {
  const isHere = one.sense === here.sense;
  return element(
    "button",
    { className: "choice", value: one.sense, ariaPressed: String(isHere), onclick: () => correct(use, one, passageText()) },
    element("span", {}, one.pinyin !== use.word.pinyin && one.pinyin && element("em", {}, `${one.pinyin} `), described(one)),
    element("small", {}, one.probability !== undefined && percent(one.probability)),
    one.en && one.gloss && element("small", { lang: "zh" }, one.gloss),
  );
}

function otherEntries(word, entries) {
  const others = entries.filter(({ meanings }) => meanings.some((meaning) => !word.en?.includes(meaning)));
  const entry = ({ pinyin, meanings }) => element("p", { lang: "en" }, element("em", {}, `${pinyin} `), meanings.join("; "));
  return others.length ? [element("h3", {}, label("inDictionary")), ...others.map(entry)] : [];
}
