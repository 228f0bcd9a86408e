// The player's games as a record: its figures, adding and removing games, and its file.

import { InputError } from "../game/notation.js";
import { answerOf, isWon, MODES } from "../game/rules.js";
import { gameOf } from "../game/tree.js";
import { toToday } from "./restore.js";
import { dayOf, isOver, isSolved, newPlay, playOf, storedPlay } from "./state.js";

/**
 * @import { Catalogue } from "../game/catalogue.js"
 * @import { Play, State } from "./state.js"
 */

const FORMAT = "guesstree-games";
const DAY_MS = 24 * 60 * 60 * 1000;
export const MOST_LOG_BYTES = 4_000_000;

/**
 * The games that have a row, the earliest first.
 * @param {Play[]} games
 */
export function playedGames(games) {
  const played = games.filter(({ rows }) => rows.length);
  return played.sort((a, b) => Date.parse(`${a.day}`) - Date.parse(`${b.day}`) || a.id - b.id);
}

/**
 * Add games. One that is there already, by its id or by its day and rows, is kept in its later form.
 * They go first, so that the game being played stays today's.
 * @param {State} state
 * @param {Play[]} incoming
 * @returns {State}
 */
export function addGames(state, incoming) {
  const content = (/** @type {Play} */ { day, rows }) =>
    [day, ...rows.map(({ guess, code }) => guess + code)].join();
  const ids = new Map(state.games.map((game) => [content(game), game.id]));
  const kept = new Map(state.games.map((game) => [game.id, game]));
  /** @type {Map<number, Play>} */
  const added = new Map();
  for (const game of incoming) {
    const twin = kept.get(game.id) ?? kept.get(ids.get(content(game)) ?? Number.NaN);
    if (!twin) added.set(game.id, game);
    else if (game.time >= twin.time) kept.set(twin.id, { ...game, id: twin.id });
  }
  const next = { ...state, games: [...added.values(), ...kept.values()] };
  const isUnplayed = state.game.day && !state.game.rows.length && !kept.has(state.game.id);
  return isUnplayed ? toToday(next) : { ...next, game: kept.get(state.game.id) ?? state.game };
}

/**
 * Add a game that was typed into Review, and show it in My games.
 * @param {State} state
 * @param {Pick<Play, "rows" | "answer" | "mode">} game
 * @param {string} day
 */
export function addTyped(state, { rows, answer, mode }, day) {
  const game = {
    ...newPlay(state, { rows, mode, word: null }, day),
    answer: isWon(rows) ? null : answer,
  };
  return { ...addGames(state, [game]), view: "games" };
}

/**
 * Whether the game on the board is one of the player's, and is this game already.
 * @param {State} state
 * @param {Pick<Play, "rows" | "answer" | "mode">} other
 */
export function isLogged({ game }, other) {
  const isSame = game.mode === other.mode && game.rows.length === other.rows.length;
  return game.day !== null && isSame && answerOf(game) === answerOf(other);
}

/**
 * @param {State} state
 * @param {number} id
 * @returns {State}
 */
export function removeGame(state, id) {
  const next = { ...state, games: state.games.filter((game) => game.id !== id) };
  return state.game.id === id ? toToday(next) : next;
}

/**
 * Put one of the player's games on the board, to look at or to mend. Today's stays today's.
 * @param {State} state
 * @param {number} id
 * @param {string} view
 * @returns {State}
 */
export function openGame(state, id, view) {
  const game = storedPlay(state, id);
  return game ? { ...state, game: { ...game, time: state.now }, view, warning: "" } : state;
}

/**
 * The guesses that a win took, or null for a game that is lost or not over.
 * @param {Pick<Play, "rows">} game
 * @param {Catalogue} catalogue
 */
export function guessesTaken({ rows }, catalogue) {
  return isSolved(rows) && rows.length <= catalogue.limit ? rows.length : null;
}

/**
 * The tree's game for the same answer, with the same opener if that has a tree.
 * @param {Play} game
 * @param {Catalogue} catalogue
 */
export function treesGame(game, catalogue) {
  const answer = isOver(game, catalogue) && answerOf(game);
  return answer ? { rows: gameOf(catalogue.treeFor(game).root, answer) } : null;
}

/**
 * The figures of the games that are over. One that was given up, with its answer, is lost.
 * @param {Pick<State, "games" | "catalogue" | "now">} state
 */
export function recordOf({ games, catalogue, now }) {
  const over = playedGames(games).filter((game) => isOver(game, catalogue));
  const results = over.map((game) => {
    const trees = treesGame(game, catalogue);
    return {
      mine: guessesTaken(game, catalogue),
      trees: trees && guessesTaken(trees, catalogue),
      isKnown: trees !== null,
    };
  });
  return { results, ...streaks(over, catalogue, now) };
}

/**
 * A streak is a run of days whose first game was won. Today may be still to play.
 * @param {Play[]} over
 * @param {Catalogue} catalogue
 * @param {number} now
 */
function streaks(over, catalogue, now) {
  let [streak, longest, last] = [0, 0, -Infinity];
  for (const game of over) {
    const day = Date.parse(`${game.day}`);
    if (day === last) continue;
    streak = guessesTaken(game, catalogue) ? (day - last === DAY_MS ? streak : 0) + 1 : 0;
    [longest, last] = [Math.max(longest, streak), day];
  }
  return { streak: Date.parse(dayOf(now)) - last > DAY_MS ? 0 : streak, longest };
}

/** @param {Play[]} games */
export function writeLog(games) {
  const lines = playedGames(games).map(({ id, day, time, mode, rows, answer }) =>
    JSON.stringify({ id, day, time, mode, rows, answer }),
  );
  return `{"format":"${FORMAT}","version":1,"games":[\n${lines.join(",\n")}\n]}\n`;
}

/**
 * @param {string} text
 * @param {number} length
 * @returns {Play[]}
 */
export function readLog(text, length) {
  let file = null;
  try {
    file = JSON.parse(text);
  } catch {
    // It is refused below.
  }
  if (file?.format !== FORMAT || !Array.isArray(file.games)) {
    throw new InputError("This is not a file of games saved by this page, or it is cut off.");
  }
  if (file.version !== 1) throw new InputError("This file needs a newer version of the page.");
  return file.games.map((/** @type {Play} */ game, /** @type {number} */ at) => {
    if (!isPlay(game, length) || !game.day) {
      throw new InputError(`Game ${at + 1} of the file is not a dated game of ${length} letters.`);
    }
    const rows = game.rows.map(({ guess, code }) => ({ guess, code }));
    const { id, day, time, mode, answer = null } = game;
    return { ...playOf(id, day, time, { mode, rows, word: null }), answer };
  });
}

/**
 * Whether a value from a file or from storage has a game's shape.
 * @param {any} game
 * @param {number} length
 */
export function isPlay(game, length) {
  const isWord = (/** @type {unknown} */ word) =>
    typeof word === "string" && [...word].length === length && !/\p{Cs}/u.test(word);
  const isRow = (/** @type {any} */ row) =>
    isWord(row?.guess) && isWord(row.code) && /^[BYG]+$/.test(row.code);
  return (
    Number.isSafeInteger(game?.id) &&
    Number.isFinite(game.time) &&
    (game.day === null || isDay(game.day)) &&
    MODES.includes(game.mode) &&
    Array.isArray(game.rows) &&
    game.rows.every(isRow) &&
    (!game.answer || isWord(game.answer))
  );
}

/** @param {string} day */
export function isDay(day) {
  return /^\d{4}-\d\d-\d\d$/.test(day) && new Date(day).toJSON()?.slice(0, 10) === day;
}
