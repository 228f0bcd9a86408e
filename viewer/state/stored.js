// The stored values as a Memory. What is missing or damaged gives way to a default.

import { readAddress } from "../game/address.js";
import { InputError, playable } from "../game/notation.js";
import { MODES } from "../game/rules.js";
import { isPlay } from "./log.js";
import { dayOf, playOf } from "./state.js";

/**
 * @import { Catalogue } from "../game/catalogue.js"
 * @import { Memory } from "./state.js"
 */

/** @type {(keyof Memory)[]} */
export const MEMORY_PARTS = ["settings", "games", "link", "undo"];

/**
 * @param {Record<string, any>} stored The value of each part, and under `choice` and `game` what
 *   the first version of the page stored.
 * @param {Catalogue} catalogue
 * @returns {Memory}
 */
export function memoryOf(stored, catalogue) {
  const { first } = catalogue;
  const { opener, mode } = stored.settings ?? firstSettings(stored.choice);
  const earlier = stored.games ? {} : firstGame(stored.game, catalogue);
  const [games, undo] = [stored.games ?? earlier.games, stored.undo ?? earlier.undo];
  const isSound = (/** @type {unknown} */ game) => isPlay(game, first.length);
  return {
    settings: {
      opener: unlessRefused(() => playable(first, String(opener ?? ""))) ?? first.opener,
      mode: MODES.includes(mode) ? mode : first.mode,
    },
    games: Array.isArray(games) ? games.filter(isSound) : [],
    link: isSound(stored.link) ? stored.link : null,
    undo: Array.isArray(undo?.steps) ? undo : null,
  };
}

/** @param {{opener?: string, hard?: boolean} | null} choice */
function firstSettings(choice) {
  const mode = choice?.hard === undefined ? null : choice.hard ? "hard" : "normal";
  return { opener: choice?.opener, mode };
}

/**
 * The one game of the first version, with its undo steps. Each was stored as an address.
 * @param {any} saved
 * @param {Catalogue} catalogue
 */
function firstGame(saved, catalogue) {
  if (!Number.isSafeInteger(saved?.time) || !Array.isArray(saved.undo)) return {};
  const { time } = saved;
  const read = (/** @type {any} */ { address, draft, assumed }) => {
    const position = unlessRefused(() => readAddress(address, catalogue));
    return position ? [{ ...playOf(time, dayOf(time), time, position), draft, assumed }] : [];
  };
  const steps = saved.undo.flatMap(read).map((/** @type {unknown} */ game) => ({ game }));
  return { games: read(saved), undo: { id: time, steps } };
}

/**
 * @template T
 * @param {() => T} read
 */
function unlessRefused(read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}
