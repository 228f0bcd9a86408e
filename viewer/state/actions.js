// What the player can do to the game on the board, and how Undo takes it back.

import { follow } from "../game/tree.js";
import { toToday } from "./restore.js";
import { dayOf, isOver, isSamePosition, newPlay, storedPlay, withPlay } from "./state.js";

/**
 * @import { Mode } from "../game/rules.js"
 * @import { Play, Settings, State, UndoStep } from "./state.js"
 */

const MOST_UNDOS = 100;

/**
 * Change the game. The colours that are being entered stay for as long as the turn does.
 * @param {State} state
 * @param {Partial<Play>} change
 * @param {Settings} settings
 */
export function act(state, change, settings = state.settings) {
  const { game } = state;
  const { length } = change.rows ?? game.rows;
  const assumed = game.assumed.filter((row) => row < length);
  const turn = length === game.rows.length ? {} : { draft: null, isRevealed: false, assumed };
  const day = game.day && !game.rows.length ? dayOf(state.now) : game.day;
  const answer = change.rows ? null : game.answer;
  // Entering a row and its colours is one step, so that Undo gives the colours back.
  const steps = undoSteps(state);
  const earlier = length > game.rows.length && isColouring(state) ? steps.slice(0, -1) : steps;
  return undoably(state, { ...game, ...turn, day, answer, ...change }, settings, earlier);
}

/**
 * Any number of changes to the colours being entered are one step.
 * @param {State} state
 * @param {Play["draft"]} draft
 */
export function setDraft(state, draft) {
  const game = { ...state.game, draft };
  return isColouring(state) ? withPlay(state, game) : undoably(state, game);
}

/**
 * Play this word in this turn only. Null goes back to the suggested one.
 * @param {State} state
 * @param {string | null} word
 * @param {string} colours
 */
export function playWord(state, word, colours) {
  return act(state, { word, draft: colours ? { guess: word, text: colours } : null });
}

/**
 * Start again with the chosen opener. A finished game of the player's stays in My games.
 * @param {State} state
 */
export function restart(state) {
  const { catalogue, game, settings } = state;
  if (game.day && isOver(game, catalogue)) return newGame(state);
  const opener = game.day ? settings.opener : catalogue.openerOf(game);
  const { rows, word } = catalogue.start(opener, game.mode);
  return act(state, { rows, word, draft: null });
}

/**
 * Today's game if that is not over, and otherwise one more.
 * @param {State} state
 */
export function newGame(state) {
  const { game } = toToday(state);
  return isOver(game, state.catalogue) ? anotherGame(state, game.mode) : undoably(state, game);
}

/**
 * One more game today.
 * @param {State} state
 * @param {Mode} mode
 * @param {Settings} settings
 */
export function anotherGame(state, mode = state.game.mode, settings = state.settings) {
  return undoably(state, newPlay(state, state.catalogue.start(settings.opener, mode)), settings);
}

/**
 * The opener of every new game. A game with another opener stays in My games.
 * @param {State} state
 * @param {string} opener
 */
export function chooseOpener(state, opener) {
  const { catalogue, game, games, now } = state;
  const settings = { ...state.settings, opener };
  if (opener === catalogue.openerOf(game)) return undoably(state, game, settings);
  const start = catalogue.start(opener, game.day ? game.mode : settings.mode);
  if (game.day && !game.rows.length) return act(state, { word: start.word }, settings);
  const begun = games.find(
    (one) => one.day === dayOf(now) && !isOver(one, catalogue) && one.rows[0]?.guess === opener,
  );
  const isLeft = game.day && !isOver(game, catalogue);
  const warning = isLeft ? "The game that you had begun is kept in My games." : "";
  return { ...undoably(state, begun ?? newPlay(state, start), settings), warning };
}

/**
 * The mode of this game and, unless it is a link's or an earlier day's, of every new one. Today's
 * finished game keeps the mode that it was played in, and a new one starts.
 * @param {State} state
 * @param {Mode} mode
 */
export function chooseMode(state, mode) {
  const { catalogue, game, now } = state;
  const isTodays = game.day === dayOf(now) || (game.day !== null && !game.rows.length);
  const settings = isTodays ? { ...state.settings, mode } : state.settings;
  if (!isTodays || !isOver(game, catalogue)) return act(state, { mode }, settings);
  return anotherGame(state, mode, settings);
}

/**
 * Make a link's game one of today's.
 * @param {State} state
 */
export function adopt(state) {
  return undoably(state, { ...state.game, day: dayOf(state.now) });
}

/**
 * Go back to a row, with its word and colours still to be entered.
 * @param {State} state
 * @param {number} index
 */
export function rewind(state, index) {
  return act(state, turnOf(state, index));
}

/**
 * Take back the last action or, where none is remembered, the end of the game.
 * @param {State} state
 * @returns {State}
 */
export function undo(state) {
  const steps = undoSteps(state);
  const step = steps.at(-1) ?? { game: { ...state.game, ...shortened(state) } };
  return {
    ...withPlay(state, step.game),
    settings: step.settings ?? state.settings,
    undo: { id: step.game.id, steps: steps.slice(0, -1) },
  };
}

/** @param {State} state */
export function canUndo(state) {
  return undoSteps(state).length > 0 || shortened(state) !== null;
}

/**
 * The change that takes back the last thing on the board, or null if there is nothing.
 * @param {State} state
 * @returns {Partial<Play> | null}
 */
function shortened(state) {
  const { rows, word, draft } = state.game;
  if (!rows.length) return draft && { draft: null };
  return word && !draft ? { word: null } : turnOf(state, rows.length - 1);
}

/**
 * The turn in which row `index` was played. A word that is not the tree's stays chosen.
 * @param {State} state
 * @param {number} index
 * @returns {Partial<Play>}
 */
function turnOf({ catalogue, game }, index) {
  const { guess, code } = game.rows[index];
  const rows = game.rows.slice(0, index);
  const usual = index ? follow(catalogue.treeFor(game).root, rows)?.guess : catalogue.first.opener;
  const assumed = game.assumed.filter((row) => row < index);
  const word = guess === usual ? null : guess;
  return { rows, word, draft: { guess, text: code }, assumed, answer: null, isRevealed: true };
}

/** @param {State} state */
function undoSteps({ undo, game }) {
  return undo?.id === game.id ? undo.steps : [];
}

/**
 * Whether the last action changed only the colours being entered.
 * @param {State} state
 */
function isColouring(state) {
  const { game } = state;
  const step = undoSteps(state).at(-1);
  if (!step || step.settings || step.game.id !== game.id || step.game.day !== game.day)
    return false;
  return isSamePosition(step.game, game) && step.game.draft?.text !== game.draft?.text;
}

/**
 * After Back, the stored game is further on than the one shown, and is the one that Undo must give.
 * @param {State} state
 * @param {Play} game
 * @param {Settings} settings
 * @param {UndoStep[]} earlier
 * @returns {State}
 */
function undoably(state, game, settings = state.settings, earlier = undoSteps(state)) {
  /** @type {UndoStep} */
  const step = { game: storedPlay(state, state.game.id) ?? state.game };
  if (settings !== state.settings) step.settings = state.settings;
  const steps = [...earlier, step].slice(-MOST_UNDOS);
  return { ...withPlay(state, game), settings, undo: { id: game.id, steps } };
}
