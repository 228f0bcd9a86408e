// The My games view: the player's record beside the tree's, each game, and the file of games.

import { InputError } from "../game/notation.js";
import { answerOf, GAME_GUESSES } from "../game/rules.js";
import {
  addGames,
  guessesTaken,
  MOST_LOG_BYTES,
  openGame,
  playedGames,
  readLog,
  recordOf,
  removeGame,
  treesGame,
  writeLog,
} from "../state/log.js";
import { dayOf, isOver } from "../state/state.js";
import { maskedRow } from "./branches.js";
import {
  bar,
  button,
  byId,
  count,
  dayText,
  element,
  fieldById,
  figureList,
  fill,
  hiddenWords,
  longList,
  number,
  onDemand,
  quiet,
  showOnly,
  wordText,
} from "./parts.js";
import { holdsIn } from "./promise.js";
import { tilePicture } from "./tiles.js";

/**
 * @import { Session } from "../session.js"
 * @import { Play } from "../state/state.js"
 *
 * @typedef {ReturnType<typeof recordOf>["results"]} Results
 */

export class GamesView {
  /** The game that was removed last, for as long as it can be put back. @type {Play | null} */
  removed = null;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    const file = fieldById("games-file");
    byId("save-games").addEventListener("click", () => this.save());
    byId("load-games").addEventListener("click", () => file.click());
    file.addEventListener("change", async () => {
      if (file.files?.length) await this.load(file.files[0]);
      file.value = "";
    });
  }

  show() {
    const { state, catalogue, canStore } = this.session;
    const games = playedGames(state.games).reverse();
    const { results, streak, longest } = recordOf(state);
    const won = results.flatMap(({ mine }) => mine ?? []);
    showOnly({ "no-games": !games.length, record: results.length > 0, "games-unkept": !canStore });
    fieldById("save-games").disabled = !games.length;
    byId("games-status").textContent = "";
    fill(
      byId("record-figures"),
      figureList([
        [`of ${number(results.length)} won`, number(won.length)],
        ["average", won.length ? meanOf(won) : "–"],
        ["day streak", number(streak)],
        ["best streak", number(longest)],
      ]),
    );
    byId("record-versus").textContent = versusTree(results);
    fill(byId("record-spread"), spreadOf(results, catalogue.limit));
    const { removed } = this;
    this.removed = null;
    const listed = removed ? playedGames([...games, removed]).reverse() : games;
    const line = (/** @type {Play} */ game) =>
      game === removed ? this.putBack(game) : this.line(game);
    fill(
      byId("games-list"),
      longList("games", listed, line, Math.max(30, removed ? listed.indexOf(removed) + 1 : 0)),
    );
  }

  /** @param {Play} game */
  line(game) {
    const { catalogue, state } = this.session;
    const taken = guessesTaken(game, catalogue);
    const answer = isOver(game, catalogue) && answerOf(game);
    const result = taken ? `won in ${taken}` : isOver(game, catalogue) ? "lost" : "not finished";
    const day = `${game.day}`;
    const isEarlierYear = day.slice(0, 4) !== dayOf(state.now).slice(0, 4);
    const summary = [
      element("span", {}, day === dayOf(state.now) ? "Today" : dayText(day, isEarlierYear)),
      answer && wordText(answer),
      element("span", { class: "quiet" }, result, game.mode !== "normal" && `, ${game.mode}`),
    ];
    return onDemand(summary, () => this.details(game));
  }

  /** @param {Play} game */
  details(game) {
    const { session } = this;
    const tree = session.catalogue.treeFor(game);
    const hidden = hiddenWords(tree, ...game.rows.map((row) => row.guess));
    const trees = treesGame(game, session.catalogue)?.rows.map((row) => maskedRow(row, hidden));
    const board = (/** @type {string} */ title, /** @type {Play["rows"]} */ rows) =>
      element(
        "div",
        {},
        quiet(title),
        rows.map((row) => tilePicture(row, "small")),
      );
    const action = (/** @type {string} */ name, /** @type {() => void} */ onclick) =>
      button({ "data-once": "", onclick }, name);
    const isDone = isOver(game, session.catalogue);
    const whose = holdsIn(tree, game.mode) ? "The tree" : `The tree, in ${tree.mode} mode`;
    return [
      element("div", { class: "game" }, board("You", game.rows), trees && board(whose, trees)),
      isDone && !trees && quiet("Give its answer in Review to see the tree’s game."),
      element(
        "div",
        { class: "tools" },
        action("Review", () => session.run(openGame, game.id, "review")),
        action(isDone ? "Open" : "Finish it", () => session.run(openGame, game.id, "play")),
        action("Remove", () => {
          this.removed = game;
          session.run(removeGame, game.id);
        }),
      ),
    ];
  }

  /** @param {Play} game */
  putBack(game) {
    const onclick = () => this.session.run(addGames, [game]);
    return element(
      "p",
      { class: "removed" },
      "Removed. ",
      button({ class: "more", "data-once": "", onclick }, "Put it back"),
    );
  }

  save() {
    const { games, now } = this.session.state;
    const href = URL.createObjectURL(new Blob([writeLog(games)], { type: "application/json" }));
    element("a", { href, download: `guesstree-games-${dayOf(now)}.json` }).click();
  }

  /** @param {File} file */
  async load(file) {
    const { session } = this;
    try {
      if (file.size > MOST_LOG_BYTES)
        throw new InputError("This file is too large to be a file of games.");
      const games = readLog(await file.text(), session.catalogue.first.length);
      const before = session.state.games.length;
      session.run(addGames, games);
      const added = session.state.games.length - before;
      byId("games-status").textContent =
        `The file has ${count(games.length, "game")}, ${number(added)} of them new here.`;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      byId("games-status").textContent = `${error.message} Nothing was changed.`;
    }
  }
}

/** @param {number[]} values */
function meanOf(values) {
  return (values.reduce((sum, value) => sum + value, 0) / values.length).toFixed(2);
}

/**
 * The two averages are over the same games: those that both won.
 * @param {Results} results
 */
function versusTree(results) {
  const pairs = results.flatMap(({ mine, trees }) => (mine && trees ? [[mine, trees]] : []));
  if (!pairs.length) return "";
  if (pairs.length === 1) {
    const [[mine, trees]] = pairs;
    return `You won in ${mine}. For the same answer, the tree would have taken ${trees}.`;
  }
  const [mine, trees] = [0, 1].map((side) => meanOf(pairs.map((pair) => pair[side])));
  const answers = `the ${number(pairs.length)} answers that both you and the tree found`;
  return `On ${answers}, it would have taken ${trees} guesses on average, and you took ${mine}.`;
}

/**
 * @param {Results} results
 * @param {number} limit
 */
function spreadOf(results, limit) {
  const series = [
    results.map(({ mine }) => mine),
    results.filter(({ isKnown }) => isKnown).map(({ trees }) => trees),
  ];
  const most = results.reduce((top, { mine, trees }) => Math.max(top, mine ?? 0, trees ?? 0), 0);
  const lengths = Array.from(
    { length: Math.max(most, Math.min(limit, GAME_GUESSES)) },
    (_, at) => at + 1,
  );
  const rows = [...lengths, null].map((length) => ({
    length,
    sizes: series.map((one) => one.filter((taken) => taken === length).length),
  }));
  const longest = Math.max(...rows.flatMap(({ sizes }) => sizes));
  return element(
    "table",
    {},
    element(
      "tr",
      {},
      ["Guesses", "You", "The tree"].map((name) => element("th", { scope: "col" }, name)),
    ),
    rows.map(({ length, sizes }) =>
      element(
        "tr",
        { class: length ? "" : "late" },
        element("th", { scope: "row" }, String(length ?? "lost")),
        sizes.map((size) => bar(size, longest)),
      ),
    ),
  );
}
