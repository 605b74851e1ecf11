"""The parts that the steps are made of: lists, details, steppers and choices."""
