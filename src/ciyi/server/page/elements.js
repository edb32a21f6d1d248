import { label } from "./labels.js";

export const byId = (id) => document.getElementById(id);

// Strings become text nodes, so nothing from a text or a gloss is ever read as markup.
export function element(name, properties, ...children) {
  const node = Object.assign(document.createElement(name), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export const quietButton = (name, onclick) => element("button", { className: `quiet ${name}`, onclick }, label(name));

// A text with some ranges of its code points marked.
export function marked(text, ranges) {
  const characters = [...text];
  const between = (start, end) => characters.slice(start, end).join("");
  const pieces = ranges.flatMap(([start, end], at) => [
    between(ranges[at - 1]?.[1] ?? 0, start),
    element("mark", {}, between(start, end)),
  ]);
  return [...pieces, between(ranges.at(-1)?.[1] ?? 0)];
}

// The first click of a double click can put another button under the second.
export function ignoreSecondClicks(node) {
  node.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), { capture: true });
}

export function download(blob, name) {
  element("a", { href: URL.createObjectURL(blob), download: name }).click();
}
