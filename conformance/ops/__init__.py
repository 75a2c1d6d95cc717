"""The operators: for each, its definition and the ways kernels depart from it."""
