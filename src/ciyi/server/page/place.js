// How far the reader has come: a paragraph's number, and the share of it that has scrolled by.

import { byId } from "./elements.js";

const paragraphs = byId("passage").getElementsByTagName("p");
const top = () => byId("tools").offsetHeight;
const isInView = (node) => node.getBoundingClientRect().bottom > top();

export const partInView = () => Math.max([...byId("passage").children].findIndex(isInView), 0);

const paragraphInView = () => {
  const part = byId("passage").children[partInView()];
  return part && ([...part.children].find(isInView) ?? part.lastChild);
};

export function currentPlace() {
  const paragraph = paragraphInView();
  if (!paragraph || byId("passage").getBoundingClientRect().top > top()) return [];
  const box = paragraph.getBoundingClientRect();
  return [[...paragraphs].indexOf(paragraph), (top() - box.top) / box.height];
}

export function goTo([number, share]) {
  const paragraph = paragraphs[number];
  if (!paragraph) return;
  paragraph.scrollIntoView();
  const box = paragraph.getBoundingClientRect();
  scrollBy(0, box.top - top() + share * box.height);
}

// Readings take room, so what is in view would move when they come or go above it.
export function holdingPlace(change) {
  const paragraph = paragraphInView();
  const before = paragraph?.getBoundingClientRect().top;
  change();
  const moved = paragraph?.getBoundingClientRect().top - before;
  if (Math.abs(moved) >= 1) scrollBy(0, moved);
}
