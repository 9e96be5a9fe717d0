# For conda, Binder and JupyterHub. Create it from the root of a checkout.
name: metrics-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - fastexcel>=0.16
  - ipykernel>=6.29
  - ipywidgets>=8.1,<9
  - jinja2>=3.1
  - jupyterlab>=4.4,<5
  - matplotlib-base>=3.10,<4
  - numpy>=2.2,<3
  - pillow>=11
  - polars>=1.30,<3
  - scikit-learn>=1.7,<2
  - scipy>=1.15,<2
  # To check the notebooks and build the site.
  - jupyter-book>=1.0.4,<2
  - nbval>=0.11,<0.12
  - pytest
  - pip
  - pip:
      - chardet>=7.8,<8
      - sphinx-mathjax-offline==0.0.2
      - .
