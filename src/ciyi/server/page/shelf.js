// The reader's texts, and the place in each. A tab only ever overwrites a text that it made itself.

import { say } from "./status.js";
import { stored, storedForTab } from "./stored.js";

const newId = () => `texts.${Date.now().toString(36)}${Math.random().toString(36).slice(2, 8)}`;
const fromShelf = (id) => ({ id, text: "", ...stored.get(id) });

// This tab's: { id, text, name, time, isOwn }. Its own copy outlasts whatever other tabs do.
let current = storedForTab.get("text") ?? fromShelf(stored.get("latest") ?? newId());

export const currentText = () => current.text;

export const otherTexts = () =>
  stored.keys("texts.").filter((id) => id !== current.id).map(fromShelf).sort((one, other) => other.time - one.time);

function hold(entry) {
  current = entry;
  stored.set("latest", current.id);
  if (!storedForTab.set("text", current)) storedForTab.remove("text");
}

// Returns whether the browser kept it.
function put(id, text, name) {
  const entry = { text, name, time: Date.now() };
  const isKept = text.trim() ? stored.set(id, entry) : (removeText(id), true);
  if (!isKept) say("textNotStored");
  hold({ id, ...entry, time: isKept ? entry.time : current.time, isOwn: true });
  return isKept;
}

export function keepText(text) {
  if (text === current.text) return;
  const kept = stored.get(current.id); // a duplicated tab has the same id
  const isOwn = current.isOwn && (!kept || kept.time === current.time);
  put(isOwn ? current.id : newId(), text, isOwn && text.trim() ? current.name : undefined);
}

export function addText(text, name) {
  const same = stored.keys("texts.").find((id) => stored.get(id)?.text === text);
  if (same) takeText(same);
  else put(newId(), text, name);
  storedForTab.remove("place");
}

export function takeText(id) {
  hold(fromShelf(id));
  storedForTab.remove("place");
}

export function removeText(id) {
  stored.remove(id);
  stored.remove(`place.${id}`);
}

export const keptPlace = () => storedForTab.get("place") ?? stored.get(`place.${current.id}`);

export function keepPlace(place) {
  storedForTab.set("place", place);
  stored.set(`place.${current.id}`, place);
}

// 0.1.0 kept one text, under this name.
const earlier = stored.get("text");
if (typeof earlier === "string") {
  const own = current;
  if (put(newId(), earlier)) stored.remove("text");
  if (own.isOwn) hold(own);
}
hold(current);
