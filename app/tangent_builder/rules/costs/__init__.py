"""What everything costs, and where the Build Points go."""
