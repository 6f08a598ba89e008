# The Python peers, in the versions that the manual's figures were taken with. See doc/validation/methods.md.
name: wsn-ids-peers
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - numpy=2.5
  - scipy=1.18
  - h5py=3.16
  - pandas=3.0
  - scikit-learn=1.8
  - imbalanced-learn=0.14
  - pytorch-cpu=2.13
  - lightgbm=4.4
  - py-xgboost=1.7.6=cpu_*
  - gymnasium
  - pybind11
