// The search's own thread. It answers one task, and may say how far it is before that.

import { Analyst } from "./analyst.js";
import { reviewOf } from "./review.js";

/**
 * @import { Game, Place } from "./analyst.js"
 * @import { ReviewTask } from "./review.js"
 *
 * @typedef {{game: Game, place: Place}} BestTask
 */

addEventListener("message", (/** @type {MessageEvent<BestTask | ReviewTask>} */ { data }) => {
  if ("place" in data) return postMessage({ result: new Analyst(data.game).best(data.place) });
  const report = (/** @type {number} */ row, /** @type {number} */ share) =>
    postMessage({ progress: { row, share } });
  postMessage({ result: reviewOf(data, report) });
});
