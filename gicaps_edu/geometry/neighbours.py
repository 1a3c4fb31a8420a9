"""Nearest rows."""

TREE_FEATURES = 8
