"""The best guesses and a game's review, as lines for a terminal."""

from collections.abc import Sequence

from guesstree.model.results.analysis import Choice, Review, ReviewedRow
from guesstree.model.words import display
from guesstree.render.text.promise import count
from guesstree.render.text.tables import aligned, figure


def choice_lines(choices: Sequence[Choice]) -> list[str]:
    """A table, with the guesses counted from this one on."""
    cells = [
        [display(c.word), figure(c.total), f"{c.average:.3f}", str(c.worst), _remarks(c)]
        for c in choices
    ]
    return aligned([["guess", "total", "average", "worst", ""], *cells], left=(0, 4))


def _remarks(choice: Choice) -> str:
    remarks = {
        "your word": choice.is_tried,
        "could be the answer": choice.is_candidate,
        "may lose": not choice.always_wins,
    }
    return ", ".join(remark for remark, holds in remarks.items() if holds)


def review_lines(review: Review) -> list[str]:
    """The result against par, a line for each row, and where the difference came from."""
    rows, answer = review.rows, display(review.answer)
    cells = [
        [
            f"{number}. {display(row.guess)} {row.code}",
            f"{row.candidates:,}",
            display(row.best) if row.best else "",
            f"{row.given_away:.2f}" if row.best else "",
            f"{row.luck:+z.2f}",
        ]
        for number, row in enumerate(rows, 1)
    ]
    given_away, luck = sum(row.given_away for row in rows), sum(row.luck for row in rows)
    skill = f"You gave away {given_away:.2f} guesses" if given_away else "You gave nothing away"
    lines = [
        f"{_result(review)} With {display(rows[0].guess)} first, the best play averages "
        f"{review.par:.2f}: that is par.",
        *aligned([["", "answers left", "best word", "given away", "luck"], *cells], left=(0, 2)),
        f"{skill}, and luck {'saved' if luck >= 0 else 'cost'} you {abs(luck):.2f}.",
        *_risks(rows, review.max_guesses),
    ]
    if not review.is_listed:
        lines.append(f"{answer} is not on the answer list, so the review counts it as one more.")
    return lines


def _result(review: Review) -> str:
    answer, guesses = display(review.answer), count(len(review.rows), "guess", "guesses")
    if review.won:
        return f"{answer} in {guesses}."
    if review.rows[-1].guess == review.answer:
        return f"{answer} in {guesses}, past the limit of {review.max_guesses}."
    return f"{answer} not found in {guesses}; it needed {review.to_go:.2f} more on average."


def _risks(rows: Sequence[ReviewedRow], limit: int) -> list[str]:
    """A line for each guess that let a certain win go."""
    lines = []
    if not rows[0].always_wins:
        lines.append(f"No play after {display(rows[0].guess)} wins every game within {limit}.")
    lines += [
        f"{display(row.guess)} let a certain win go, which {display(row.best)} would have kept."
        for row in rows
        if row.best and row.could_always_win and not row.always_wins
    ]
    if lines:
        lines.append("Where a win was not certain, the figures count games played to the end.")
    return lines
