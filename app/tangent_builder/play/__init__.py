"""Play mode: a character's state at the table, and all that changes it.

`Table(evaluation, state)` is the view. Every action takes a table first and returns an `Outcome`, or raises
`Refusal`. Actions are in `checks`, `strikes`, `harm`, `healing`, `conditions`, `karma`, `uses` and `rest`.
"""
