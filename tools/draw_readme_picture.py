"""Draw the README's picture.

uv run python tools/draw_readme_picture.py
"""

from pathlib import Path

from gicaps_edu import GICaPS, article
from gicaps_edu.plots.overlap import plot_side_by_side

if __name__ == "__main__":
    scene = article.scenes().overlap
    X, y = scene.X, scene.y
    ours = GICaPS(standardize=False, random_state=0).fit_resample(X, y)[0][len(X) :]
    new = {"smote": scene.smote_points, "recipe": article.oversample(X, y)}
    picture = plot_side_by_side(scene, new | {"gicaps": ours})
    (Path(__file__).parents[1] / "docs" / "smote-vs-gicaps.png").write_bytes(
        picture.png(zoom=2)
    )
