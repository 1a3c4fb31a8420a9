# From the top of a clone: conda env create -f environment.yml
name: gicaps-edu
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - anywidget>=0.9
  - charset-normalizer>=3.4
  - imbalanced-learn>=0.14.1,<0.15
  - ipywidgets>=8.1
  - jinja2>=3.1
  - joblib>=1.4
  - jupyterlab>=4.6
  - matplotlib-base>=3.10
  - numpy>=2.2
  - openpyxl>=3.1
  - pandas>=3.0
  - scikit-learn>=1.8
  - scipy>=1.15
  - seaborn>=0.13.2
  - threadpoolctl>=3.5
  - tqdm>=4.66
  # For the tests
  - distributed>=2025.1
  - nbval>=0.11
  - pyarrow>=18
  - pytest>=8.3
  - pip
  - pip:
      - hatchling>=1.27
      - playwright>=1.50
      - --editable .[slides]
