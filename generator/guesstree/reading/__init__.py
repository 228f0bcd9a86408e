"""Reading what people type and save: codes, word lists, weights and histories.

`delimited` and `literals` turn a file into a `table`, and `columns` says which column has which
role. `lists`, `weights` and `history` then read the cells.
"""
