"""Run the study of docs/study-plan.md, or put a sampler of your own through it.

uv run --group study python -m benchmarks.study [--jobs N] [--dask [ADDRESS]]
uv run --group study python -m benchmarks.study --sampler MODULE:CLASS [--quick]

The first stores its results in the package. The second only prints its own.
Each finished problem is kept under build/, so an interrupted run goes on from there.
Empty build/study to measure the study afresh.
"""

import argparse
import os
import warnings
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial
from io import BytesIO
from pathlib import Path

import pandas as pd
from joblib import Parallel, delayed, parallel_config
from sklearn import config_context

from benchmarks import own_sampler
from benchmarks import study_plan as plan
from gicaps_edu._progress import progress
from gicaps_edu._writing import create

ROOT = Path(__file__).parents[1]
STORE, PARTS = ROOT / "gicaps_edu" / "experiments", ROOT / "build" / "study"
Tables = dict[str, pd.DataFrame]


def measure(name: str) -> Tables:
    """One problem's rows of the stored tables."""
    with config_context(skip_parameter_validation=True):
        X, y = plan.load(name)
        tables = {"problems": pd.DataFrame([plan.describe(name, X, y)])}
        if tables["problems"]["included"].item():
            tables["scores"] = plan.measure_scores(X, y, plan.METHODS)
            tables["new_rows"] = plan.measure_new_rows(X, y)
            tables["no_land"] = plan.measure_scores(X, y, plan.WITHOUT_LAND)
    return tables


def run(
    names: Iterable[str], work: Callable[[str], Tables], parts: Path, n_jobs: int
) -> Tables:
    """Every problem's tables, stacked. Only those that `parts` lacks are computed."""
    parts.mkdir(parents=True, exist_ok=True)
    files = {name: parts / f"{name}.pickle" for name in names}
    waiting = [name for name, file in files.items() if not file.exists()]
    finished = Parallel(n_jobs, return_as="generator_unordered", batch_size=1)(
        delayed(_named)(work, name) for name in waiting
    )
    for name, tables in progress(finished, "Problems", len(waiting)):
        pd.to_pickle(tables, content := BytesIO())
        create(files[name], content.getvalue())  # whole, or not at all
    stored = {name: pd.read_pickle(file) for name, file in files.items()}
    return {
        kind: pd.concat(
            {name: tables[kind] for name, tables in stored.items() if kind in tables},
            names=["problem", None],
        ).reset_index("problem")
        for kind in dict.fromkeys(kind for one in stored.values() for kind in one)
    }


def _named(work: Callable[[str], Tables], name: str) -> tuple[str, Tables]:
    os.environ["TQDM_DISABLE"] = "1"  # or a sampler's bars would bury that of problems
    with warnings.catch_warnings(action="ignore"):  # so would these; failures are kept
        return name, work(name)


def store(tables: Tables) -> None:
    """Write the tables into the package."""
    for kind, table in tables.items():
        path = STORE / f"study_{kind}.csv"
        table.to_csv(path, index=False, float_format="%.4f", lineterminator="\n")


def try_sampler(name: str, quick: bool, n_jobs: int) -> None:
    """Print how a sampler compares with the stored results, which stay as they are."""
    parts = PARTS.with_name("samplers") / own_sampler.fingerprint(name)
    work = partial(own_sampler.measure, name)
    scores = run(own_sampler.problems(quick), work, parts, n_jobs)["scores"]
    print(own_sampler.report(name, scores))
    if (scores["failed"] != "").all():
        raise SystemExit(1)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--sampler", metavar="MODULE:CLASS", help="run only this one")
    parser.add_argument(
        "--quick", action="store_true", help="with --sampler: one problem per family"
    )
    parser.add_argument("--jobs", type=int, default=-1, help="problems at once")
    parser.add_argument(
        "--dask", nargs="?", const="", metavar="ADDRESS", help="default: a local one"
    )
    options = parser.parse_args()
    if options.quick and options.sampler is None:
        parser.error("--quick needs --sampler: the stored study has every problem.")
    if options.sampler is not None:
        try:
            own_sampler.find(options.sampler)
        except ValueError as error:
            parser.error(str(error))
    with ExitStack() as stack:
        if options.dask is not None:
            from dask.distributed import Client, LocalCluster

            cluster = options.dask or stack.enter_context(
                LocalCluster(host="127.0.0.1", dashboard_address=None)
            )
            stack.enter_context(Client(cluster))
            stack.enter_context(parallel_config("dask"))
        try:
            if options.sampler is None:
                store(run(plan.problem_names(), measure, PARTS, options.jobs))
            else:
                try_sampler(options.sampler, options.quick, options.jobs)
        except ModuleNotFoundError as error:
            parser.error(f"{error}. Start the command with: uv run --group study")
        except KeyboardInterrupt:
            parser.exit(130, "Stopped. The same command goes on from here.\n")


if __name__ == "__main__":
    main()
