// What each row gained and what is left, in words.

import { lateWords, wordsAhead } from "../game/advice.js";
import { isWin } from "../game/rules.js";
import { count, element, longList, masked, number, onDemand, quiet, wordText } from "./parts.js";

/**
 * @import { Fitting, Step } from "../game/advice.js"
 * @import { Turn } from "./notices.js"
 */

const LIKELIEST = 3;
/** Drawing the list holds up the next guess, so it starts short. */
const FIRST_LISTED = 24;

/**
 * The few words beside a row.
 * @param {Step} step
 */
export function stepSummary(step) {
  if (step.bits === null) return "0 left";
  if (isWin(step.code)) return "Solved";
  return `${number(wordsAhead(step).length)} ${step.candidates.length ? "left" : "unlisted"}`;
}

/** @param {Step} step */
export function stepSentences(step) {
  if (step.bits === null) return "No accepted word fits the rows so far.";
  const gained =
    `This row gave ${step.bits.toFixed(2)} bits of information, against ` +
    `${step.expectedBits.toFixed(2)} expected. Each bit halves the words that are left.`;
  if (!step.ahead) return gained;
  const { average, isWeighted, worst } = step.ahead;
  if (worst === 1) return `${gained} The tree takes 1 more guess.`;
  const mean = isWeighted ? "on weighted average" : "on average";
  return `${gained} The tree takes ${average.toFixed(2)} more guesses ${mean}, ${worst} at worst.`;
}

/** @param {Fitting} fitting */
export function leftHeading({ candidates, others }) {
  if (candidates.length || !others.length) return `${count(candidates.length, "answer")} left`;
  return `${count(others.length, "word")} left, off the answer list`;
}

/**
 * A word that fits, marked if the game has had it before.
 * @param {string} word
 * @param {Turn} turn
 */
function fittingWord(word, { tree, hidden }) {
  const mark = tree.used.has(word) && [" ", element("small", { class: "used" }, "used")];
  return [wordText(masked(word, hidden)), mark];
}

/**
 * The first few of the words that are left, where there are several.
 * @param {Turn} turn
 */
export function likeliestLine(turn) {
  const words = wordsAhead(turn.advice);
  if (words.length < 2) return null;
  const few = words
    .slice(0, LIKELIEST)
    .map((word) => element("span", { class: "unbroken" }, fittingWord(word, turn)))
    .map((word, at) => [at > 0 && ", ", word]);
  return [`${leadFor(words, turn)}: `, few];
}

/**
 * Words of equal weight are in alphabetical order, which must not pass for a ranking.
 * @param {string[]} words
 * @param {Turn} turn
 */
function leadFor(words, { tree: { weights }, advice }) {
  const hasMore = words.length > LIKELIEST;
  if (!weights || !advice.candidates.length) return hasMore ? "Words left include" : "Words left";
  const isTied = hasMore && weights.get(words[LIKELIEST]) === weights.get(words[0]);
  return isTied ? "Likeliest include" : "Likeliest";
}

/**
 * The words that fit after a step. The others are folded away while answers remain, and Hints only
 * folds them all.
 * @param {Step} step
 * @param {Turn} turn
 */
export function leftLists(step, turn) {
  const list = (/** @type {string[]} */ words) =>
    longList("words", words, (word) => fittingWord(word, turn), FIRST_LISTED);
  const summary = `${count(step.others.length, "other accepted word")} could also be it`;
  const both = step.candidates.length > 0 && step.others.length > 0;
  const isLast = step === turn.advice.steps.at(-1);
  const lists = () => [
    list(wordsAhead(step)),
    both && onDemand(summary, () => [isLast && lateOthersNote(turn), list(step.others)]),
  ];
  return turn.keepsSecrets && step.bits !== null ? onDemand("List the words", lists) : lists();
}

/**
 * A note that only words off the answer list can now run past the limit, if some can.
 * @param {Turn} turn
 */
function lateOthersNote({ tree, advice }) {
  const late = advice.guessesLeft ? lateWords(advice, advice.others).length : 0;
  return late > 0 && quiet(`Of these, ${number(late)} would take more than ${tree.limit} guesses.`);
}
