"""The best guesses and a game's review, as lines for a terminal."""

from collections.abc import Sequence
from dataclasses import replace
from math import floor

from guesstree.model.results.analysis import Choice, Review, ReviewedRow, with_luck
from guesstree.model.words import display
from guesstree.render.text.promise import count
from guesstree.render.text.tables import aligned, figure


def choice_lines(choices: Sequence[Choice]) -> list[str]:
    """A table, with the guesses counted from this one on.

    A weighted total tells a player nothing, so each word's chance takes its place.
    """
    has_totals = not choices[0].is_weighted
    cells = [
        [
            display(choice.word),
            figure(choice.total) if has_totals else _chance(choice),
            f"{choice.average:.3f}",
            str(choice.worst),
            _remarks(choice),
        ]
        for choice in choices
    ]
    head = ["guess", "total" if has_totals else "chance", "average", "worst", ""]
    return aligned([head, *cells], left=(0, 4))


def _chance(choice: Choice) -> str:
    """A word that could be the answer is never shown as 0%."""
    if not choice.is_candidate:
        return ""
    return "<0.1%" if choice.chance < 0.001 else f"{choice.chance:.1%}"


def _remarks(choice: Choice) -> str:
    remarks = {
        "your word": choice.is_tried,
        "could be the answer": choice.is_candidate,
        "may lose": not choice.always_wins,
    }
    return ", ".join(remark for remark, holds in remarks.items() if holds)


def review_lines(review: Review) -> list[str]:
    """The result against par, a line for each row, and where the difference came from."""
    review = rounded(review)
    rows, opener = review.rows, review.rows[0]
    cells = [
        [
            f"{number}. {display(row.guess)} {row.code}",
            f"{row.candidates:,}{'' if row.are_answers else ' unlisted'}",
            "(the tree's)" if row.is_from_tree else display(row.best or ""),
            f"{row.given_away:.2f}" if row.best else "",
            f"{row.luck:+z.2f}",
        ]
        for number, row in enumerate(rows, 1)
    ]
    given_away, luck = sum(row.given_away for row in rows), sum(row.luck for row in rows)
    skill = f"You gave away {given_away:.2f} guesses" if given_away else "You gave no guesses away"
    return [
        f"{_result(review)} With {display(opener.guess)} first, the "
        f"{'tree' if opener.is_from_tree else 'best play'} averages {review.par:.2f}: that is par.",
        *aligned([["", "words left", "best word", "given away", "luck"], *cells], left=(0, 2)),
        f"{skill}, and luck {'saved' if round(luck, 2) >= 0 else 'cost'} you {abs(luck):.2f}.",
        *_risks(rows, review.max_guesses),
        *_notes(review),
    ]


def rounded(review: Review) -> Review:
    """In hundredths that still add up. Luck is worked out from the other rounded figures."""
    rows = [
        replace(row, average=_hundredths(row.average), given_away=_hundredths(row.given_away))
        for row in review.rows
    ]
    to_go = _hundredths(review.to_go)
    return replace(review, par=rows[0].average, rows=with_luck(rows, to_go), to_go=to_go)


def _hundredths(value: float) -> float:
    """A half goes up, as on the page, even where floating point has left it a little short."""
    return floor(value * 100 + 0.5001) / 100


def _result(review: Review) -> str:
    answer, guesses = display(review.answer), count(len(review.rows), "guess", "guesses")
    if review.won:
        return f"{answer} in {guesses}."
    if review.rows[-1].guess == review.answer:
        return f"{answer} in {guesses}, past the limit of {review.max_guesses}."
    return f"{answer} not found in {guesses}; it needed {review.to_go:.2f} more on average."


def _risks(rows: Sequence[ReviewedRow], limit: int) -> list[str]:
    """A line for each guess that made a win less likely."""
    lines = []
    if not rows[0].always_wins and not rows[0].is_from_tree:
        lines.append(f"No play after {display(rows[0].guess)} wins every game within {limit}.")
    for number, row in enumerate(rows, 1):
        guess, best = display(row.guess), display(row.best or row.guess)
        if row.could_always_win and not row.always_wins:
            lines.append(f"{guess} let a certain win go, which {best} would have kept.")
        elif number == limit and best != guess:
            lines.append(f"As the last guess, {best} was likelier to win than {guess}.")
    if not all(row.always_wins for row in rows):
        lines.append("Where a win was not certain, the figures count games played to the end.")
    return lines


def _notes(review: Review) -> list[str]:
    notes = []
    if review.is_weighted:
        notes.append("Each answer counts by how likely it is, so some that fit are poor guesses.")
    if not review.is_listed:
        notes.append(
            f"{display(review.answer)} is not on the answer list. Each guess is judged on the "
            "listed answers that fitted or, once none did, on the unlisted words."
        )
    return notes
