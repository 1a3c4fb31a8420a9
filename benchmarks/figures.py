"""The time and the file sizes of `gicaps-edu figures`, for a file of 100,000 rows.

uv run python -m benchmarks.figures
"""

from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import numpy as np
import pandas as pd

from gicaps_edu.cli import main as command

N_ROWS, N_FEATURES = 100_000, 10
CASES = [(100, "png"), (1000, "svg"), (20_000, "pdf")]  # minority rows, and format


def write_table(file: Path, n_minority: int) -> None:
    """Two overlapping Gaussian classes, in columns of very different scales."""
    is_rare = np.arange(N_ROWS) < n_minority
    X = np.random.default_rng(0).normal(is_rare[:, None], size=(N_ROWS, N_FEATURES))
    table = pd.DataFrame(X * np.logspace(-3, 6, N_FEATURES)).add_prefix("x")
    table.assign(label=is_rare.astype(int)).to_csv(file, index=False)


def main() -> None:
    print("| Minority rows | Format | CPU s | Largest file, MB | All files, MB |")
    print("|---|---|---|---|---|")
    for n_minority, format in CASES:
        with TemporaryDirectory() as scratch:
            table, folder = Path(scratch, "table.csv"), Path(scratch, "figures")
            write_table(table, n_minority)
            options = ["--label", "label", "--format", format, "--width", "16"]
            start = process_time()
            with redirect_stdout(StringIO()):
                command(["figures", str(folder), "--data", str(table), *options])
            seconds = process_time() - start
            sizes = [file.stat().st_size / 1e6 for file in folder.iterdir()]
        print(
            f"| {n_minority:,} | {format.upper()} | {seconds:.0f} "
            f"| {max(sizes):.1f} | {sum(sizes):.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
