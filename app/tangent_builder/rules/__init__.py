"""`evaluate` turns a character's choices into its ledger, stats, attacks and findings."""

from .build.build_rules import BuildRules
from .evaluation import Evaluation, as_of, character_rules, evaluate

__all__ = ["BuildRules", "Evaluation", "as_of", "character_rules", "evaluate"]
