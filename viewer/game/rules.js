// The game's rules. A code has a letter for each tile: B grey, Y yellow, G green.
// A letter is one code point, so words are spread and never indexed.

/**
 * @typedef {{guess: string, code: string}} Row
 * @typedef {"normal" | "hard" | "ultra-hard"} Mode
 *
 * @typedef {object} Hint What a row has shown of one letter.
 * @property {"in place" | "elsewhere" | "at least" | "at most"} kind
 * @property {string} letter
 * @property {number} number A place, counted from 1, or for the last two kinds a count.
 */

/** Each is stricter than the one before. The twin of guesstree/model/mode.py. @type {Mode[]} */
export const MODES = ["normal", "hard", "ultra-hard"];

export const TILES = "BYG";

/** What the real game allows. A tree may be built for another limit. */
export const GAME_GUESSES = 6;

/**
 * The code that `guess` gets.
 * @param {string} guess
 * @param {string} answer
 */
export function score(guess, answer) {
  const played = [...guess];
  return numberCode(scoreLetters(played, [...answer]), played.length);
}

/**
 * The code as a number in base 3. Greens take their letters first, then yellows from the left.
 * @param {(string | null)[]} played
 * @param {string[]} held
 */
export function scoreLetters(played, held) {
  let taken = 0;
  let code = 0;
  for (let place = 0; place < played.length; place++) {
    const letter = played[place];
    code *= 3;
    if (letter === held[place]) {
      code += 2;
      continue;
    }
    for (let at = 0; at < held.length; at++) {
      if (held[at] === letter && played[at] !== letter && !(taken & (1 << at))) {
        taken |= 1 << at;
        code += 1;
        break;
      }
    }
  }
  return code;
}

/**
 * @param {number} number
 * @param {number} length
 */
export function numberCode(number, length) {
  let code = "";
  for (let rest = number; code.length < length; rest = Math.floor(rest / 3)) {
    code = TILES[rest % 3] + code;
  }
  return code;
}

/** @param {string} code */
export function isWin(code) {
  return /^G+$/.test(code);
}

/** @param {Row[]} rows */
export function isWon(rows) {
  return rows.length > 0 && isWin(rows[rows.length - 1].code);
}

/**
 * The last word of a game that is won, and otherwise its answer if that was given.
 * @param {{rows: Row[], answer?: string | null}} game
 */
export function answerOf({ rows, answer }) {
  return isWon(rows) ? rows[rows.length - 1].guess : (answer ?? null);
}

/**
 * The words for each code that `guess` can get, in the order B, Y, G from the first tile on.
 * @param {string} guess
 * @param {string[]} words
 */
export function split(guess, words) {
  const played = [...guess];
  /** @type {Map<number, string[]>} */
  const groups = new Map();
  for (const word of words) {
    const code = scoreLetters(played, [...word]);
    if (!groups.get(code)?.push(word)) groups.set(code, [word]);
  }
  const sorted = [...groups].sort(([a], [b]) => a - b);
  return new Map(sorted.map(([code, group]) => [numberCode(code, played.length), group]));
}

/**
 * Whether a game that keeps to the first mode also keeps to the second.
 * @param {Mode} mode
 * @param {Mode} other
 */
export function isAsStrict(mode, other) {
  return MODES.indexOf(mode) >= MODES.indexOf(other);
}

/**
 * The first hint of the rows that the mode enforces and `guess` ignores, or null if it is legal.
 * @param {Mode} mode
 * @param {string} guess
 * @param {Row[]} rows
 */
export function ignoredHint(mode, guess, rows) {
  if (mode === "normal") return null;
  const letters = [...guess];
  for (const row of rows) {
    const hint = unusedHint(letters, row) ?? (mode === "hard" ? null : ruledOut(letters, row));
    if (hint) return hint;
  }
  return null;
}

/**
 * Hard mode wants every green in its place, and every shown letter used again.
 * @param {string[]} letters
 * @param {Row} row
 * @returns {Hint | null}
 */
function unusedHint(letters, { guess, code }) {
  const played = [...guess];
  const place = played.findIndex((letter, at) => code[at] === "G" && letters[at] !== letter);
  if (place >= 0) return { kind: "in place", letter: played[place], number: place + 1 };
  const shown = played.filter((_, at) => code[at] !== "B");
  for (const letter of shown) {
    const number = occurrences(letter, shown);
    if (occurrences(letter, letters) < number) return { kind: "at least", letter, number };
  }
  return null;
}

/**
 * Ultra-hard mode also bars more of a letter than a grey allows, and a place where it has failed.
 * @param {string[]} letters
 * @param {Row} row
 * @returns {Hint | null}
 */
function ruledOut(letters, { guess, code }) {
  const played = [...guess];
  const shown = played.filter((_, at) => code[at] !== "B");
  for (const [at, letter] of played.entries()) {
    const number = occurrences(letter, shown);
    const isTooOften = code[at] === "B" && occurrences(letter, letters) > number;
    if (isTooOften) return { kind: "at most", letter, number };
    if (code[at] !== "G" && letters[at] === letter) {
      return { kind: "elsewhere", letter, number: at + 1 };
    }
  }
  return null;
}

/**
 * @param {string} letter
 * @param {string[]} letters
 */
export function occurrences(letter, letters) {
  let times = 0;
  for (const other of letters) if (other === letter) times++;
  return times;
}

/**
 * The code with one tile moved on: grey, yellow, green, grey.
 * @param {string} code
 * @param {number} place
 */
export function cycled(code, place) {
  const tile = TILES[(TILES.indexOf(code[place]) + 1) % TILES.length];
  return code.slice(0, place) + tile + code.slice(place + 1);
}
