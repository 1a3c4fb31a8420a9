"""What one run of a sampler is compared with: its controls, and its other seeds."""

from collections.abc import Mapping, Sequence

from gicaps_edu._types import Points
from gicaps_edu.article import Scene
from gicaps_edu.plots.scenes import finish, frame_scene, name_panel, new_panels, titled
from gicaps_edu.plots.style import (
    INK,
    ROLES,
    Picture,
    legend_below,
    new_picture,
    scatter,
    styled,
)

__all__ = ["plot_beside_controls", "plot_luck"]


@styled
def plot_beside_controls(scene: Scene, new: Mapping[str, Points]) -> Picture:
    """A panel for the samples of each role, such as "copies", "smote" and "fresh"."""
    names = [f"{ROLES[role].label}: {len(points):,}" for role, points in new.items()]
    picture = new_panels(
        titled(f"Ways to add to {len(scene.real):,} real samples", scene.picked),
        f"The real minority, and what each method adds. {'; '.join(names)}.",
        len(new),
    )
    for ax, name, (role, points) in zip(picture.axes, names, new.items(), strict=False):
        scatter(ax, scene.real, "minority")
        # Copies lie under the real samples, so only a larger marker shows.
        size = 4 * ROLES["minority"].size if role == "copies" else ROLES[role].size
        scatter(ax, points, role, s=size)
        frame_scene(ax, scene, scene.real, *new.values())
        name_panel(ax, name)
    finish(picture, scene)
    return picture


@styled
def plot_luck(
    again: Sequence[float], real: float, shown: float, picked: bool = False
) -> Picture:
    """r after SMOTE for many of its seeds, beside the real r and one run's."""
    picture, ax = new_picture(
        titled(f"One data set, and {len(again):,} seeds for SMOTE", picked),
        f"Histogram of r after SMOTE, from {min(again):.2f} to {max(again):.2f}. The "
        f"real samples have {real:.2f}, and the run shown above has {shown:.2f}.",
        size=(10, 4.5),
    )
    ax.hist(again, bins=25, color=ROLES["smote"].colour, alpha=0.45)
    ax.axvline(
        real, color=ROLES["minority"].colour, lw=3, label="r of the real samples"
    )
    ax.axvline(shown, color=INK, lw=3, ls="--", label="The run shown above")
    ax.set(xlabel="r after SMOTE", ylabel="Seeds")
    legend_below(picture)
    return picture
