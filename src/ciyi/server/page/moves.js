// Where a key leads from a word.

import { wordNodes } from "./words.js";

// The word on the next line, up or down, that is nearest across.
function onNextLine(nodes, at, step) {
  const from = nodes[at].getBoundingClientRect();
  const across = (box) => Math.abs(box.left + box.right - from.left - from.right);
  const isLevel = (box, other) => Math.abs(box.bottom - other.bottom) < box.height / 2;
  let best;
  for (let next = at + step; nodes[next]; next += step) {
    const box = nodes[next].getBoundingClientRect();
    if (isLevel(box, from)) continue;
    if (best && !isLevel(box, best.box)) break;
    if (!best || across(box) < across(best.box)) best = { box, node: nodes[next] };
  }
  return best?.node;
}

const MOVES = {
  ArrowLeft: (nodes, at) => nodes[at - 1],
  ArrowRight: (nodes, at) => nodes[at + 1],
  ArrowUp: (nodes, at) => onNextLine(nodes, at, -1),
  ArrowDown: (nodes, at) => onNextLine(nodes, at, 1),
  Home: (nodes) => nodes[0],
  End: (nodes) => nodes[nodes.length - 1],
  Enter: (nodes, at) => nodes[at],
  " ": (nodes, at) => nodes[at],
};

// Undefined if the key is not ours.
export function destination({ key, target, altKey, ctrlKey, metaKey }) {
  if (!Object.hasOwn(MOVES, key) || altKey || ctrlKey || metaKey) return undefined;
  const at = Array.prototype.indexOf.call(wordNodes, target);
  return at < 0 ? undefined : (MOVES[key](wordNodes, at) ?? target);
}
