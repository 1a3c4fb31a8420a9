# From the top of a clone: conda env create -f environment.yml
name: gicaps-edu
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - anywidget>=0.9
  - charset-normalizer>=3.4
  - imbalanced-learn>=0.14,<0.15
  - ipython>=7.34
  - ipywidgets>=7.7.1
  - jinja2>=3.1
  - joblib>=1.4
  - jupyterlab>=4.6
  - markdown-it-py>=3
  - matplotlib-base>=3.10
  - narwhals>=2.0
  - nbformat>=5.9
  - numpy>=2.1
  - openpyxl>=3.1
  - pandas>=2.2.3
  - pypdf>=5
  - scikit-learn>=1.6.1
  - scipy>=1.15
  - seaborn>=0.13.2
  - threadpoolctl>=3.5
  - tqdm>=4.66
  - traitlets>=5.7
  # For the tests
  - beautifulsoup4>=4.12
  - distributed>=2025.1
  - mdit-py-plugins>=0.4
  - nbval>=0.11
  - polars>=1.20
  - pyarrow>=18
  - pytest>=8.3
  - pytest-xdist>=3.8
  - pip
  - pip:
      - latex2mathml>=3.77
      - matplotlib-fontja>=1.1
      - python-calamine>=0.12
      - hatchling>=1.27
      - --editable .
