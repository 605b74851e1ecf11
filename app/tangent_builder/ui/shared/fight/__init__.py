"""The panes that show a fighter as it stands, and act on it: for Play, Combat and the tracker."""
