// The Explore view: figures from a replay of every word, and the game for any word.
// It masks every avoided word but the opener and one that is typed. Play shows the rest.

import { display, normalise } from "../game/alphabet.js";
import { isWon } from "../game/rules.js";
import { gameOf, keepsMode, statistics } from "../game/tree.js";
import { branchesFound, maskedRow, playLink } from "./branches.js";
import {
  bar,
  button,
  byId,
  count,
  countGuesses,
  element,
  fieldById,
  figureList,
  fill,
  focusQuietly,
  hiddenWords,
  longList,
  masked,
  number,
  quiet,
  wordText,
} from "./parts.js";
import { tilePicture } from "./tiles.js";

/**
 * @import { Tree } from "../game/catalogue.js"
 * @import { Mode } from "../game/rules.js"
 * @import { Statistics } from "../game/tree.js"
 */

/**
 * @param {Tree} tree
 * @param {Mode} mode The player's.
 */
export function drawExplore(tree, mode) {
  const answers = statistics(tree.root, tree.answers, tree.weights);
  const others = statistics(tree.root, tree.others);
  const hidden = hiddenWords(tree, tree.opener);
  fill(byId("tree-figures"), figures(answers));
  fill(byId("length-histogram"), histogram(tree, answers, others));
  fill(
    byId("hardest-words"),
    hardest(tree, answers, "answer", hidden),
    hardest(tree, others, "other accepted word", hidden),
  );
  fill(byId("verified-facts"), verifiedFacts(tree, mode, answers, others));
  const [words, codes] = [fieldById("word-search"), fieldById("code-search")];
  words.placeholder = display(answers.byLength.at(-1)?.find((word) => !hidden.has(word)) ?? "");
  codes.placeholder = "G".padEnd(2, "Y").padEnd(tree.length, "B");
  const showGame = () => fill(byId("search-result"), gameFound(tree, words.value));
  const showBranches = () => fill(byId("tree-branches"), branchesFound(tree, codes.value, hidden));
  words.oninput = showGame;
  codes.oninput = showBranches;
  showGame();
  showBranches();
}

/** @param {Statistics} answers */
function figures({ average, isWeighted, worst, total }) {
  return figureList([
    [isWeighted ? "weighted average" : "average guesses", average.toFixed(3)],
    ["at worst", number(worst)],
    ["in total", number(total)],
  ]);
}

/**
 * @param {Tree} tree
 * @param {Statistics} answers
 * @param {Statistics} others
 */
function histogram(tree, answers, others) {
  const series = tree.others.length ? [answers, others] : [answers];
  const heads = ["Guesses", "Answers", "Other accepted words"].slice(0, series.length + 1);
  /**
   * @param {string} name
   * @param {boolean} isLost
   * @param {(figures: Statistics) => string[] | undefined} wordsOf
   */
  const row = (name, isLost, wordsOf) =>
    element(
      "tr",
      { class: isLost ? "late" : "" },
      element("th", { scope: "row" }, name),
      series.map((one) => bar(wordsOf(one)?.length ?? 0, largestGroup(one))),
    );
  return element(
    "table",
    {},
    element(
      "tr",
      {},
      heads.map((name) => element("th", { scope: "col" }, name)),
    ),
    Array.from({ length: Math.max(answers.worst, others.worst) }, (_, at) =>
      row(
        `${at + 1}${at < tree.limit ? "" : " late"}`,
        at >= tree.limit,
        (one) => one.byLength[at],
      ),
    ),
    series.some((one) => one.missing.length) && row("never", true, (one) => one.missing),
  );
}

/** @param {Statistics} figures */
function largestGroup({ byLength, missing }) {
  return Math.max(missing.length, ...byLength.map((group) => group.length));
}

/**
 * Every word that is lost or, if none is late, those with the longest games. Each shows its game.
 * @param {Tree} tree
 * @param {Statistics} figures
 * @param {string} noun
 * @param {Set<string>} hidden
 */
function hardest(tree, { byLength, worst, missing }, noun, hidden) {
  /** @param {string} word */
  function item(word) {
    const lookUp = () => {
      fieldById("word-search").value = hidden.has(word) ? "" : display(word);
      fill(byId("search-result"), gameShown(tree, word, hidden));
      focusQuietly(byId("search-result"));
      byId("search-result").parentElement?.scrollIntoView({ block: "nearest" });
    };
    return button({ onclick: lookUp }, wordText(masked(word, hidden)));
  }
  return [
    { title: "Never solved", words: missing },
    worst > tree.limit
      ? {
          title: `Lost, in over ${countGuesses(tree.limit)}`,
          words: byLength.slice(tree.limit).reverse().flat(),
        }
      : { title: countGuesses(worst), words: byLength.at(-1) ?? [] },
  ].map(
    ({ title, words }) =>
      words.length > 0 && [
        quiet(`${title}: ${count(words.length, noun)}`),
        longList("words", words, item, 10),
      ],
  );
}

/**
 * @param {Tree} tree
 * @param {Mode} played
 * @param {Statistics} answers
 * @param {Statistics} others
 */
function verifiedFacts(tree, played, answers, others) {
  /**
   * @param {Statistics} figures
   * @param {string} noun
   */
  const fate = ({ byLength, solved, missing }, noun, plural = `${noun}s`) =>
    `${number(byLength.slice(0, tree.limit).flat().length)} of ` +
    `${count(solved + missing.length, noun, plural)} solved within ${countGuesses(tree.limit)}`;
  const mode = [played, tree.mode].includes("ultra-hard") ? "ultra-hard" : "hard";
  const facts = [
    fate(answers, "answer"),
    tree.others.length > 0 && fate(others, "other accepted word"),
    tree.protects &&
      fate(statistics(tree.root, [...tree.answers, ...tree.guarded]), tree.protects, tree.protects),
    keepsMode(mode, tree.root, [])
      ? `Every guess is legal in ${mode} mode`
      : `Not playable in ${mode} mode`,
  ];
  const words = tree.listsAllWords ? "accepted word" : "answer";
  return [
    element("p", {}, `This page has just played every ${words} through the tree:`),
    element(
      "ul",
      { class: "facts" },
      facts.map((fact) => fact && element("li", {}, fact)),
    ),
    quiet(searchClaim(tree)),
  ];
}

/** @param {Tree} tree */
function searchClaim({ isOptimal, isBestOpener, weights, checked }) {
  if (checked) return `${checked} The check was made with this page, not in your browser.`;
  const measure = weights ? "weighted average" : "total";
  if (!isOptimal) return `The tree is not claimed to have the lowest possible ${measure}.`;
  return (
    `The tree’s file claims that no tree with ${isBestOpener ? "any" : "this"} opener, under the ` +
    `same rules and settings, has a lower ${measure}. That claim is unchecked. ` +
    "A replay cannot confirm it."
  );
}

/**
 * @param {Tree} tree
 * @param {string} typed
 */
function gameFound(tree, typed) {
  const word = normalise(typed);
  const letters = [...word].length;
  if (letters < tree.length) return null;
  if (letters > tree.length) return quiet(`A word has ${tree.length} letters, not ${letters}.`);
  if (!(tree.listsAllWords ? tree.guesses : tree.answers).includes(word)) {
    if (/^.\*+$/u.test(word))
      return quiet("Stars mask a word. Tap it in its list, or type it in full.");
    const list = tree.listsAllWords ? "an accepted word" : "one of this tree’s answers";
    return quiet(wordText(word), ` is not ${list}.`);
  }
  return gameShown(tree, word, hiddenWords(tree, tree.opener, word));
}

/**
 * @param {Tree} tree
 * @param {string} word
 * @param {Set<string>} hidden
 */
function gameShown(tree, word, hidden) {
  const rows = gameOf(tree.root, word);
  const kind = tree.answers.includes(word) ? "an answer" : "accepted, but not on the answer list";
  const late = rows.length > tree.limit ? `, past the limit of ${tree.limit}` : "";
  const fate = isWon(rows)
    ? `It takes ${countGuesses(rows.length)}${late}.`
    : "The tree never reaches it.";
  const name = wordText(masked(word, hidden));
  return element(
    "div",
    { class: "game" },
    element(
      "div",
      {},
      rows.map((row) => tilePicture(maskedRow(row, hidden), "small")),
    ),
    element("p", {}, name, ` is ${kind}. ${fate} `, playLink(rows, "Open this game")),
  );
}
