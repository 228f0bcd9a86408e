// Gives tasks to the search's thread, so that the page never waits for one.

import { wordsToFind } from "../game/advice.js";

/**
 * @import { Advice } from "../game/advice.js"
 * @import { Mode, Row } from "../game/rules.js"
 * @import { Tree } from "../game/catalogue.js"
 * @import { Game } from "./analyst.js"
 * @import { ReviewTask } from "./review.js"
 * @import { BestTask } from "./worker.js"
 */

export class Thinker {
  /** @type {Worker | null} */
  worker = null;
  isBusy = false;

  /** @param {string} source The worker's script. */
  constructor(source) {
    this.url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  }

  /**
   * Start a task in place of any other. Its result is null if the browser cannot run it.
   * @template Result
   * @param {BestTask | ReviewTask} task
   * @param {(result: Result | null) => void} onResult
   * @param {(progress: {row: number, share: number}) => void} [onProgress]
   */
  ask(task, onResult, onProgress) {
    this.stop();
    this.isBusy = true;
    const fail = () => {
      this.stop();
      onResult(null);
    };
    try {
      this.worker ??= new Worker(this.url);
    } catch {
      return fail();
    }
    this.worker.onerror = fail;
    this.worker.onmessage = ({ data }) => {
      if (data.progress) return onProgress?.(data.progress);
      this.isBusy = false;
      onResult(data.result);
    };
    this.worker.postMessage(task);
  }

  /** A search cannot be interrupted, so its thread is ended. */
  stop() {
    if (this.isBusy && this.worker) {
      this.worker.onmessage = null;
      this.worker.terminate();
      this.worker = null;
    }
    this.isBusy = false;
  }
}

/**
 * The words are in the order of the list, which is how `guesstree best` breaks a tie. Off the
 * answer list, the familiar ones come first.
 * @param {Tree} tree
 * @param {Mode} mode
 * @param {Row[]} rows
 * @param {Advice} advice
 * @returns {BestTask}
 */
export function bestTask(tree, mode, rows, advice) {
  const wanted = new Set(wordsToFind(tree, advice));
  const order = advice.candidates.length ? tree.guesses : tree.others;
  const words = order.filter((word) => wanted.has(word));
  return { game: gameFor(tree, mode), place: { rows, words, left: advice.guessesLeft } };
}

/**
 * @param {Tree} tree
 * @param {Mode} mode
 * @returns {Game}
 */
export function gameFor({ pool, avoided, weights, limit }, mode) {
  return { pool, avoided, weights, mode, limit };
}
