// Seeded walks through what a player can do to the page's memory, each checked as it goes.
// test_page_state.py joins this with the modules that it imports, and gives it a page's data.

import { browser } from "./fake_browser.js";
import { writeAddress } from "../viewer/game/address.js";
import { Catalogue } from "../viewer/game/catalogue.js";
import { score } from "../viewer/game/rules.js";
import { Session } from "../viewer/session.js";
import {
  act,
  adopt,
  chooseMode,
  chooseOpener,
  newGame,
  playWord,
  restart,
  setDraft,
  undo,
} from "../viewer/state/actions.js";
import { addGames, openGame, playedGames, readLog, writeLog } from "../viewer/state/log.js";
import { toToday } from "../viewer/state/restore.js";
import { dayOf, isOver } from "../viewer/state/state.js";

const { deepEqual } = require("node:assert/strict");

const MINUTE = 60_000;
const pageData = JSON.parse(require("node:fs").readFileSync(0, "utf-8"));
const trees = new Catalogue(pageData);
const checks = {};

const boardOf = ({ rows, word, mode, draft }) => ({ rows, word, mode, colours: draft?.text });
const ownPart = () => [...browser.stored].filter(([key]) => /:(settings|games)$/.test(key));

function check(name, found, expected) {
  checks[name] = (checks[name] ?? 0) + 1;
  deepEqual(found, expected, `${name}\n${JSON.stringify(found)}\n${JSON.stringify(expected)}`);
}

class Walk {
  /** What the player would say: their choices, and the game that they last touched today. */
  chosen = { opener: trees.first.opener, mode: "normal" };
  todays = null;

  constructor(seed) {
    this.seed = seed;
    Object.assign(browser, { now: Date.UTC(2026, 2, 4, 12), stored: new Map() });
    this.visit("");
  }

  pick(things) {
    this.seed = (this.seed * 48271) % 2147483647;
    return things[this.seed % things.length];
  }

  get state() {
    return this.session.state;
  }

  load() {
    this.session = new Session(trees, () => {});
  }

  visit(address) {
    Object.assign(browser, { entries: [], at: -1 });
    browser.go(address);
    this.load();
  }

  row(guess = this.pick(trees.first.answers.slice(0, 4))) {
    return { guess, code: score(guess, trees.first.answers[1]) };
  }

  link() {
    const rows = this.pick([[], [this.row()], [this.row(), this.row()]]);
    const [word, mode] = [this.pick([null, this.row().guess]), this.pick(["normal", "hard"])];
    return writeAddress({ rows, word, mode, view: "play" }, trees);
  }

  /** An action touches no game but the one on the board, and Undo takes it back. */
  do(action, ...details) {
    const [{ game, settings }, games, own] = [this.state, this.session.memory().games, ownPart()];
    const isStored = games.some(({ id }) => id === game.id);
    const others = (all) =>
      playedGames(all).filter(({ id }) => id !== game.id && id !== this.state.game.id);
    if (action === setDraft) this.session.update((state) => action(state, ...details));
    else this.session.run(action, ...details);
    check("other games stay", others(this.state.games), others(games));
    const isAdopted = [adopt, chooseOpener, newGame].includes(action);
    if (!game.day && !isAdopted) check("a link changes nothing", ownPart(), own);
    if (isStored && !this.hasGoneBack && isOver(game, trees) && ![act, adopt].includes(action)) {
      check(
        "a finished game stays",
        this.state.games.find(({ id }) => id === game.id).rows,
        game.rows,
      );
    }
    if (action !== setDraft && !this.hasGoneBack) {
      const undone = undo(this.state);
      check("undo", [boardOf(undone.game), undone.settings], [boardOf(game), settings]);
    }
    if (this.state.game.day === dayOf(browser.now)) this.todays = this.state.game;
    this.hasGoneBack = false;
  }

  /** Coming and going changes nothing that is stored. */
  move(change) {
    const own = ownPart();
    change();
    check("coming and going changes nothing", ownPart(), own);
  }

  travel(steps) {
    browser.at += steps;
    browser.fire("popstate");
  }

  steps = {
    enter: () => {
      const { game } = this.state;
      if (!isOver(game, trees)) this.do(act, { rows: [...game.rows, this.row()], word: null });
    },
    colour: () => {
      if (!isOver(this.state.game, trees))
        this.do(setDraft, { guess: null, text: this.row().code });
    },
    ownWord: () => isOver(this.state.game, trees) || this.do(playWord, this.row().guess, ""),
    restart: () => this.do(this.pick([restart, newGame])),
    adopt: () => this.state.game.day || this.do(adopt),
    opener: () => {
      this.chosen.opener = this.pick(trees.trees).opener;
      this.do(chooseOpener, this.chosen.opener);
    },
    mode: () => {
      const { day, rows, mode } = this.state.game;
      const other = mode === "hard" ? "normal" : "hard";
      if (day === dayOf(browser.now) || (day && !rows.length)) this.chosen.mode = other;
      this.do(chooseMode, other);
    },
    link: () => this.move(() => this.visit(this.link())),
    linkInThisTab: () =>
      this.move(() => {
        browser.go(this.link());
        browser.fire("popstate");
      }),
    today: () => this.move(() => this.session.run(toToday)),
    oldGame: () => {
      const game = this.pick(playedGames(this.state.games));
      if (game) this.move(() => this.session.run(openGame, game.id, "play"));
    },
    back: () => {
      if (browser.at < 1) return;
      this.move(() => this.travel(-1));
      this.hasGoneBack = true;
    },
    reload: () => {
      if (isOver(this.state.game, trees)) return;
      this.steps.enter();
      this.steps.colour();
      const board = boardOf(this.state.game);
      this.move(() => this.load());
      check("a reload keeps the board", boardOf(this.state.game), board);
      this.move(() => [-1, 1].map((steps) => this.travel(steps)));
      check("Back and Forward keep the board", boardOf(this.state.game), board);
    },
    reopen: () => {
      this.move(() => this.visit(""));
      if (this.todays)
        check("today's game comes back", boardOf(this.state.game), boardOf(this.todays));
    },
    night: () => {
      const { day } = this.state.game;
      browser.now += this.pick([1, 1, 3]) * 24 * 60 * MINUTE;
      this.todays = null;
      const ways = [() => this.load(), () => browser.fire("visibilitychange")];
      this.move(this.pick([() => this.visit(""), ...(day ? ways : [])]));
      const { game } = this.state;
      const found = [game.day, game.rows, game.draft, trees.openerOf(game), game.mode];
      const { opener, mode } = this.chosen;
      check("a new day starts as chosen", found, [dayOf(browser.now), [], null, opener, mode]);
    },
    saveAndLoad: () => {
      const file = writeLog(this.state.games);
      const loaded = (games) =>
        addGames({ ...this.state, games }, readLog(file, trees.first.length)).games;
      check("a file holds every game", writeLog(loaded([])), file);
      check("loading it again adds none", writeLog(loaded(this.state.games)), file);
    },
  };
}

for (let seed = 1; seed <= 50; seed++) {
  const walk = new Walk(seed * 7919);
  const names = [...Object.keys(walk.steps), "enter", "enter", "enter", "colour"];
  const taken = [];
  try {
    while (taken.length < 80) {
      browser.now += walk.pick([0, 1000, MINUTE]);
      taken.push(walk.pick(names));
      walk.steps[taken.at(-1)]();
    }
  } catch (error) {
    throw new Error(`Seed ${seed}: ${taken.join(" ")}`, { cause: error });
  }
}
console.log(JSON.stringify(checks));
