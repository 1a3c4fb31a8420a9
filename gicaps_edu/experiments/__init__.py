"""Experiments, a module to a topic. They return DataFrames and never draw."""
