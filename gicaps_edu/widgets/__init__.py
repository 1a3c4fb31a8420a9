"""Live figures: each is a thin layer over a plain plotting function."""
