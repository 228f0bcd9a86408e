"""What a certificate says, in words and for programs."""

from guesstree.model.conditions import opening
from guesstree.model.results.certificate import CertificateReport
from guesstree.model.words import Words, bundled, bundled_name, fingerprint
from guesstree.render.text.promise import count, describe_answers


def statement(report: CertificateReport) -> str:
    """`no tree that opens with SALET solves all ...`, with every condition."""
    answers, accepted = (
        describe_answers(report.answers),
        count(len(report.guesses), "accepted word"),
    )
    tree = f"no tree{opening(report.opening) or ', with any opener,'}"
    limit = count(report.rules.max_guesses, "guess", "guesses")
    text = f"{tree} solves all {accepted if report.guarantee else answers} within {limit}"
    text += report.rules.mode.phrase
    if report.bound is not None:
        text += f" with a total under {report.bound:,}{f' for the {answers}' * report.guarantee}"
    if report.guesses != bundled("accepted"):
        text += f", where the game accepts {_named(report.guesses)}"
    return f"{text}, if the tree {' and '.join(limits)}" if (limits := _limits(report)) else text


def checked_claim(report: CertificateReport) -> str:
    """For the page or sheet of a tree that reaches the bound."""
    return f"Optimal, by a certificate that was checked: {statement(report)}."


def certificate_lines(report: CertificateReport) -> list[str]:
    """The verdict, the statement, and the lists that it is about."""
    if report.valid:
        lines = [
            f"Valid: {count(report.claims, 'claim')} checked.",
            f"Proved: {statement(report)}.",
        ]
    else:
        lines = [f"Rejected. {report.fault}", f"Not proved: {statement(report)}."]
    lists = {"Answers": report.answers, "Accepted words": report.guesses}
    lists |= {"Pool": () if isinstance(report.pool, str) else report.pool, "Avoided": report.avoid}
    return lines + [f"{title}: {_identity(words)}." for title, words in lists.items() if words]


def joint_lines(report: CertificateReport) -> list[str]:
    """What a certificate adds to the verdict on a valid tree."""
    if not report.valid:
        return [f"Not proved optimal: the certificate is rejected. {report.fault}"]
    if report.mismatch:
        return [f"Not proved optimal. {report.mismatch}"]
    return [checked_claim(report)]


def certificate_json(report: CertificateReport) -> dict[str, object]:
    def listed(words: Words) -> dict[str, object]:
        return {"size": len(words), "list": bundled_name(words), "sha256": fingerprint(words)}

    return {
        "valid": report.valid,
        "opener": report.opener,
        "opening": report.opening,
        "bound": report.bound,
        "rules": {
            "hard": report.rules.hard,
            "max_guesses": report.rules.max_guesses,
            "guarantee": report.guarantee,
            "pool": report.pool if isinstance(report.pool, str) else listed(report.pool),
            "avoid": listed(report.avoid),
        },
        "answers": listed(report.answers),
        "guesses": listed(report.guesses),
        "claims": report.claims,
        "fault": report.fault,
    }


def _limits(report: CertificateReport) -> list[str]:
    limits = []
    if report.pool == "candidates":
        limits.append("guesses only answers that fit")
    elif report.pool == report.answers:
        limits.append("guesses only answers")
    elif not isinstance(report.pool, str):
        limits.append(f"guesses from {_named(report.pool)}")
    if report.avoid:
        limits.append(f"avoids {_named(report.avoid)}")
    return limits


def _named(words: Words) -> str:
    if name := bundled_name(words):
        return f"the {name} list"
    return f"a list of {count(len(words), 'word')} (SHA-256 {fingerprint(words)[:12]}...)"


def _identity(words: Words) -> str:
    name = bundled_name(words)
    return f"{len(words):,} ({f'the {name} list' if name else f'SHA-256 {fingerprint(words)}'})"
