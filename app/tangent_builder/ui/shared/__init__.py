"""Panes, dialogs and commands that several screens use."""
