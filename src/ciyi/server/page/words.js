// Words in the passage. Each node stands for a use: { line, word, node }.

import { correctionOf, NOT_THE_WORD } from "./corrections.js";
import { byId, element } from "./elements.js";

const uses = new WeakMap();

export const wordNodes = byId("passage").getElementsByClassName("word");

export const useAt = (node) => uses.get(node?.closest(".word"));

export function showWords(paragraph, { text: line, words }) {
  const characters = [...line]; // offsets count code points, and a string counts UTF-16 units
  const shown = new DocumentFragment();
  let done = 0;
  for (const word of words) {
    const use = { line, word, node: element("span", { tabIndex: -1 }) };
    use.node.setAttribute("role", "button");
    uses.set(use.node, use);
    showWord(use, correctionOf(use));
    if (word.start > done) shown.append(characters.slice(done, word.start).join(""));
    shown.append(use.node);
    done = word.end;
  }
  shown.append(characters.slice(done).join(""));
  paragraph.replaceChildren(shown);
}

export function showCorrections() {
  for (const use of Array.from(wordNodes, (node) => uses.get(node))) {
    const correction = correctionOf(use);
    if (correction?.sense !== use.shownSense) showWord(use, correction);
  }
}

function showWord(use, correction) {
  const { word, node } = use;
  const chosen = word.ranking.find(({ sense }) => sense === correction?.sense);
  const whole = correction?.sense === NOT_THE_WORD ? "" : chosen?.pinyin || word.pinyin;
  const reading = word.parts ? word.part_readings[whole] : whole;
  use.shownSense = correction?.sense;
  node.className = ["word", ...word.hard, ...(correction ? ["corrected"] : [])].join(" ");
  node.replaceChildren(reading ? element("ruby", {}, word.text, element("rt", {}, reading)) : word.text);
}

// The nodes of a use and of its other parts, if it is a split word.
export function nodesOf({ word, node }) {
  if (!word.parts) return [node];
  return [...node.parentNode.children].filter((other) => word.parts.some(([start]) => start === uses.get(other).word.start));
}
