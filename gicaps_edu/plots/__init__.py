"""Figures, a module to a topic. They take results and never compute one."""
