import os

# The kernels that nbval starts inherit this; a progress bar is not a result.
os.environ["TQDM_DISABLE"] = "1"
# Each core has a process of tests already, so threads would only compete.
os.environ.setdefault("OMP_NUM_THREADS", "1")


def pytest_collectstart(collector):
    # A picture's HTML holds its pixels. Tables are still compared, as plain text.
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("text/html",)
