// Rows by key, oldest first, which all tabs share.

import { say } from "./status.js";
import { stored } from "./stored.js";

export class Collection extends EventTarget {
  #name;
  #unkept = new Map(); // changes that the browser has refused so far; undefined is a removal
  rows;

  constructor(name) {
    super();
    this.#name = name;
    this.#load();
    addEventListener("storage", ({ key }) => {
      if (key && !key.endsWith(name)) return;
      this.#load();
      this.dispatchEvent(new Event("change"));
    });
  }

  #load() {
    this.rows = new Map(Object.entries(stored.get(this.#name) ?? {}));
    for (const [key, row] of this.#unkept) {
      this.rows.delete(key);
      if (row) this.rows.set(key, row);
    }
  }

  // Each change is [key, row], or [key] to remove one.
  change(...changes) {
    for (const [key, row] of changes) this.#unkept.set(key, row);
    this.#load(); // another tab may have written just now
    if (stored.set(this.#name, Object.fromEntries(this.rows))) this.#unkept.clear();
    else say("notStored");
    this.dispatchEvent(new Event("change"));
  }
}
