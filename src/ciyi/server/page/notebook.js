// All that the browser keeps for the reader: saved words, corrections and other texts.

import { deckOf, Latest, sensesOf } from "./api.js";
import { described } from "./card.js";
import { corrections, correctionsCsv, NOT_THE_WORD } from "./corrections.js";
import { byId, download, element, marked, quietButton } from "./elements.js";
import { label } from "./labels.js";
import { saved } from "./saved.js";
import { rangesOf, sentenceAround } from "./sentences.js";
import { otherTexts, removeText } from "./shelf.js";

const CHECK_MS = 3000;

const notebook = byId("notebook");
const makingDeck = new Latest();
const sensesByWord = new Map();

// 0.1.0 kept no meaning with a correction, and could keep a sense of another word.
async function checkOlderCorrections() {
  const older = [...corrections.rows.values()].filter((row) => !("en" in row) && row.sense !== NOT_THE_WORD);
  const signal = AbortSignal.timeout(CHECK_MS); // without the server, they stay as they are
  const check = async (word) => sensesByWord.set(word, await sensesOf(word, signal));
  await Promise.allSettled([...new Set(older.map(({ word }) => word))].map(check));
}

// Undefined if the word has no such sense.
const senseOf = (row) =>
  "en" in row || row.sense === NOT_THE_WORD || !sensesByWord.has(row.word)
    ? row
    : sensesByWord.get(row.word).find(({ sense }) => sense === row.sense);

const item = (heading, sentence, remove) =>
  element("li", {}, element("div", {}, ...heading), quietButton("remove", remove), element("small", { lang: "zh" }, ...sentence));

const headed = (word, ...rest) => [element("strong", { lang: "zh" }, word), " ", ...rest];

function savedItem([key, { card, ranges }]) {
  const heading = headed(card.written, element("em", {}, `${card.pinyin} `), described(card));
  return item(heading, marked(card.example, ranges), () => saved.change([key]));
}

function correctionItem([key, row]) {
  const { sentence, ranges } = sentenceAround(row.text, rangesOf(row));
  const sense = senseOf(row);
  const meaning = sense ? described(sense) : element("span", { className: "doubt" }, label("noSuchSense"));
  return item(headed(row.word, meaning), marked(sentence, ranges), () => corrections.change([key]));
}

function textItem({ id, name, text, time }) {
  const onclick = () => notebook.dispatchEvent(new CustomEvent("take", { detail: id }));
  const title = element("button", { className: "quiet title", onclick }, name ?? [...text.trim().slice(0, 60)].slice(0, 20).join(""));
  const locale = document.documentElement.lang;
  const size = `${text.length.toLocaleString(locale)} ${label("characters")} · ${new Date(time).toLocaleDateString(locale)}`;
  return item([title], [size], () => {
    removeText(id);
    showNotebook();
  });
}

export function showNotebook() {
  byId("count").textContent = saved.rows.size + corrections.rows.size || "";
  if (!notebook.open) return;
  const hadFocus = notebook.contains(document.activeElement);
  const list = (id, items) => byId(id).replaceChildren(...items);
  list("saved", [...saved.rows].reverse().map(savedItem));
  list("corrections", [...corrections.rows].reverse().map(correctionItem));
  list("texts", otherTexts().map(textItem));
  byId("deck").hidden = !saved.rows.size;
  byId("download").hidden = !corrections.rows.size;
  if (hadFocus && !notebook.contains(document.activeElement)) byId("close-notebook").focus({ preventScroll: true });
}

byId("open-notebook").onclick = async () => {
  if (notebook.open) return notebook.close();
  notebook.show();
  showNotebook();
  await checkOlderCorrections();
  showNotebook();
};
byId("close-notebook").onclick = () => notebook.close();
byId("download").onclick = async () => {
  await checkOlderCorrections();
  const rows = [...corrections.rows.values()].filter(senseOf);
  download(new Blob([correctionsCsv(rows)], { type: "text/csv" }), "ciyi-corrections.csv");
};
byId("deck").onclick = () =>
  makingDeck.run("noDeck", async (signal) => {
    const cards = [...saved.rows.values()].map(({ card }) => card);
    download(await deckOf(cards, signal), "ciyi-words.apkg");
  });
