// What the page remembers between visits. A browser may refuse, and then nothing is kept.

/** Pages on one host, or on one disk, share a store, so most keys name the page. */
export const THIS_PAGE = `guesstree:${location.pathname.replace(/index\.html$/, "")}:`;

/** @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Whether the browser stored it.
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
