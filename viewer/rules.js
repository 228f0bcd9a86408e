// The game's rules. A code has a letter for each tile: B grey, Y yellow, G green.
// A row is {guess, code}. A letter is one code point, so words are spread and never indexed.

const TILES = "BYG";

/** The code that `guess` gets. Greens take their letters first, then yellows from the left. */
function score(guess, answer) {
  return scoreLetters([...guess], [...answer]);
}

function scoreLetters(played, held) {
  const spare = held.filter((letter, place) => letter !== played[place]);
  let code = "";
  for (let place = 0; place < played.length; place++) {
    const found = spare.indexOf(played[place]);
    if (played[place] === held[place]) {
      code += "G";
    } else if (found >= 0) {
      spare[found] = "";
      code += "Y";
    } else {
      code += "B";
    }
  }
  return code;
}

function isWin(code) {
  return /^G+$/.test(code);
}

/** A Map from each code that `guess` can get to the words that give it. */
function split(guess, words) {
  const played = [...guess];
  const groups = new Map();
  for (const word of words) {
    const code = scoreLetters(played, [...word]);
    if (groups.has(code)) groups.get(code).push(word);
    else groups.set(code, [word]);
  }
  return groups;
}

/** Whether hard mode allows `guess`: every green in place, every shown letter used again. */
function isLegal(guess, rows) {
  return rows.every((row) => {
    const letters = [...guess];
    const played = [...row.guess];
    if (played.some((letter, place) => row.code[place] === "G" && letters[place] !== letter)) {
      return false;
    }
    return played.every((letter, place) => {
      if (row.code[place] === "B") return true;
      const found = letters.indexOf(letter);
      return found >= 0 && letters.splice(found, 1);
    });
  });
}

/** The code with one tile set to another colour. */
function withTile(code, place, tile) {
  return code.slice(0, place) + tile + code.slice(place + 1);
}

/** The code with one tile moved on: grey, yellow, green, grey. */
function cycled(code, place) {
  return withTile(code, place, TILES[(TILES.indexOf(code[place]) + 1) % TILES.length]);
}

/** A code as a number in base 3, and back. */
function codeNumber(code) {
  return [...code].reduce((number, tile) => 3 * number + TILES.indexOf(tile), 0);
}

function numberCode(number, length) {
  return number
    .toString(3)
    .padStart(length, "0")
    .replace(/./g, (digit) => TILES[digit]);
}
