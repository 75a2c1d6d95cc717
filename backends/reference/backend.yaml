about: The NumPy reference, rounded to each case's type.
options:
  fork: true
