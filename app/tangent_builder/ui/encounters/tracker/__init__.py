"""Running a fight: the order of turns beside the attack, the fighter, the log and the forecast."""
