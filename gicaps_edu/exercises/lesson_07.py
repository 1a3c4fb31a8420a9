"""Exercises."""

EXERCISES: list = []
