"""Draw the README's picture.

uv run python tools/draw_readme_picture.py
"""

from pathlib import Path

from gicaps_edu import GICaPS, article
from gicaps_edu.experiments.overlap import new_points
from gicaps_edu.plots.overlap import plot_side_by_side

if __name__ == "__main__":
    scene = article.scenes().overlap
    ours = new_points(GICaPS(random_state=0), scene.X, scene.y)
    picture = plot_side_by_side(scene, {"smote": scene.smote_points, "gicaps": ours})
    (Path(__file__).parents[1] / "docs" / "smote-vs-gicaps.png").write_bytes(
        picture.png()
    )
