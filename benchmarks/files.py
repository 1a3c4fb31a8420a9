"""`read_table` beside pandas, as in docs/speed.md.

uv run python benchmarks/files.py            100,000 rows; needs LibreOffice
uv run python benchmarks/files.py --large    the memory for 3 million rows, too

pandas is told the separator, encoding and so on, which `read_table` must find.
"""

import argparse
import resource
import shutil
import subprocess
import sys
import time
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

from gicaps_edu import read_table
from gicaps_edu.tables import save_table

N_ROWS, XLS_ROWS, LABEL = 100_000, 65_000, "診断"  # .xls ends at row 65,536
Case = tuple[Path, dict[str, Any]]  # a file, and what pandas must be told


def table(n_rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(n_rows, 10)).round(5)).add_prefix("測定")
    X["地域"] = rng.choice(["東京", "大阪", "札幌"], n_rows)
    return X.assign(**{LABEL: rng.choice(["陽性", "陰性"], n_rows, p=[0.02, 0.98])})


def text_files(folder: Path) -> dict[str, Case]:
    rng, clean = np.random.default_rng(1), table(N_ROWS)
    register = clean.assign(
        測定0=[f"P-{n:06}" for n in range(N_ROWS)],
        測定1=rng.integers(0, 10**6, N_ROWS),
        測定2=rng.choice(["Ito, Ken", "Sato, Yui"], N_ROWS),
    )
    untidy = clean.assign(
        測定0=clean["測定0"].mask(rng.random(N_ROWS) < 0.05),
        測定1=[f"{n:,}".replace(",", ".") for n in register["測定1"]],
    )
    options: dict[str, Any] = {"sep": ";", "decimal": ",", "encoding": "cp932"}
    paths = [folder / f"{n}.csv" for n in range(4)]
    clean.to_csv(paths[0], index=False)
    register.to_csv(paths[1], index=False)
    clean.to_csv(paths[2], index=False, **options)
    rows = untidy.to_csv(index=False, sep=";", decimal=",", na_rep="?").splitlines()
    rows = ["健康診断", "", *rows[:500], ";" * 11, *rows[500:]]
    paths[3].write_bytes("\r\n".join(rows).encode("cp932"))
    return {
        "Clean CSV": (paths[0], {}),
        "Clean CSV with IDs, counts and quoted names": (paths[1], {}),
        "Shift-JIS, semicolons, decimal commas": (paths[2], options),
        "The same with a title, an empty row, `?` and thousands": (
            paths[3],
            options | {"skiprows": 2, "na_values": "?", "thousands": "."},
        ),
    }


def workbooks(folder: Path) -> dict[str, Case]:
    X = table(N_ROWS)
    y = X.pop(LABEL)
    cases = {"`.xlsx`": save_table(folder / "book.xlsx", X, y)}
    if office := shutil.which("soffice"):
        short = save_table(folder / "short.csv", X[:XLS_ROWS], y[:XLS_ROWS])
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        for suffix in ("xls", "ods"):
            command = [office, profile, "--headless", "--infilter=CSV:44,34,76"]
            command += ["--convert-to", suffix, "--outdir", str(folder), str(short)]
            subprocess.run(command, check=True, capture_output=True)
            cases[f"`.{suffix}`, {XLS_ROWS:,} rows"] = short.with_suffix(f".{suffix}")
    return {name: (path, {"engine": "calamine"}) for name, path in cases.items()}


def large_file(folder: Path) -> Case:
    """3 million rows of 21 small numbers: 189 MB."""
    rng, path = np.random.default_rng(0), folder / "large.csv"
    block = pd.DataFrame(rng.integers(10, 100, (100_000, 21)))
    rows = block.to_csv(index=False, header=False, lineterminator="\n")
    header = ",".join([*(f"x{n}" for n in range(20)), LABEL])
    path.write_bytes(f"{header}\n{rows * 30}".encode())
    return path, {}


def ours(path: Path, options: dict[str, Any]) -> pd.DataFrame:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The file is not UTF-8")
        return read_table(path, LABEL)[0]


def theirs(path: Path, options: dict[str, Any]) -> pd.DataFrame:
    return (pd.read_excel if "engine" in options else pd.read_csv)(path, **options)


def seconds(read: Callable[..., Any], case: Case, runs: int) -> float:
    """The least CPU time of some runs."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        read(*case)
        times.append(time.process_time() - start)
    return min(times)


def peak() -> float:
    """The most memory that this process has held, in MB."""
    if (status := Path("/proc/self/status")).exists():  # ru_maxrss is inherited there
        return int(status.read_text().split("VmHWM:")[1].split()[0]) / 1e3
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def measure(read: Callable[..., Any], case: Case, runs: int) -> tuple[float, float]:
    """CPU seconds, and how far one reading raises the peak of memory."""
    before = peak()
    first, memory = seconds(read, case, 1), peak() - before
    return min(first, seconds(read, case, runs - 1)) if runs > 1 else first, memory


def print_row(name: str, case: Case, runs: int) -> None:
    results = []
    for read in (ours, theirs):
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            results.append(fresh.submit(measure, read, case, runs).result())
    (time_a, memory_a), (time_b, memory_b) = results
    print(
        f"| {name} | {time_a:.2f} | {time_b:.2f} | {time_a / time_b:.1f} "
        f"| {memory_a:,.0f} | {memory_b:,.0f} | {memory_a / memory_b:.1f} |",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true")
    large = parser.parse_args().large
    print(f"pandas {pd.__version__}, Python {sys.version.split()[0]}\n")
    print("| File | CPU s | pandas | Ratio | Peak MB | pandas | Ratio |")
    print("|---|---|---|---|---|---|---|")
    with TemporaryDirectory() as name:
        folder = Path(name)
        for kind, case in (text_files(folder) | workbooks(folder)).items():
            expected = theirs(*case).dropna(subset=LABEL).drop(columns=LABEL)
            pd.testing.assert_frame_equal(
                ours(*case), expected.reset_index(drop=True), check_dtype=False
            )
            print_row(kind, case, 1 if "engine" in case[1] else 7)
        if large:
            print_row("3 million rows of 21 numbers, 189 MB", large_file(folder), 1)


if __name__ == "__main__":
    main()
