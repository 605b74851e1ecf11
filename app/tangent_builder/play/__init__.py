"""The fight state of a character, and all that changes it.

`CharacterInPlay(evaluation, state)` is the view. Every action takes one first, and returns an `Outcome` or
raises `Refusal`.
"""
