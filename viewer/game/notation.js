// Words, codes and shared games as people type or paste them.

import { display, normalise } from "./alphabet.js";

/**
 * @import { Lists } from "./catalogue.js"
 *
 * @typedef {{word: string | null, code: string}} EnteredRow
 */

/** Text that cannot be read. Its message is for the player. */
export class InputError extends Error {}

const SPELLINGS = Object.entries({ B: "b0.·-_x⬛⬜", Y: "y1🟨🟦", G: "g2🟩🟧" });
/** @type {Record<string, string>} */
const SQUARES = { black: "⬛", white: "⬜", yellow: "🟨", blue: "🟦", green: "🟩", orange: "🟧" };
const SQUARE = `[${Object.values(SQUARES).join("")}]`;
const SQUARE_NAME =
  /:(?:large_)?(black|white|yellow|blue|green|orange)_(?:large_|medium_)?square:/g;
const INVISIBLE = /\ufe0e|\ufe0f|[\ufeff\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
const SPOILER = />!|!<|\|\||`/g;
const SCORE = /(?:^|\s)[\dX]+\/\d+\*?(?:\s|$)/;
/** A hashtag or an address. */
const LINK = /(^|\s)(?:#[\p{L}\p{N}_]|https?:\/\/|[\w.-]+\.(?:com|org|net|io|app)\b)\S*/gu;

/**
 * @param {string} text
 * @param {number} length
 */
export function readWord(text, length) {
  const word = normalise(text);
  const letters = [...word].length;
  if (letters !== length) throw new InputError(`A word has ${length} letters, not ${letters}.`);
  return word;
}

/**
 * The word in normal form, if the game would take it.
 * @param {Lists} lists
 * @param {string} typed
 */
export function playable({ length, guesses, listsAllWords }, typed) {
  const word = readWord(typed, length);
  if (!guesses.includes(word) && (listsAllWords || /(?! )[\p{C}\p{Z}]/u.test(word))) {
    throw new InputError(`${display(word)} is not an accepted word.`);
  }
  return word;
}

/**
 * The text with squares for their names in Slack and Discord, and no invisible marks.
 * @param {string} text
 */
function plainText(text) {
  return text.replace(INVISIBLE, "").replace(SQUARE_NAME, (_, colour) => SQUARES[colour]);
}

/**
 * The tile for each sign in the text: B, Y, G, or undefined for a sign that is no colour.
 * @param {string} text
 */
export function readTiles(text) {
  const signs = [...plainText(text).toLowerCase().replace(/\s/g, "")];
  return signs.map((sign) => SPELLINGS.find(([, spellings]) => [...spellings].includes(sign))?.[0]);
}

/**
 * @param {string} text
 * @param {number} length
 */
export function isCode(text, length) {
  const tiles = readTiles(text);
  return tiles.length === length && tiles.every(Boolean);
}

/**
 * @param {string} text
 * @param {number} length
 */
export function readCode(text, length) {
  const tiles = readTiles(text);
  if (!tiles.every(Boolean)) {
    throw new InputError("Use B for a letter that is absent, Y for elsewhere and G for in place.");
  }
  if (tiles.length !== length) {
    throw new InputError(`A row has ${length} colours, not ${tiles.length}.`);
  }
  return tiles.join("");
}

/**
 * The rows of a shared game. A line with squares is never passed over.
 * @param {string} text
 * @param {number} length
 */
export function readShare(text, length) {
  const lines = plainText(text).split(/[\r\n]+/);
  return lines
    .flatMap((line) => unjoined(line, length))
    .flatMap((line) => readRow(line, length) ?? []);
}

/**
 * The rows typed into one line. Unlike a shared game, it has no remarks that could be passed over.
 * @param {string} text
 * @param {number} length
 */
export function readTyped(text, length) {
  const rows = readShare(text, length);
  const letters = (/** @type {string[]} */ parts) => [...parts.map(normalise).join("")].length;
  const used = letters(rows.flatMap(({ word, code }) => [word ?? "", code]));
  if (rows.length && !new RegExp(SQUARE, "u").test(text) && letters(partsOf(text)) > used) {
    throw new InputError(`Part of this is no whole row. Give each word its ${length} colours.`);
  }
  return rows;
}

/**
 * A line for each row. A text field runs a game's lines together.
 * @param {string} line
 * @param {number} length
 */
function unjoined(line, length) {
  const parts = line.trim().split(/\s+/);
  const codes = parts.map((part) => isCode(part, length));
  if (!new RegExp(SQUARE, "u").test(line) && codes.filter(Boolean).length > 1) {
    const [before, after] = codes[0] && !codes.at(-1) ? ["\n", ""] : ["", "\n"];
    const broken = parts.map((part, at) => (codes[at] ? before + part + after : part));
    return broken.join(" ").split("\n");
  }
  const row = new RegExp(`(?:${SQUARE}\\s*){${length}}`, "gu");
  const between = line.split(row);
  if (between.length <= 2) return [line];
  const wordsComeFirst = !between[between.length - 1].trim() && between[1].trim();
  return line.replace(row, wordsComeFirst ? "$&\n" : "\n$&").split("\n");
}

/**
 * One line of a shared game, or null for a title or the like.
 * @param {string} line
 * @param {number} length
 * @returns {EnteredRow | null}
 */
export function readRow(line, length) {
  const text = plainText(line);
  const runs = text.match(new RegExp(`${SQUARE}(?:\\s*${SQUARE})*`, "gu")) ?? [];
  const squares = runs.find((run) => isCode(run, length));
  if (squares) {
    const [before, after] = text.split(squares);
    return { word: wordBeside(before, after, length), code: readCode(squares, length) };
  }
  if (SCORE.test(text)) return null;
  if (runs.length) return { word: null, code: readCode(runs.join(""), length) };
  const parts = partsOf(text);
  if (isCode(parts.join(""), length)) return { word: null, code: readCode(parts.join(""), length) };
  const [first, ...rest] = parts;
  const code = [rest.join(""), rest[0] ?? ""].find((tiles) => isCode(tiles, length));
  if (code) return { word: first, code: readCode(code, length) };
  if (!isCode(first ?? "", length)) return null;
  return { word: wordBeside("", rest.join(" "), length), code: readCode(first, length) };
}

/**
 * The words of a text, without spoiler marks, counts in brackets and links.
 * @param {string} text
 */
function partsOf(text) {
  const bare = text.replace(SPOILER, " ").replace(/\([0-9][0-9,.]*( \w+)*\)/g, " ");
  return bare.replace(LINK, " ").split(/\s+/).filter(Boolean);
}

/**
 * The word that a row names. One that begins a remark must be in capitals or spoiler marks.
 * @param {string} before
 * @param {string} after
 * @param {number} length
 */
function wordBeside(before, after, length) {
  const isWord = (part = "") =>
    [...normalise(part)].length === length && /[\p{L}\p{N}]/u.test(part) && !/[!?.,:]/.test(part);
  const last = partsOf(before).at(-1);
  if (last && isWord(last)) return last;
  const [first, ...remark] = partsOf(after).filter((part) => isWord(part) || /[^\d,.]/.test(part));
  const isMarked = after.trim().search(SPOILER) === 0 || first === first?.toUpperCase();
  return isWord(first) && (isMarked || !remark.length) ? first : null;
}
