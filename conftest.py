import os

# The kernels that nbval starts inherit this; a progress bar is not a result.
os.environ["TQDM_DISABLE"] = "1"


def pytest_collectstart(collector):
    # A picture's HTML holds its pixels. Tables are still compared, as plain text.
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("text/html",)
