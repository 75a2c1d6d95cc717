about: Your C or C++ kernels, in a shared library built against conformance_kernels.h.
install: >-
  Build the library against conformance_kernels.h, whose folder this prints:
  python -c "from conformance import shipped; print(shipped.BACKENDS / 'c')"
argument: LIBRARY.so
adapter: c_adapter.py
