// Share, which gives the colours alone, and Copy link, which gives the position.

import { pageAddress } from "../session.js";
import { guessesTaken } from "../state/log.js";
import { isOver } from "../state/state.js";
import { byId, dayText, element, fill } from "./parts.js";
import { colourName } from "./tiles.js";

/** @import { Session } from "../session.js" */

/** @type {Record<string, string>} */
const SHARED = { grey: "⬛", yellow: "🟨", green: "🟩", blue: "🟦", orange: "🟧" };

/** @param {Session} session */
export function offerSharing(session) {
  byId("share-game").addEventListener("click", async () => {
    const text = resultOf(session);
    try {
      await navigator.share({ text });
    } catch (error) {
      const isCancelled = error instanceof DOMException && error.name === "AbortError";
      if (!isCancelled) copy(text, "Copied: the colours, with no words.");
    }
  });
  byId("copy-link").addEventListener("click", () => {
    copy(pageAddress() + session.address, "Copied. The link shows your words.");
  });
  byId("share-result").addEventListener("click", ({ target }) => {
    byId("share-result").hidden = target === byId("share-result");
  });
}

/**
 * A star marks hard mode, as in the game's own shares.
 * @param {Session} session
 */
function resultOf({ state: { game }, catalogue }) {
  const score = guessesTaken(game, catalogue) ?? (isOver(game, catalogue) ? "X" : 0);
  const result = score
    ? `${score}/${catalogue.limit}${game.mode === "normal" ? "" : "*"}`
    : "so far";
  const title = ["guesstree", game.day && dayText(game.day, true), result];
  const rows = game.rows.map(({ code }) =>
    [...code].map((tile) => SHARED[colourName(tile)]).join(""),
  );
  return [title.filter(Boolean).join(" "), "", ...rows].join("\n");
}

/**
 * Where the browser has no clipboard to offer, the text is shown to be copied by hand.
 * @param {string} text
 * @param {string} said
 */
async function copy(text, said) {
  const result = byId("share-result");
  try {
    await navigator.clipboard.writeText(text);
    fill(result, said);
    setTimeout(() => (result.hidden ||= result.textContent === said), 4000);
  } catch {
    fill(result, "Copy this:", element("pre", {}, text));
  }
  result.hidden = false;
}
