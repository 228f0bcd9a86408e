// A position as the page's address: `?hard#raise.BYBYG.stake.GBGGG`, then `.word` for a word of the
// player's own and `/view` for a view.

import { InputError, playable, readCode } from "./notation.js";
import { MODES } from "./rules.js";

/**
 * @import { Catalogue } from "./catalogue.js"
 * @import { Mode, Row } from "./rules.js"
 *
 * @typedef {object} Position
 * @property {Row[]} rows
 * @property {string | null} word The player's own choice of next guess.
 * @property {string} view
 * @property {Mode} mode
 */

export const VIEWS = ["play", "games", "review", "explore", "card"];

/** @param {{rows: Row[], word?: string | null, view?: string}} position */
export function writeHash({ rows, word = null, view = "play" }) {
  const parts = [...rows.flatMap((row) => [row.guess, row.code]), ...(word ? [word] : [])];
  const escaped = parts.map((part) => encodeURIComponent(part).replaceAll(".", "%2E"));
  return `#${escaped.join(".")}${view === "play" ? "" : `/${view}`}`;
}

/**
 * The mode is left out where it is the page's usual one.
 * @param {Position} position
 * @param {Catalogue} catalogue
 */
export function writeAddress(position, catalogue) {
  return (position.mode === catalogue.usualMode ? "" : `?${position.mode}`) + writeHash(position);
}

/**
 * The mode that the address names, or null. Of several, the strictest counts.
 * @param {string} address
 */
export function modeIn(address) {
  const query = new URLSearchParams(address.split("#")[0]);
  return MODES.filter((mode) => query.has(mode)).at(-1) ?? null;
}

/**
 * @param {string} address
 * @param {Catalogue} catalogue
 * @returns {Position}
 */
export function readAddress(address, catalogue) {
  const [path, view = "play", ...rest] = address.replace(/^[^#]*#?/, "").split("/");
  if (rest.length || !VIEWS.includes(view)) throw new InputError("It names no part of this page.");
  const parts = path ? path.replace(/\.$/, "").split(".").map(unescaped) : [];
  const words = parts
    .filter((_, at) => at % 2 === 0)
    .map((part) => playable(catalogue.first, part));
  const rows = parts
    .filter((_, at) => at % 2 === 1)
    .map((part, at) => ({ guess: words[at], code: readCode(part, catalogue.first.length) }));
  const mode = modeIn(address) ?? catalogue.usualMode;
  return { rows, word: words[rows.length] ?? null, view, mode };
}

/** @param {string} part */
function unescaped(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    throw new InputError("It is cut off in the middle of a letter.");
  }
}
