// The word that is selected, and its card.

import { entriesOf, Latest, sensesOf } from "./api.js";
import { cardContents } from "./card.js";
import { byId, element } from "./elements.js";
import { label } from "./labels.js";
import { nodesOf } from "./words.js";

const LONGEST_WORD = 100; // the server's limit

const lookingUp = new Latest();
const card = byId("card");
let selected = null;
let details = {};

export function select(use) {
  for (const node of byId("passage").querySelectorAll("[aria-current]")) node.removeAttribute("aria-current");
  lookingUp.stop();
  [selected, details] = [use, {}];
  if (use) {
    byId("passage").querySelector('[tabindex="0"]').tabIndex = -1; // one tab stop for all words
    use.node.tabIndex = 0;
    use.node.focus({ preventScroll: true });
    for (const node of nodesOf(use)) node.setAttribute("aria-current", "true");
    // On a phone the card lies over the page, and takes the half that the word is not in.
    card.classList.toggle("above", use.node.getBoundingClientRect().bottom > innerHeight / 2 + 20);
    if (use.word.word.length <= LONGEST_WORD) lookingUp.run("notLookedUp", (signal) => lookUp(use.word, signal));
  }
  showCard();
  card.scrollTop = 0;
}

async function lookUp({ word, ranking, within }, signal) {
  const [senses, dictionary] = await Promise.all([
    ranking.length ? sensesOf(word, signal) : undefined,
    !ranking.length || within ? entriesOf(word, signal) : undefined,
  ]);
  signal.throwIfAborted();
  details = { senses, dictionary };
  showCard();
}

export function closeCard() {
  selected?.node.focus({ preventScroll: true });
  select(null);
}

export function showCard() {
  const focused = card.contains(document.activeElement) && document.activeElement;
  const hint = [element("p", { className: "faint" }, label("hint"))];
  card.replaceChildren(...(selected ? cardContents(selected, details, closeCard) : hint));
  card.classList.toggle("open", Boolean(selected));
  if (!focused) return;
  const isSame = ({ id, className, value }) => id === focused.id && className === focused.className && value === focused.value;
  ([...card.querySelectorAll("button")].find(isSame) ?? selected?.node)?.focus({ preventScroll: true });
}
