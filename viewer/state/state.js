// All that the page remembers, as one value. Nothing in this folder touches the browser: each
// function takes a state and gives the next one, and session.js stores and shows it.

import { writeHash } from "../game/address.js";
import { isWon, score } from "../game/rules.js";

/**
 * @import { Position } from "../game/address.js"
 * @import { Catalogue } from "../game/catalogue.js"
 * @import { Mode, Row } from "../game/rules.js"
 *
 * @typedef {{opener: string, mode: Mode}} Settings How each new game starts.
 *
 * @typedef {object} Play A game as it was played.
 * @property {number} id Later games have higher ones.
 * @property {string | null} day Such as `2026-03-04`. Null for a game from a link.
 * @property {number} time When it last changed.
 * @property {Mode} mode
 * @property {Row[]} rows
 * @property {string | null} answer Of a game that was not won, if the player gave it.
 * @property {string | null} word The player's own choice of next guess.
 * @property {{guess: string | null, text: string} | null} draft The colours being entered.
 * @property {number[]} assumed The rows whose word a paste did not give.
 * @property {boolean} isRevealed Whether Hints only has been asked for this turn's word.
 *
 * @typedef {{game: Play, settings?: Settings}} UndoStep What an action replaced.
 *
 * @typedef {object} Memory What is stored, each part under a key of its own.
 * @property {Settings} settings
 * @property {Play[]} games The player's own, with the one that changed last at the end.
 * @property {Play | null} link The game from a link that changed last.
 * @property {{id: number, steps: UndoStep[]} | null} undo The steps that led to the game `id`.
 *
 * @typedef {object} Visit What lasts only while the page is open.
 * @property {Catalogue} catalogue
 * @property {number} now
 * @property {Play} game The one on the board.
 * @property {string} view
 * @property {string} warning
 *
 * @typedef {Memory & Visit} State
 */

/**
 * The day by the player's own clock.
 * @param {number} time
 */
export function dayOf(time) {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/**
 * @param {number} id
 * @param {string | null} day
 * @param {number} time
 * @param {Pick<Position, "mode" | "rows" | "word">} position
 * @returns {Play}
 */
export function playOf(id, day, time, { mode, rows, word }) {
  const untouched = { answer: null, draft: null, assumed: [], isRevealed: false };
  return { id, day, time, mode, rows, word, ...untouched };
}

/**
 * A game that is stored nowhere yet.
 * @param {State} state
 * @param {Pick<Position, "mode" | "rows" | "word">} position
 * @param {string | null} day
 */
export function newPlay({ now, games, link, game }, position, day = dayOf(now)) {
  const last = [...games, link, game].reduce((most, one) => Math.max(most, one?.id ?? 0), 0);
  return playOf(Math.max(now, last + 1), day, now, position);
}

/** @param {State} state */
export function chosenStart({ catalogue, settings }) {
  return catalogue.start(settings.opener, settings.mode);
}

/**
 * The stored copy of a game.
 * @param {Memory} memory
 * @param {number} id
 */
export function storedPlay({ games, link }, id) {
  return games.find((game) => game.id === id) ?? (link?.id === id ? link : null);
}

/**
 * A green row that the rows before it rule out is a slip, and no win.
 * @param {Row[]} rows
 */
export function isSolved(rows) {
  const fits = (/** @type {Row} */ row) =>
    score(row.guess, rows[rows.length - 1].guess) === row.code;
  return isWon(rows) && rows.every(fits);
}

/**
 * @param {Play} game
 * @param {Catalogue} catalogue
 */
export function isOver({ rows, answer }, catalogue) {
  return isSolved(rows) || answer !== null || rows.length >= catalogue.limit;
}

/**
 * @param {Pick<Position, "mode" | "rows" | "word">} one
 * @param {Pick<Position, "mode" | "rows" | "word">} other
 */
export function isSamePosition(one, other) {
  const hash = (/** @type {typeof one} */ { rows, word }) => writeHash({ rows, word });
  return one.mode === other.mode && hash(one) === hash(other);
}

/**
 * Put a game on the board, and store it. It takes the place of any of that day or before with no row.
 * @param {State} state
 * @param {Play} changed
 * @returns {State}
 */
export function withPlay(state, changed) {
  const game = { ...changed, time: state.now };
  const next = { ...state, game, warning: "" };
  const others = state.games.filter(({ id }) => id !== game.id);
  const isKept = (/** @type {Play} */ { rows, day }) => rows.length || `${day}` > `${game.day}`;
  if (game.day) return { ...next, games: [...others.filter(isKept), game] };
  return { ...next, link: game, games: others.length < state.games.length ? others : state.games };
}
