// The passage: shown at once as plain text, and then read part by part from where the reader is.

import { Latest, wordsOf } from "./api.js";
import { byId, element } from "./elements.js";
import { partsOf } from "./parts.js";
import { holdingPlace, partInView } from "./place.js";
import { showWords, wordNodes } from "./words.js";

const PARTS_AHEAD = 150; // the rest of a book waits until the reader comes nearer
const PARTS_BEHIND = 40;
const MOST_PARTS_LAID_OUT = 8;

const reading = new Latest();
let parts = []; // each is { lines, node, isRead }
let state = "idle"; // or reading, or stopped

export const passageText = () => parts.flatMap(({ lines }) => lines).join("\n");

export function showPassage(text) {
  reading.stop();
  state = "idle";
  parts = partsOf(text).map((lines) => ({ lines, node: element("section", {}, ...lines.map((line) => element("p", {}, line))) }));
  byId("passage").replaceChildren(...parts.map(({ node }) => node));
  byId("passage").classList.toggle("long", parts.length > MOST_PARTS_LAID_OUT);
  byId("legend").hidden = !parts.length;
  showProgress();
}

function unread() {
  const at = partInView();
  const behind = parts.slice(Math.max(at - PARTS_BEHIND, 0), at).reverse();
  return [...parts.slice(at, at + 3), ...behind.slice(0, 1), ...parts.slice(at + 3, at + PARTS_AHEAD), ...behind.slice(1)]
    .filter(({ isRead }) => !isRead);
}

function showProgress(done = 0, left = 0) {
  // Keeping a few parts ahead of a scrolling reader isn't worth a word.
  const isAwaited = state === "reading" && (done + left > 3 || !parts[partInView()].isRead);
  byId("progress").hidden = !isAwaited;
  byId("resume").hidden = state !== "stopped";
  Object.assign(byId("progress").querySelector("progress"), { max: done + left || 1, value: done });
}

export function readOn({ evenIfStopped = false } = {}) {
  if (state === "reading" || (state === "stopped" && !evenIfStopped)) return;
  state = "reading";
  reading.run("notRead", async (signal) => {
    try {
      for (let done = 0, left; (left = unread()).length; done += 1) {
        showProgress(done, left.length);
        await read(left[0], signal);
      }
      state = "idle";
    } finally {
      if (!signal.aborted) {
        if (state === "reading") state = "stopped";
        showProgress();
      }
    }
  });
}

async function read(part, signal) {
  const lines = await wordsOf(part.lines, signal);
  signal.throwIfAborted();
  holdingPlace(() => lines.forEach((line, at) => showWords(part.node.children[at], line)));
  part.isRead = true;
  if (wordNodes[0] && !byId("passage").querySelector('[tabindex="0"]')) wordNodes[0].tabIndex = 0;
}

export function stopReading() {
  reading.stop();
  state = "stopped";
  showProgress();
}
