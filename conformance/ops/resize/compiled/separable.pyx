# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True, binding=False
# cython: auto_pickle=False
"""Separable maps from tables of taps, tile by tile and without the GIL. bounds.py defines them.

Every array is seen as five axes: the planes, three that may be resampled, and the channels. A
tile of the output is small enough to stay in the cache. Before each pass the tile is copied so
that the pass's axis is outermost, which makes the pass a weighted sum of long contiguous rows:
vector code, which the compiler fits to whichever instruction set it is given.
"""

cimport cython
from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBUF_FORMAT, PyBuffer_Release, PyObject_GetBuffer
from libc.math cimport INFINITY, ceil, ceill, fabs, fabsl, floor, floorl, rint, rintl
from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdint cimport INT32_MAX
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

cdef extern from "vectors.h" nogil:
    bint HAS_AVX2, SHUFFLES
    void shuffle(void* to, void* of, int32_t* places)
    void turn_floats(float* to, Py_ssize_t to_step, float* of, Py_ssize_t step)
    void turn_widening(double* to, Py_ssize_t to_step, float* of, Py_ssize_t step)
    void turn_doubles(double* to, Py_ssize_t to_step, double* of, Py_ssize_t step)
    # Vectors of GCC and Clang, which Cython takes for numbers.
    ctypedef float floats
    ctypedef double doubles
    const floats ZERO_FLOATS
    const doubles ZERO_DOUBLES
    doubles ABS(doubles)
    doubles MAX(doubles, doubles)

ctypedef Py_ssize_t index
ctypedef long double extended

ctypedef fused real:
    float
    double
    extended

ctypedef fused wide:
    double
    extended

ctypedef fused lanes:  # as many of a wide type as are worked on at once
    doubles
    extended

ctypedef fused stored:
    float
    double
    extended
    uint8_t
    int8_t
    int16_t
    int32_t
    int64_t

ctypedef fused bits:
    uint8_t
    uint16_t
    uint32_t
    uint64_t

cdef enum:
    AXES = 5
    MAP_TILE = 32768  # bytes
    BOUND_TILE = 4096  # elements
    SLACK = 32  # elements past a buffer's end that a block may touch

cdef enum:  # the columns of a table of bounds
    WEIGHT, DOWN, UP, LARGEST, ROUNDING, COLUMNS

cdef struct Rows:  # a sparse matrix
    index* starts
    index* source
    void* numbers
    double* terms
    bint together

cdef struct Walk:
    index shape[AXES]
    index out_shape[AXES]
    index step[AXES]
    index start[AXES]  # of the tile in the output
    index size[AXES]
    index first[AXES]  # of what it reads
    index reach[AXES]
    int passes
    int order[3]
    Rows* rows[AXES]
    index room  # of each buffer, in elements
    char* memory
    char* buffers  # the same, from the start of a cache line

cdef struct Rule:  # how a radius is finished, and what is out of scope
    double unit
    double subnormal
    double limit
    bint integer
    extended low
    extended high
    double snap


def has_avx2():
    return bool(HAS_AVX2)


@cython.final
@cython.freelist(8)
cdef class View:
    """A contiguous array's memory."""

    cdef Py_buffer buffer
    cdef char* data
    cdef char kind

    def __cinit__(self, array):
        PyObject_GetBuffer(array, &self.buffer, PyBUF_C_CONTIGUOUS | PyBUF_FORMAT)
        self.data, self.kind = <char*>self.buffer.buf, self.buffer.format[0]
        if self.kind not in b"fdgBbhHiIlLqQ":
            raise TypeError("not an aligned array of native numbers")

    def __dealloc__(self):
        if self.data:
            PyBuffer_Release(&self.buffer)


@cython.final
cdef class Table:
    """One axis. Output `i` reads `source[starts[i]:starts[i + 1]]`, all of it below `reach`."""

    cdef Rows rows
    cdef index length, reach, columns
    cdef char kind
    cdef list views

    def __cinit__(self, starts, source, numbers, terms, bint together):
        self.views = [View(each) for each in (starts, source, numbers, terms)]
        self.rows.starts = <index*>(<View>self.views[0]).data
        self.rows.source = <index*>(<View>self.views[1]).data
        self.rows.numbers = (<View>self.views[2]).data
        self.rows.terms = <double*>(<View>self.views[3]).data
        self.rows.together = together
        self.kind, self.columns = (<View>self.views[2]).kind, numbers.shape[1]
        self.length, self.reach = len(starts) - 1, source.max(initial=-1) + 1


cdef char _begin(Walk* walk, View x, View out, list tables, index columns) except 0:
    """`tables`: pairs of an axis and its Table, in the order of the passes. Gives their type."""
    cdef Table table
    cdef index axis, place, low = AXES * AXES, high = -1
    cdef char kind = 0
    for axis, table in tables:
        low, high = min(low, axis), max(high, axis)
    if not 0 <= low <= high < min(low + 3, x.buffer.ndim) or len(tables) != high - low + 1:
        raise ValueError("one to three neighbouring axes can be resampled")
    for place in range(AXES):
        walk.shape[place], walk.rows[place], walk.start[place] = 1, NULL, 0
    for axis in range(x.buffer.ndim):
        place = 0 if axis < low else AXES - 1 if axis > high else axis - high + 3
        walk.shape[place] *= x.buffer.shape[axis]
    walk.out_shape, walk.passes, walk.room, walk.memory = walk.shape, 0, 0, NULL
    for axis, table in tables:
        place, kind = axis - high + 3, kind or table.kind
        if table.reach > walk.shape[place] or table.columns != columns or table.kind != kind:
            raise ValueError("a table does not fit")
        walk.rows[place], walk.out_shape[place] = &table.rows, table.length
        walk.order[walk.passes] = place
        walk.passes += 1
    if _count(walk.out_shape) * out.buffer.itemsize != out.buffer.len:
        raise ValueError("the output does not fit the tables")
    if not out.buffer.len or not x.buffer.len:
        raise ValueError("an array is empty")
    return kind


include "tiles.pxi"
include "maps.pxi"
include "bounds.pxi"
include "compare.pxi"
include "copies.pxi"
