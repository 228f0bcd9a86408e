"""The conversation that `play` holds."""

import contextlib
import io
import sys
from dataclasses import dataclass, field

from guesstree.cli.console import note, show
from guesstree.library.advice import playable
from guesstree.library.guide import Guide
from guesstree.model.errors import GuesstreeError, InputError, MachineError
from guesstree.model.results.advice import Advice
from guesstree.model.rules import Row, is_win
from guesstree.model.tree import Tree
from guesstree.model.words import display
from guesstree.reading.notation import bare, is_code, is_tiles, parse_code, split_row
from guesstree.render.text import advice as text
from guesstree.render.text.terminal import harmless

WELCOME = "Type each guess's colours: B grey, Y yellow, G green. Or: undo, help, quit."
HELP = (
    "  CODE          the suggested word's colours: B Y G, 0 1 2, or pasted squares",
    "  WORD CODE     you played another word",
    "  fix ROW CODE  change the colours of an earlier row",
    "  undo          take back the last row or fix",
    "  list          show every word that fits",
    "  restart       begin a new game",
    "  quit          stop",
)


@dataclass
class Conversation:
    """A game in progress, with its earlier states for `undo`."""

    guide: Guide
    opener: str | None = None
    """The first word of each game, if the player has named one."""
    history: list[Advice] = field(default_factory=list)
    own_word: str | None = None
    """A word that the player has named and whose colours are still to come."""

    @property
    def tree(self) -> Tree:
        return self.guide.tree(self.rows)

    @property
    def advice(self) -> Advice:
        return self.history[-1]

    @property
    def rows(self) -> list[Row]:
        return [Row(step.guess, step.code) for step in self.advice.steps]

    @property
    def prompt(self) -> str:
        word = self.own_word or self.advice.guess
        return f"Colours for {display(word)}: " if word else "Type undo, or fix ROW CODE: "

    def answer(self, line: str) -> None:
        """Act on one line. A line that raises InputError changes nothing."""
        line = bare(line)
        match line.lower().split():
            case []:
                pass
            case ["help" | "?"]:
                show(*HELP)
            case ["list"]:
                show(*text.word_lists(self.tree, self.advice, self.own_word))
            case ["undo" | "u"]:
                self.undo()
            case ["restart"]:
                self.enter([])
            case ["fix", *rest] if not is_code("".join(rest), self.tree.length):
                self.fix(rest)
            case _:
                self.take_row(line)

    def take_row(self, line: str) -> None:
        """Take `CODE`, `WORD CODE`, or a `WORD` whose code follows on the next line."""
        if not is_code(line, self.tree.length) and (row := split_row(line, self.tree.length)):
            line = " ".join(filter(None, row))
        first, *rest = line.split()
        whole_code = is_code(line, self.tree.length)
        if not whole_code and not rest and self.tree.word(first) in self.tree.guesses:
            self.own_word = self.tree.word(first)
        elif not whole_code and rest and (len(first) == self.tree.length or not is_tiles(first)):
            self.enter([*self.rows, Row(first, " ".join(rest))])
        elif word := self.own_word or self.advice.guess:
            self.enter([*self.rows, Row(word, parse_code(line, self.tree.length))])
        else:
            raise InputError("No word is left to play. Take back or fix a row first.")

    def fix(self, parts: list[str]) -> None:
        rows = self.rows
        if not rows:
            raise InputError("There is no row to fix yet.")
        numbers = [str(number) for number in range(1, len(rows) + 1)]
        if len(parts) < 2 or parts[0] not in numbers:
            raise InputError(f"Give a row's number and its colours, as in: fix 1 {rows[0].code}")
        at = numbers.index(parts[0])
        rows[at] = Row(rows[at].guess, parse_code(" ".join(parts[1:]), self.tree.length))
        self.enter(rows[: at + 1] if is_win(rows[at].code) else rows)

    def undo(self) -> None:
        if self.own_word in (None, None if self.rows else self.opener):
            if len(self.history) == 1:
                raise InputError("There is nothing to undo.")
            self.history.pop()
        self.announce()

    def enter(self, rows: list[Row]) -> None:
        self.history.append(self.guide.advise(rows))
        self.announce()

    def announce(self) -> None:
        self.own_word = None if self.rows else self.opener
        if self.own_word:
            tree, advice = self.guide.opening(self.own_word)
            show("", *text.opening(tree, advice, self.own_word))
            return
        dead_end = [] if self.advice.guess or self.advice.solved else [text.NO_WORD]
        show("", *text.board(self.advice), *dead_end, *text.verdict(self.tree, self.advice))
        if not self.rows:
            show("To open with another word, type it.")


def converse(guide: Guide, opener: str | None) -> None:
    """Hold one game. It ends with a win, `quit` or the end of the input."""
    game = Conversation(guide, opener and playable(guide.start, opener))
    _prepare_input()
    show(WELCOME)
    game.enter([])
    while not game.advice.solved and (line := _read(game.prompt)) is not None:
        try:
            game.answer(line)
        except InputError as error:
            sys.stdout.flush()
            note(str(error))
    if not game.advice.guess and not game.advice.solved:
        raise GuesstreeError(text.NO_WORD)


def _prepare_input() -> None:
    if sys.stdin is None:
        raise MachineError("Cannot read the colours: standard input is closed.")
    if isinstance(sys.stdin, io.TextIOWrapper):
        # Python would read a pipe in the locale's encoding, which on Windows has no squares.
        sys.stdin.reconfigure(encoding=None if sys.stdin.isatty() else "utf-8", errors="replace")
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):  # Windows has none, and edits lines itself
            import readline  # noqa: F401


def _read(prompt: str) -> str | None:
    """The next line, or None when the player is done. Piped lines are echoed as typed ones are."""
    try:
        line = input(harmless(prompt)).strip()
    except EOFError:
        show("")
        return None
    except KeyboardInterrupt:
        print(flush=True)  # so that what follows starts on a line of its own
        raise
    if not sys.stdin.isatty():
        show(line)
    return None if line.lower() in ("quit", "exit", "q") else line
