"""The rules, written a second time, so that a fault in the solver's copy cannot hide itself."""

from guesstree.model.words import tiles as capitals


def true_code(guess: str, answer: str) -> str:
    """The code that `guess` gets, for words of one length."""
    tiles = ["B"] * len(guess)
    unmatched = answer
    for place, letter in enumerate(guess):
        if answer[place] == letter:
            tiles[place] = "G"
            unmatched = unmatched.replace(letter, "", 1)
    for place, letter in enumerate(guess):
        if letter in unmatched and tiles[place] == "B":
            tiles[place] = "Y"
            unmatched = unmatched.replace(letter, "", 1)
    return "".join(tiles)


def ignored_row(guess: str, earlier: str, code: str) -> str | None:
    """As `ignored_hint`, for ultra-hard mode."""
    return None if true_code(earlier, guess) == code else f"fit {capitals(earlier)} {code}"


def ignored_hint(guess: str, earlier: str, code: str) -> str | None:
    """What hard mode demands after `earlier` got `code` and `guess` fails to do, if anything."""
    shown = ""
    for place, tile in enumerate(code):
        if tile == "G" and guess[place] != earlier[place]:
            return f"have {capitals(earlier)[place]} as letter {place + 1}"
        if tile != "B":
            shown += earlier[place]
    for letter in shown:
        if guess.count(letter) < (times := shown.count(letter)):
            return f"hold {capitals(earlier)[earlier.index(letter)]}" + (
                f" {times} times" if times > 1 else ""
            )
    return None
