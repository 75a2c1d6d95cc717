"""Kernels that depart from the definition, written apart from the reference.

Nothing here imports `conformance`. Each family has a right kernel made of small steps. A departure
is a class that replaces a step, and is named after its cause: `BorderZero` for `border-zero`.
"""
