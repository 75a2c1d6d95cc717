about: Your C or C++ kernels, in a shared library built against conformance_kernels.h.
description: >-
  Write `-b ./libkernels.so`, or `-b c:PATH` for a library of any name. The header documents each
  function and field.

  Strided inputs are copied to dense ones. These calls are unsupported: `via: layer`, a complex
  attribute, an integer beyond 64 bits, a ragged list, and over 32 axes.

  On Linux, every call is made twice: with each buffer's end against a guard, and then with its
  start against one. The outputs hold another poison each time, and inputs and attributes are
  read-only. A write to an input fails even if the kernel restores it.

  The option `alignment` states in bytes what your kernels are promised. The default is one element.
install: >-
  Build the library against conformance_kernels.h, whose folder this prints:
  python -c "from conformance import shipped; print(shipped.BACKENDS / 'c')"
argument: LIBRARY.so
adapter: c_adapter.py
