// What outlives a reload. It stays in this browser, which may also refuse to keep it.

const PREFIX = "ciyi.";

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

// Even naming a storage area throws where it is blocked.
const area = (name) => ({
  get: (key) => attempt(() => JSON.parse(window[name].getItem(PREFIX + key)), null),
  // Returns whether the browser kept it.
  set: (key, value) => attempt(() => window[name].setItem(PREFIX + key, JSON.stringify(value)) ?? true, false),
  remove: (key) => attempt(() => window[name].removeItem(PREFIX + key)),
  keys: (start) =>
    attempt(() => Object.keys(window[name]), [])
      .filter((key) => key.startsWith(PREFIX + start))
      .map((key) => key.slice(PREFIX.length)),
});

export const stored = area("localStorage");
export const storedForTab = area("sessionStorage");
