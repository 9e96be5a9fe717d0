"""The `metrics-course` command: lay out a learner's copy, open JupyterLab, check the install."""
