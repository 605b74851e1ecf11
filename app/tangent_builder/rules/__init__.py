"""`evaluate` turns a character's choices into its ledger, stats, attacks and findings."""

from .build.build_rules import BuildRules
from .evaluation import Evaluation, as_of, character_rules, evaluate
from .npcs.evaluated import evaluate_npc, npc_of

__all__ = ["BuildRules", "Evaluation", "as_of", "character_rules", "evaluate", "evaluate_npc", "npc_of"]
