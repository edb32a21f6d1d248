// Requests to the server. While it is away they wait, under a message that clears when it is back.

import { say, unsay } from "./status.js";

const RETRY_MS = 1500;
const PASSING = new Set([429, 502, 503, 504]); // from a proxy, or from a busy server

const senses = new Map();
const entries = new Map();
let waiting = 0;

// The body of the answer, or undefined if the server is away.
async function askOnce(path, options, form) {
  let response;
  try {
    response = await fetch(path, options);
    if (response.ok) return await response[form]();
  } catch {
    options.signal?.throwIfAborted();
    return undefined; // cut off, or a proxy's own page in place of the answer
  }
  if (PASSING.has(response.status)) return undefined;
  const problem = await response.json().catch(() => null);
  throw new Error(problem?.detail ?? `HTTP ${response.status}`);
}

async function ask(path, options, form = "json") {
  let answer = await askOnce(path, options, form);
  if (answer !== undefined) return answer;
  waiting += 1;
  say("unreachable");
  try {
    while (answer === undefined) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      answer = await askOnce(path, options, form);
    }
    return answer;
  } finally {
    waiting -= 1;
    if (!waiting) unsay("unreachable");
  }
}

const post = (value, signal) => ({
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(value),
  signal,
});

async function lookUp(known, route, word, signal) {
  if (!known.has(word)) known.set(word, await ask(`api/${route}?${new URLSearchParams({ word })}`, { signal }));
  return known.get(word);
}

export const sensesOf = (word, signal) => lookUp(senses, "senses", word, signal);

export const entriesOf = (word, signal) => lookUp(entries, "dictionary", word, signal);

export const wordsOf = (lines, signal) => ask("api/read", post({ text: lines.join("\n") }, signal));

export const deckOf = (cards, signal) => ask("api/deck", post({ cards }, signal), "blob");

export const paragraphsOf = (name, body, signal) =>
  ask(`api/paragraphs?${new URLSearchParams({ name })}`, { method: "POST", body, signal });

// A request that a later one of its kind makes pointless.
export class Latest {
  #controller = new AbortController();

  stop() {
    this.#controller.abort();
  }

  // Runs `work` with a signal, and says `failure` if the server refuses it.
  async run(failure, work) {
    this.stop();
    const { signal } = (this.#controller = new AbortController());
    unsay(failure);
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) say(failure, error.message);
    }
  }
}
