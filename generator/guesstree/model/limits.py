"""The stated limits. Input past one of them is refused before any work is done."""

MIN_LENGTH = 2
MAX_LENGTH = 10
MAX_WORDS = 200_000
MAX_ENTRIES = 5_000_000
"""In a dictionary from which the words of one length are taken."""
MAX_FILE_BYTES = 64 * 2**20
MAX_WEIGHT = 1e300
"""The weights of the longest list still have a finite sum."""
MAX_DEPTH = 50
GAME_GUESSES = 6
"""What the real game allows. A tree may be built for another limit."""
MAX_OPENING = 4
MAX_SEARCH_CELLS = 4_000_000_000
"""Words times guesses: the exact search keeps the code of every pair in memory."""
MAX_LINES = 5_000_000
"""In any file, blank lines and comments included."""
MAX_COMMENTS = 500_000
MAX_TITLE_LINES = 20
"""How far down a file its title and header may reach."""
MAX_LINE_LENGTH = 100_000
"""The characters in a table's row, or on a line of a tree file that is not JSON."""
MAX_COLUMNS = 100
"""Any further columns of a table are not read."""
MAX_HISTORY_BYTES = 4 * 2**20
MAX_SOURCE_LENGTH = 5_000_000
"""In a list of more characters, the arrays must be written as plain JSON."""
MAX_BRACKETS = 500_000
"""The arrays and objects in a list, weights or a history."""
MAX_TABLES = 200
"""The separate lists in one file."""
MAX_JSON_PARTS = 2_000_000
"""The commas and opening brackets in a tree or card file. Parsing needs memory for each."""
MAX_FINDINGS = 1_000_000
"""The lines of a ranking's progress file."""
MAX_FINDING_BYTES = 10_000
"""A longer line in a progress file is not one of ours, and parsing it could take gigabytes."""
