// One message, which stays in view however far the page has scrolled.

import { byId, element, quietButton } from "./elements.js";
import { label } from "./labels.js";

let message = null; // its label's name is kept, so that it can follow a change of language

export function say(name, detail = "") {
  if (message?.name === name && message.detail === detail) return; // or it is read aloud again
  message = { name, detail };
  showStatus();
}

// Withdraws the message, if it is one of these.
export function unsay(...names) {
  if (!names.includes(message?.name)) return;
  message = null;
  showStatus();
}

export function showStatus() {
  if (!message) return byId("status").replaceChildren();
  const { name, detail } = message;
  const text = element("p", {}, label(name), detail && element("small", { lang: "en" }, detail));
  byId("status").replaceChildren(text, quietButton("close", () => unsay(name)));
}
