// What the player must be told before the next guess.

import { writeHash } from "../game/address.js";
import { lastGuess, wordsAhead, wordsToFind } from "../game/advice.js";
import { GAME_GUESSES, ignoredHint, isWin, split } from "../game/rules.js";
import { EXACT_SIZE } from "../search/analyst.js";
import {
  capitalised,
  count,
  countGuesses,
  element,
  masked,
  notice,
  number,
  wordText,
} from "./parts.js";
import { holdsIn } from "./promise.js";
import { colourName } from "./tiles.js";

/**
 * @import { Position } from "../game/address.js"
 * @import { Advice } from "../game/advice.js"
 * @import { Tree } from "../game/catalogue.js"
 * @import { Hint } from "../game/rules.js"
 * @import { Choice } from "../search/analyst.js"
 *
 * @typedef {object} Turn
 * @property {Tree} tree
 * @property {Position} position
 * @property {Advice} advice
 * @property {string | null} guess Null if there is none, or none yet.
 * @property {"tree" | "computed" | "own" | null} source Null if the game is over.
 * @property {Choice | null} choice What the search found, for a computed guess.
 * @property {boolean} keepsSecrets Whether Hints only forbids naming a word that fits, unasked.
 * @property {boolean} isWithheld Whether it also holds back the guess.
 * @property {Set<string>} hidden The words that lists mask.
 */

/** @param {Turn} turn */
export function noticesFor(turn) {
  const { tree, advice, guess } = turn;
  const illegal = illegalWordNotice(turn);
  if (!advice.fits) return [contradictionNotice(advice), illegal];
  if (advice.solved) {
    const isLate = advice.steps.length > tree.limit;
    return [isLate && notice("warning", `That is past the limit of ${tree.limit}.`), illegal];
  }
  if (guess === null) return [illegal, !advice.candidates.length && offListNotice(turn)];
  const danger = limitWarning(turn, guess);
  return [
    illegal,
    danger && notice("warning", danger),
    advice.candidates.length ? lastAnswerNotice(turn) : offListNotice(turn),
    sourceNotice(turn),
  ];
}

/**
 * The first word that the mode would have refused.
 * @param {Turn} turn
 */
function illegalWordNotice({ position: { rows, mode }, source, guess: next }) {
  const word = source === "own" && next;
  for (const [at, guess] of [...rows.map((row) => row.guess), ...(word ? [word] : [])].entries()) {
    const hint = ignoredHint(mode, guess, rows.slice(0, at));
    if (!hint) continue;
    const why = [": it must ", demandOf(hint), ". Check the word and colours."];
    return notice("warning", `${capitalised(mode)} mode does not allow `, wordText(guess), why);
  }
  return null;
}

/** @param {Hint} hint */
function demandOf({ kind, letter, number }) {
  const shown = wordText(letter);
  if (kind === "in place") return ["have ", shown, ` as letter ${number}`];
  if (kind === "elsewhere") return ["not have ", shown, ` as letter ${number}`];
  if (kind === "at least") return ["have ", shown, number > 1 && ` ${number} times`];
  return [
    "not have ",
    shown,
    number > 0 && ` more than ${number > 1 ? `${number} times` : "once"}`,
  ];
}

/** @param {Advice} advice */
function contradictionNotice(advice) {
  const won = advice.steps.slice(0, -1).findIndex((step) => isWin(step.code));
  if (won >= 0) {
    return notice("warning", `Row ${won + 1} is all ${colourName("G")}, so no row can follow it.`);
  }
  const help = advice.slips.length
    ? "The tile in the red ring is the likeliest slip. Pick a fix, or tap any tile."
    : "No change of one tile makes an answer fit. Check each word and its colours.";
  return notice("warning", help);
}

/** @param {Turn} turn */
function offListNotice({ advice, source }) {
  const { others, slips } = advice;
  const fit = count(others.length, "other accepted word does", "other accepted words do");
  if (source === null) return notice("info", `No listed answer fits, but ${fit}.`);
  const next = slips.length ? "If your colours are right, play on" : "Play on";
  const comfort = source === "tree" && isInTime(advice) ? ": the tree still wins" : "";
  return notice("info", `No listed answer fits, but ${fit}. ${next}${comfort}.`);
}

/** @param {Turn} turn */
function lastAnswerNotice({ tree, advice, guess, source, keepsSecrets }) {
  const { candidates, others } = advice;
  if (candidates.length > 1 || keepsSecrets) return null;
  const rest = count(others.length, "other accepted word");
  const also = others.length ? `, but so ${others.length === 1 ? "does" : "do"} ${rest}` : "";
  if (guess === candidates[0]) {
    return notice("plain", `One answer fits${also}. It is not certain until your game says so.`);
  }
  const reason =
    advice.node === null && tree.avoided.has(candidates[0])
      ? " The answer is an avoided word, so it waits."
      : " This guess guards against them.";
  const why = others.length && source !== "own" ? reason : "";
  const answer = wordText(masked(candidates[0], tree.avoided));
  return notice("plain", "One answer fits, ", answer, `${also}.${why}`);
}

/**
 * Whether the tree finds every word ahead within its own limit and the game's.
 * @param {Advice} advice
 */
function isInTime({ steps, guessesLeft }) {
  const ahead = steps.at(-1)?.ahead;
  const left = Math.min(guessesLeft, GAME_GUESSES - steps.length);
  return ahead ? !ahead.missing.length && ahead.worst <= left : false;
}

/** @param {Turn} turn */
function sourceNotice({ tree, advice, source, choice, position }) {
  if (source === "own")
    return notice("info", "Your own word. The next guesses will be worked out as you play.");
  if (source === "tree") {
    const isOtherMode = !position.rows.length && !holdsIn(tree, position.mode);
    const later = `This tree is for ${tree.mode} mode, so most guesses will be worked out as you play.`;
    return isOtherMode && notice("info", later);
  }
  const words = wordsToFind(tree, advice);
  const kind = words.length > EXACT_SIZE ? `, as over ${EXACT_SIZE} words fit` : "";
  const how =
    choice?.isExact === false ? `An estimate${kind}.` : "Worked out just now for your game.";
  if (!choice || !advice.guessesLeft) return notice("info", how);
  if (!choice.alwaysWins) {
    const risk = choice.isExact ? "A win is no longer certain." : "No certain win was found.";
    return notice("warning", `${risk} ${how}`);
  }
  const isListedOnly = advice.candidates.length > 0 && words === advice.candidates;
  const mayWait = advice.others.length > 0 && words.some((word) => tree.avoided.has(word));
  const scope = mayWait ? "a listed answer that is not masked" : "a listed answer";
  const within = tree.limit === GAME_GUESSES ? "" : ` within ${countGuesses(tree.limit)}`;
  const unless = isListedOnly && (advice.others.length > 0 || !tree.listsAllWords);
  return notice("info", `${how} A win${within} is still certain${unless ? ` for ${scope}` : ""}.`);
}

/**
 * Whatever stands between the player and a finish within the limit, or null.
 * @param {Turn} turn
 * @param {string} guess
 */
function limitWarning(turn, guess) {
  const { tree, advice, source } = turn;
  const words = wordsAhead(advice);
  const limit = countGuesses(tree.limit);
  if (!advice.guessesLeft) return `This game can no longer be finished within ${limit}.`;
  if (advice.guessesLeft === 1) return lastGuessWarning(turn, guess);
  if (source === "own") {
    const isUnsure = advice.guessesLeft === 2 && split(guess, words).size < words.length;
    return isUnsure ? `This game may not be finished within ${limit}.` : null;
  }
  const late = advice.steps.at(-1)?.ahead?.byLength.slice(advice.guessesLeft).flat().length ?? 0;
  if (late === words.length) return `The tree needs more than ${limit} for what is left.`;
  const share = `${number(late)} of the ${number(words.length)} words left`;
  return late ? `${share} would take more than ${limit}.` : null;
}

/**
 * @param {Turn} turn
 * @param {string} guess
 */
function lastGuessWarning({ tree, advice, keepsSecrets }, guess) {
  const fitting = [...advice.candidates, ...advice.others];
  if (fitting.includes(guess)) {
    const { candidates, others } = advice;
    const kinds =
      candidates.length && others.length
        ? `${count(candidates.length, "answer")} and ${count(others.length, "other word")}`
        : count(fitting.length, "word");
    const odds = `Last guess, and ${kinds} fit: it may miss.`;
    return fitting.length > 1 ? odds : null;
  }
  const word = lastGuess(tree, advice);
  const href = writeHash({ rows: advice.steps, word });
  const instead = element(
    "a",
    { href, "data-word": word },
    "Try ",
    wordText(masked(word, tree.avoided)),
    " instead",
  );
  return ["Last guess, and this word cannot be it.", !keepsSecrets && [" ", instead, "."]];
}
