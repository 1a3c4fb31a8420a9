"""How long `read_table` and `audit` take on 100,000 rows.

uv run python benchmarks/files.py
"""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE
from sklearn.datasets import make_classification

from gicaps_edu import GICaPS, audit, read_table
from gicaps_edu.tables import find_problems, save_table

N_ROWS = 100_000


def timed(name: str, job: Callable[[], Any]) -> Any:
    """Run a job once, and print its row of the table."""
    wall, cpu = time.perf_counter(), time.process_time()
    result = job()
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(f"| {name} | {wall:.1f} | {cpu:.1f} |", flush=True)
    return result


def main() -> None:
    numbers, labels = make_classification(N_ROWS, 10, weights=[0.98], random_state=0)
    X = pd.DataFrame(numbers.round(5)).add_prefix("測定")
    X["地域"] = np.random.default_rng(0).choice(["東京", "大阪", "札幌"], N_ROWS)
    y = pd.Series(np.where(labels, "陽性", "陰性"), name="診断")
    print("| Job | Seconds | CPU seconds |\n|---|---|---|")
    with TemporaryDirectory() as name:
        folder = Path(name)
        untidy = folder / "untidy.csv"
        X.join(y).to_csv(untidy, sep=";", decimal=",", encoding="cp932", index=False)
        files = {
            "CSV": save_table(folder / "plain.csv", X, y),
            "Shift-JIS, semicolons, decimal commas": untidy,
            ".xlsx": save_table(folder / "book.xlsx", X, y),
        }
        for kind, path in files.items():
            read, _ = timed(f"`read_table`: {kind}", partial(read_table, path, "診断"))
            pd.testing.assert_frame_equal(read, X)
        timed("`find_problems`", partial(find_problems, X, y))
        for sampler in (SMOTE(random_state=0), GICaPS(random_state=0)):
            job = partial(audit, X, y, sampler)
            report = timed(f"`audit`, including {type(sampler).__name__}", job)
        timed("Drawing and saving the audit", partial(report.save, folder / "a.html"))


if __name__ == "__main__":
    main()
