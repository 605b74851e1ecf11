"""A fight of side against side.

An `Encounter` is what is stored, and `Fight(encounter, campaign)` its view. `edits` prepare one, `turns` and
`attacks` run it by the actions of `play`, and `forecast`, `grid` and `tuning` say how it will go.
"""
