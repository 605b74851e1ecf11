"""The calculator that works inside a PDF viewer."""
