// Which game is on the board after a visit, a link, Back, or a night. None of these changes what is
// stored.

import { modeIn, readAddress } from "../game/address.js";
import { InputError } from "../game/notation.js";
import {
  chosenStart,
  dayOf,
  isOver,
  isSamePosition,
  newPlay,
  playOf,
  storedPlay,
} from "./state.js";

/**
 * @import { Position } from "../game/address.js"
 * @import { Catalogue } from "../game/catalogue.js"
 * @import { Memory, Play, State } from "./state.js"
 *
 * @typedef {Pick<Play, "id" | "day">} Mark Says which game an entry of the browser's history shows.
 *   An address with no mark is a link.
 */

/** A game that goes on over midnight stays on the board, until it has rested for so long. */
const REST_MS = 30 * 60 * 1000;

/**
 * The state of a page that has just loaded.
 * @param {Memory} memory
 * @param {string} address
 * @param {Mark | null} mark
 * @param {Catalogue} catalogue
 * @param {number} now
 */
export function restore(memory, address, mark, catalogue, now) {
  const game = playOf(0, null, now, catalogue.start(memory.settings.opener, memory.settings.mode));
  const state = { ...memory, catalogue, now, game, view: "play", warning: "" };
  const linked = openLink(state, address);
  if (!mark) return linked;
  const stored = storedPlay(memory, mark.id);
  if (stored) return wake({ ...state, view: linked.view, game: stored });
  return mark.day && mark.day !== dayOf(now) ? toToday({ ...state, view: linked.view }) : linked;
}

/**
 * Back or Forward. An earlier position of a finished game is shown as a new game, so that playing on
 * from it leaves the finished one as it is.
 * @param {State} state
 * @param {string} address
 * @param {Mark | null} mark
 * @returns {State}
 */
export function travel(state, address, mark) {
  if (!mark) return openLink(state, address);
  return reading(state, address, (position) => {
    const stored = storedPlay(state, mark.id);
    if (stored && isSamePosition(stored, position)) return stored;
    if (!stored) return { ...newPlay(state, position, mark.day), id: mark.id };
    if (stored.day && isOver(stored, state.catalogue)) return newPlay(state, position, stored.day);
    return playOf(stored.id, stored.day, stored.time, position);
  });
}

/**
 * A link to a game opens beside the player's own. One that names only an opener or a mode starts
 * today's game, unless another is under way.
 * @param {State} state
 * @param {string} address
 */
export function openLink(state, address) {
  const { catalogue, now } = state;
  const { game: mine } = toToday(state);
  return reading(state, address, (asked) => {
    if (asked.rows.length) return isSamePosition(mine, asked) ? mine : newPlay(state, asked, null);
    const opener = asked.word ?? catalogue.openerOf(mine);
    const mode = modeIn(address) ?? mine.mode;
    if (opener === catalogue.openerOf(mine) && mode === mine.mode) return mine;
    const hasBegun = mine.rows.length > 0 || mine.draft !== null;
    return newPlay(state, catalogue.start(opener, mode), hasBegun ? null : dayOf(now));
  });
}

/**
 * The player is back. Another tab may have played on, or the day may have changed.
 * @param {State} state
 * @returns {State}
 */
export function wake(state) {
  const isUnplayed = state.game.day !== null && !state.game.rows.length;
  const stored = (isUnplayed && todaysPlay(state)) || storedPlay(state, state.game.id);
  const game = stored && stored.time > state.game.time ? stored : state.game;
  const isOld = game.day && game.day !== dayOf(state.now) && state.now - game.time > REST_MS;
  return isOld ? toToday({ ...state, warning: "" }) : { ...state, game };
}

/**
 * Today's game, begun or not.
 * @param {State} state
 * @returns {State}
 */
export function toToday(state) {
  return { ...state, game: todaysPlay(state) ?? newPlay(state, chosenStart(state)) };
}

/** @param {State} state */
function todaysPlay({ games, now, catalogue }) {
  const [today, last] = [dayOf(now), games.at(-1)];
  const goesOn = last && now - last.time <= REST_MS && !isOver(last, catalogue);
  return games.filter(({ day }) => day === today).at(-1) ?? (goesOn ? last : null);
}

/**
 * The view that the address names, with the game that `choose` gives for its position.
 * @param {State} state
 * @param {string} address
 * @param {(position: Position) => Play} choose
 * @returns {State}
 */
function reading(state, address, choose) {
  try {
    const position = readAddress(address, state.catalogue);
    return { ...state, game: choose(position), view: position.view, warning: "" };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const warning = `This link cannot be read. ${error.message}`;
    return toToday({ ...state, view: "play", warning });
  }
}
