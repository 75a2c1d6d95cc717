about: The Cython reference, in each case's working type. Operators other than resizing use NumPy.
description: >-
  It is the compiled reference, with gradients. The NumPy reference judges it.
install: Install a C compiler and Python's headers, and then install this package again.
extends: reference
judge: numpy
options:
  compiled: true
