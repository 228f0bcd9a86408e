// Just enough of a browser for viewer/session.js to run in Node: storage, history and a clock.

const SITE = "https://example.org/guesstree/";

export const browser = {
  now: 0,
  stored: new Map(),
  entries: [],
  at: -1,
  listeners: new Map(),

  /** A new entry in the history, with no page loaded yet. */
  go(address, state = null) {
    this.entries = [...this.entries.slice(0, ++this.at), { url: SITE + address, state }];
  },

  fire(type) {
    this.listeners.get(type)();
  },
};

const entry = () => browser.entries[browser.at] ?? { url: SITE };
const listen = (type, listener) => browser.listeners.set(type, listener);

Date.now = () => browser.now;
globalThis.addEventListener = listen;
globalThis.document = { addEventListener: listen };
globalThis.localStorage = {
  getItem: (key) => browser.stored.get(key) ?? null,
  setItem: (key, value) => browser.stored.set(key, value),
};
globalThis.history = {
  get state() {
    return entry().state;
  },
  pushState: (state, _, url) => browser.go(url.slice(SITE.length), state),
  replaceState: (state, _, url) => Object.assign(entry(), { state, url }),
};
Object.defineProperty(globalThis, "location", { get: () => new URL(entry().url) });
