"""`evaluate` turns a character's choices into its ledger, stats, attacks and findings."""

from .evaluation import Evaluation, as_of, evaluate

__all__ = ["Evaluation", "as_of", "evaluate"]
