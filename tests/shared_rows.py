"""Games as people share them. The command line and the page are both tested on these."""

# SAINT BYBGB. Each row has the word that it names, if any.
ROWS = {
    ":black_large_square::large_yellow_square::black_large_square:"
    ":large_green_square::black_large_square:": None,
    ":white_large_square: :yellow_square: :white_large_square: "
    ":green_square: :white_large_square:": None,
    "⬛🟨⬛🟩⬛ >!SAINT!< (30)": "SAINT",
    "⬛🟨⬛🟩⬛ ||SAINT||": "SAINT",
    "⬛🟨⬛🟩⬛||saint|| 1,030": "saint",
    "⬛🟨⬛🟩⬛SAINT": "SAINT",
    "⬛🟨⬛🟩⬛ SAINT": "SAINT",
    "SAINT ⬛🟨⬛🟩⬛ 12": "SAINT",
    "bybgb saint (30 left)": "saint",
    "⬛🟨⬛🟩⬛ saint #wordle": "saint",
    "⬛🟨⬛🟩⬛ #word": None,
    "⬛🟨⬛🟩⬛ https://example.org/wordle": None,
    "⬛🟨⬛🟩⬛ 30": None,
    "⬛🟨⬛🟩⬛ 2": None,
    "\u200f⬛\ufe0f🟨⬛\ufe0f🟩⬛\ufe0f": None,
}
SKIPPED = [
    "Wordle 2,100 3/6",
    "Skill 90/99",
    "Le Mot (@WordleFR) #123 X/6*",
    "WordleBot",
    "Scoredle 3/6*",
    "14,855",
    "14.855",
    "14\u202f855",
    "2,309",
    "#Wordle1234 #wördle",
    "https://example.org/wordle?day=3",
    "example.com",
]
SHARES = {
    "Scoredle 3/6\n\n14,855\n⬛🟨⬛🟩⬛ >!SAINT!< 312\n#wordle https://example.org/wordle\n": [
        ("SAINT", "BYBGB")
    ],
    "Scoredle 2/6*\r\n\r\n14,855\r\n⬛🟨⬛🟩⬛ >!SAINT!< (312)\r\n🟩🟩🟩🟩🟩 >!CLANG!<": [
        ("SAINT", "BYBGB"),
        ("CLANG", "GGGGG"),
    ],
    "Wordle 2,100 2/6\n\n⬛🟨⬛🟩⬛\n🟩🟩🟩🟩🟩\n\n#Wordle": [(None, "BYBGB"), (None, "GGGGG")],
}
