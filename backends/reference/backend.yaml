about: The NumPy reference, rounded to each case's type.
description: >-
  It is the definition that judges the other backends, with gradients. Use it to check a case file,
  or an operator of your own.
options:
  fork: true
