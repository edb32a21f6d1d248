// The reader: send the text, show its words, and follow the one that is selected.

import { cardContents } from "./card.js";
import { correct, correctionCount, correctionOf, correctionsCsv } from "./corrections.js";
import { element } from "./elements.js";
import { label, showLabels, switchLanguage } from "./labels.js";
import { stored } from "./stored.js";

const SURE_FROM = 0.8;
const EXAMPLE = `周末我去还书，发现图书馆还没开门，就在门口的长椅上坐了一会儿。
卖花的姑娘说，她花了三年才学会这一行。我挑了两盆，她又送我一个苹果。
这份人情，真不知道该怎么还。`;

const byId = (id) => document.getElementById(id);
const sensesOf = new Map();
let uses = []; // each is { characters, word, node }
let selected = null;

async function ask(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  const response = await fetch(path, body && { ...post, body: JSON.stringify(body) }).catch(() => {
    throw new Error(label("unreachable"));
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

function say(message) {
  byId("status").textContent = message;
}

async function read() {
  const text = byId("text").value;
  stored.set("text", text);
  byId("read").disabled = byId("example").disabled = true;
  say(label("working"));
  try {
    const lines = await ask("api/tag", { text, ranking: true });
    uses = [];
    const passage = new DocumentFragment();
    for (const line of lines) passage.append(paragraph(line));
    byId("passage").replaceChildren(passage);
    byId("legend").hidden = !uses.length;
    say(uses.length || !text.trim() ? "" : label("nothing"));
    if (uses.length) uses[0].node.tabIndex = 0;
    select(null);
  } catch (error) {
    say(error.message);
  }
  byId("read").disabled = byId("example").disabled = false;
}

function paragraph({ text, words }) {
  const characters = [...text]; // offsets count code points, and a string counts UTF-16 units
  const shown = element("p");
  let done = 0;
  for (const word of words) {
    const use = { characters, word, node: element("span", { role: "button", tabIndex: -1 }) };
    use.node.onclick = () => select(use);
    use.node.onkeydown = (event) => move(event, use);
    showWord(use);
    uses.push(use);
    shown.append(characters.slice(done, word.start).join(""), use.node);
    done = word.end;
  }
  shown.append(characters.slice(done).join(""));
  return shown;
}

function showWord(use) {
  const { text, ranking, confidence, sense } = use.word;
  const corrected = correctionCount() ? correctionOf(use) : undefined;
  const reading = ranking.find((choice) => choice.sense === (corrected ?? sense))?.pinyin;
  const varies = reading && ranking.some(({ pinyin }) => pinyin && pinyin !== reading);
  use.node.className = `word ${corrected ? "corrected" : confidence < SURE_FROM ? "unsure" : ""}`;
  use.node.replaceChildren(varies ? element("ruby", {}, text, element("rt", {}, reading)) : text);
}

function move(event, use) {
  const at = uses.indexOf(use);
  const targets = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: uses.length - 1, Enter: at, " ": at };
  if (!(event.key in targets)) return;
  event.preventDefault();
  select(uses[targets[event.key]] ?? use);
}

async function select(use) {
  selected?.node.removeAttribute("aria-current");
  selected = use;
  if (use) {
    byId("passage").querySelector('[tabindex="0"]').tabIndex = -1; // one tab stop for all words
    Object.assign(use.node, { tabIndex: 0, ariaCurrent: "true" }).focus({ preventScroll: true });
    use.node.scrollIntoView({ block: "nearest" });
    const { word } = use.word;
    try {
      if (!sensesOf.has(word)) sensesOf.set(word, await ask(`api/senses?${new URLSearchParams({ word })}`));
    } catch (error) {
      return say(error.message);
    }
  }
  if (use === selected) refresh();
}

function close() {
  selected?.node.focus();
  select(null);
}

function choose(sense) {
  if (!correct(selected, sense)) say(label("notStored"));
  uses.filter((use) => use.word.word === selected.word.word).forEach(showWord);
  select(selected);
}

function refresh() {
  showLabels();
  byId("text").placeholder = byId("text").ariaLabel = label("paste");
  byId("download").hidden = !correctionCount();
  byId("download").textContent = `${label("download")} (${correctionCount()})`;
  const senses = sensesOf.get(selected?.word.word);
  const hint = [element("p", { className: "faint" }, label("hint"))];
  byId("card").replaceChildren(...(senses ? cardContents(selected, senses, { choose, close }) : hint));
  byId("card").classList.toggle("open", Boolean(senses));
  byId("card").scrollTop = 0;
}

byId("form").onsubmit = (event) => {
  event.preventDefault();
  read();
};
byId("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("read").click();
};
byId("example").onclick = () => {
  const own = byId("text").value; // the reader's text stays, with the example under it
  if (!own.includes(EXAMPLE)) byId("text").value = own.trim() ? `${own}\n${EXAMPLE}` : EXAMPLE;
  read();
};
byId("readings").onchange = ({ target }) => byId("passage").classList.toggle("no-readings", !target.checked);
byId("language").onclick = () => {
  switchLanguage();
  refresh();
};
byId("download").onclick = () => {
  const href = URL.createObjectURL(new Blob([correctionsCsv()], { type: "text/csv" }));
  element("a", { href, download: "ciyi-corrections.csv" }).click();
};
addEventListener("keydown", (event) => event.key === "Escape" && close());

refresh();
byId("text").value = stored.get("text") ?? "";
if (byId("text").value) read();
