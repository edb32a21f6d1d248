// What outlives a reload. It stays in this browser, which may also refuse to keep it.

export const stored = {
  get(name) {
    try {
      return JSON.parse(localStorage.getItem(`ciyi.${name}`));
    } catch {
      return null;
    }
  },
  set(name, value) {
    try {
      localStorage.setItem(`ciyi.${name}`, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  },
};
