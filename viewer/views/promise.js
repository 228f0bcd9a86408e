// What a tree promises this player, whose opener or mode may not be the tree's.

import { isAsStrict } from "../game/rules.js";
import { keepsMode } from "../game/tree.js";
import { count, dayText, wordText } from "./parts.js";

/**
 * @import { Tree } from "../game/catalogue.js"
 * @import { Mode } from "../game/rules.js"
 */

/**
 * Whether the whole tree can be played in this mode.
 * @param {Tree} tree
 * @param {Mode} mode
 */
export function holdsIn(tree, mode) {
  return isAsStrict(tree.mode, mode) || keepsMode(mode, tree.root, []);
}

/**
 * @param {Tree} tree
 * @param {Mode} mode
 */
export function promiseIn(tree, mode) {
  if (!holdsIn(tree, mode)) {
    return `It is made for ${tree.mode} mode, and promises nothing in ${mode} mode.`;
  }
  const day = tree.historyDay;
  return day ? tree.promise.replace(day, dayText(day, true)) : tree.promise;
}

/**
 * For the views that show a tree, why it is not the one that the player's game follows.
 * @param {Tree} tree
 * @param {string} opener
 * @param {Mode} mode
 */
export function mismatchOf(tree, opener, mode) {
  const other = [wordText(opener), " has no tree here, so Play works out its guesses as you go. "];
  const shown = ["This is the ", wordText(tree.opener), " tree. "];
  const loose = `This tree is for ${tree.mode} mode, and ${mode} mode does not allow all its guesses. Play keeps to your mode.`;
  return [opener !== tree.opener && [other, shown], !holdsIn(tree, mode) && loose];
}

/**
 * Whether the tree loses an answer, in a few words. Its promise counts the other words.
 * @param {Tree} tree
 */
export function lossesOf({ lostAnswers, lostOthers, others }) {
  if (lostAnswers) return `loses ${count(lostAnswers, "answer")}`;
  return lostOthers || !others.length ? "loses no listed answer" : "cannot lose";
}

/** @param {Tree} tree */
export function historyOf({ used, historyDay }) {
  if (!used.size) return "";
  const until = historyDay ? ` by ${dayText(historyDay, true)}` : "";
  return `Answers that the game picked${until} are marked “used”, and count as less likely.`;
}
