"""Awards in the window: the step, its ledger, and the choice of stage."""
