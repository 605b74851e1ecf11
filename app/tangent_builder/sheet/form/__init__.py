"""The calculator that works inside a PDF viewer.

After a change to the combat rules, tests/sheet/test_parity.py shows where its script must follow.
"""
