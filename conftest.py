import os

# The kernels that nbval starts inherit this; a progress bar is not a result.
os.environ["TQDM_DISABLE"] = "1"
