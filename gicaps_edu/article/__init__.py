"""The scenario and the recipe of the article that this course re-runs.

"オーバーサンプリングの問題点 - smote VS GICaPS", 20 April 2021,
https://datascience-findings.hatenablog.com/entry/2021/04/20/173903
"""

from gicaps_edu.article.example import projection_example
from gicaps_edu.article.printed import printed_correlations
from gicaps_edu.article.recipe import (
    counts_for_land,
    lay_points,
    oversample,
    recipe_table,
    space_v,
)
from gicaps_edu.article.scenario import MAJORITY, MINORITY, draw, in_overlap
from gicaps_edu.article.story import Scene, Scenes, scenes

__all__ = [
    "MAJORITY",
    "MINORITY",
    "Scene",
    "Scenes",
    "counts_for_land",
    "draw",
    "in_overlap",
    "lay_points",
    "oversample",
    "printed_correlations",
    "projection_example",
    "recipe_table",
    "scenes",
    "space_v",
]
