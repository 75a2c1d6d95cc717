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
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

cdef extern from *:
    """
    #ifdef __x86_64__
    #define HAS_AVX2 (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    #else
    #define HAS_AVX2 0
    #endif
    typedef float floats __attribute__((vector_size(32), aligned(4), may_alias));
    typedef double doubles __attribute__((vector_size(32), aligned(8), may_alias));
    typedef long long masks __attribute__((vector_size(32)));
    #define ZERO_FLOATS ((floats){0})
    #define ZERO_DOUBLES ((doubles){0})
    #define ABS(v) ((doubles)((masks)(v) & 0x7fffffffffffffffLL))
    #define MAX(a, b) ((doubles)((((a) > (b)) & (masks)(a)) | (~((a) > (b)) & (masks)(b))))
    """
    bint HAS_AVX2
    # Vectors of GCC and Clang, which Cython takes for numbers.
    ctypedef float floats
    ctypedef double doubles
    const floats ZERO_FLOATS
    const doubles ZERO_DOUBLES
    doubles ABS(doubles) nogil
    doubles MAX(doubles, doubles) nogil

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


# Tiles

cdef inline index _count(index* size) noexcept nogil:
    return size[0] * size[1] * size[2] * size[3] * size[4]


cdef void _choose_step(Walk* walk, index budget) noexcept nogil:
    """Halve the planes, then the longest axis, until a tile and what it reads are small."""
    cdef index span[AXES]
    cdef index half
    cdef int axis, longest
    walk.step = walk.out_shape
    while True:
        longest = -1
        for axis in range(AXES):
            span[axis] = <index>(<double>walk.step[axis] * walk.shape[axis] / walk.out_shape[axis])
            span[axis] = max(span[axis], walk.step[axis])
            if walk.step[axis] > 1 and longest != 0 and (longest < 0 or span[axis] > span[longest]):
                longest = axis
        if longest < 0 or _count(span) <= budget:
            return
        half = (walk.step[longest] + 1) // 2
        walk.step[longest] = (half + 15) // 16 * 16 if half > 16 else half  # whole vectors


cdef int _enter(Walk* walk, index buffers, index itemsize) except -1 nogil:
    """Find what the tile at `start` reads, and make room for it."""
    cdef index axis, entry, low, high, room = 1
    cdef Rows* rows
    for axis in range(AXES):
        walk.size[axis] = min(walk.step[axis], walk.out_shape[axis] - walk.start[axis])
        low, rows = walk.start[axis], walk.rows[axis]
        high = low + walk.size[axis] - 1
        if rows:
            low, high = walk.shape[axis] - 1, 0
            for entry in range(
                rows.starts[walk.start[axis]], rows.starts[walk.start[axis] + walk.size[axis]]
            ):
                low, high = min(low, rows.source[entry]), max(high, rows.source[entry])
        walk.first[axis], walk.reach[axis] = low, max(high - low + 1, 1)
        room *= max(walk.size[axis], walk.reach[axis])
    if room + SLACK > walk.room:
        free(walk.memory)
        walk.room = (room + SLACK) // 16 * 16 + 16
        walk.memory = <char*>calloc(buffers * walk.room + 64, itemsize)
        walk.buffers = walk.memory + (-<size_t>walk.memory & 63)
        if not walk.memory:
            with gil:
                raise MemoryError
    return 0


cdef bint _advance(Walk* walk) noexcept nogil:
    cdef int axis
    for axis in range(AXES - 1, -1, -1):
        walk.start[axis] += walk.step[axis]
        if walk.start[axis] < walk.out_shape[axis]:
            return True
        walk.start[axis] = 0
    return False


cdef void _lay_out(index* size, int front, index* strides) noexcept nogil:
    """Contiguous, with the axis `front` moved outermost."""
    cdef index axis, stride = 1
    for axis in range(AXES - 1, -1, -1):
        if axis != front:
            strides[axis] = stride
            stride *= size[axis]
    strides[front] = stride


cdef index _corner(index* shape, index* start, index* strides) noexcept nogil:
    _lay_out(shape, 0, strides)
    cdef index axis, offset = 0
    for axis in range(AXES):
        offset += start[axis] * strides[axis]
    return offset


cdef void _copy(real* to, index* to_strides, stored* of, index* strides, index* size) noexcept nogil:
    """The two longest axes are the inner loops; one that is contiguous in `to` is innermost."""
    cdef index a = 0, b = 1, axis, i, j
    cdef index at[AXES]
    for axis in range(AXES):
        at[axis] = 0
        if size[axis] > size[a]:
            a, b = axis, a
        elif axis != a and size[axis] > size[b]:
            b = axis
    if to_strides[b] == 1 and size[b] >= 8:
        a, b = b, a
    cdef index count = size[a], to_step = to_strides[a], step = strides[a]
    cdef real* row
    cdef stored* read
    while True:
        for i in range(size[b]):
            row, read = to + i * to_strides[b], of + i * strides[b]
            if to_step == 1 and step == 1:
                for j in range(count):
                    row[j] = <real>read[j]
            elif to_step == 1:
                for j in range(count):
                    row[j] = <real>read[j * step]
            else:
                for j in range(count):
                    row[j * to_step] = <real>read[j * step]
        for axis in range(AXES - 1, -2, -1):
            if axis < 0:
                return
            if axis != a and axis != b:
                at[axis] += 1
                if at[axis] < size[axis]:
                    to, of = to + to_strides[axis], of + strides[axis]
                    break
                to, of = to - (at[axis] - 1) * to_strides[axis], of - (at[axis] - 1) * strides[axis]
                at[axis] = 0


cdef void _load(
    wide* tile, int front, View array, index* shape, index* start, index* size
) noexcept nogil:
    cdef index[AXES] to, of
    cdef char* data = array.data + _corner(shape, start, of) * array.buffer.itemsize
    _lay_out(size, front, to)
    if array.kind == b"f":
        _copy(tile, &to[0], <float*>data, &of[0], size)
    elif array.kind == b"d":
        _copy(tile, &to[0], <double*>data, &of[0], size)
    elif array.kind == b"g":
        _copy(tile, &to[0], <extended*>data, &of[0], size)
    elif array.kind == b"B":
        _copy(tile, &to[0], <uint8_t*>data, &of[0], size)
    elif array.buffer.itemsize == 1:
        _copy(tile, &to[0], <int8_t*>data, &of[0], size)
    elif array.buffer.itemsize == 2:
        _copy(tile, &to[0], <int16_t*>data, &of[0], size)
    elif array.buffer.itemsize == 4:
        _copy(tile, &to[0], <int32_t*>data, &of[0], size)
    else:
        _copy(tile, &to[0], <int64_t*>data, &of[0], size)


cdef void _turn(real* to, int front, real* tile, int before, index* size) noexcept nogil:
    cdef index[AXES] new, old
    _lay_out(size, front, new)
    _lay_out(size, before, old)
    _copy(to, &new[0], tile, &old[0], size)


cdef void _store(real* out, real* tile, Walk* walk) noexcept nogil:
    cdef index[AXES] to, of
    _lay_out(walk.size, walk.order[walk.passes - 1], of)
    out += _corner(walk.out_shape, walk.start, to)
    _copy(out, &to[0], tile, &of[0], walk.size)


# The map alone

cdef void _sum_rows(real* out, real* tile, index row, Walk* walk, int axis) noexcept nogil:
    """A vector may run past its row, into one that is written later or into the slack."""
    cdef Rows* rows = walk.rows[axis]
    cdef real* weights = <real*>rows.numbers
    cdef index* source = rows.source
    cdef index i, j, entry, start, stop, first = walk.first[axis]
    cdef floats a, b
    cdef doubles c, d
    cdef extended e
    cdef real* read
    for i in range(walk.start[axis], walk.start[axis] + walk.size[axis]):
        j, start, stop = 0, rows.starts[i], rows.starts[i + 1]
        while j < row:
            a = b = ZERO_FLOATS
            c = d = ZERO_DOUBLES
            e = 0
            for entry in range(start, stop):
                read = tile + (source[entry] - first) * row + j
                if real is float:
                    a += weights[entry] * (<floats*>read)[0]
                    b += weights[entry] * (<floats*>read)[1]
                elif real is double:
                    c += weights[entry] * (<doubles*>read)[0]
                    d += weights[entry] * (<doubles*>read)[1]
                else:
                    e += weights[entry] * read[0]
            if real is float:
                (<floats*>(out + j))[0], (<floats*>(out + j))[1] = a, b
            elif real is double:
                (<doubles*>(out + j))[0], (<doubles*>(out + j))[1] = c, d
            else:
                out[j] = e
            j += 1 if real is extended else 2 * sizeof(floats) // sizeof(real)
        out += row


cdef int _apply(real* out, real* x, Walk* walk) except -1 nogil:
    cdef index[AXES] size, to, of
    cdef real* tile
    cdef real* sums
    cdef int number, axis
    _choose_step(walk, MAP_TILE // sizeof(real))
    while True:
        _enter(walk, 2, sizeof(real))
        tile, sums, size = <real*>walk.buffers, <real*>walk.buffers + walk.room, walk.reach
        _lay_out(size, walk.order[0], to)
        _copy(tile, &to[0], x + _corner(walk.shape, walk.first, of), &of[0], &size[0])
        for number in range(walk.passes):
            axis = walk.order[number]
            if number:
                _turn(tile, axis, sums, walk.order[number - 1], &size[0])
            _sum_rows(sums, tile, _count(size) // size[axis], walk, axis)
            size[axis] = walk.size[axis]
        _store(out, sums, walk)
        if not _advance(walk):
            return 0


def apply(array, list tables, result):
    """The map with one weight for each entry. The arrays and the weights have one type."""
    cdef View x = View(array), out = View(result)
    cdef Walk walk
    cdef char kind = _begin(&walk, x, out, tables, 1)
    if not kind == x.kind == out.kind or kind not in b"fdg":
        raise TypeError("the arrays and the weights differ in type")
    try:
        with nogil:
            if kind == b"f":
                _apply(<float*>out.data, <float*>x.data, &walk)
            elif kind == b"d":
                _apply(<double*>out.data, <double*>x.data, &walk)
            else:
                _apply(<extended*>out.data, <extended*>x.data, &walk)
    finally:
        free(walk.memory)


# The map with its running bound. A tile is three buffers: values, sizes and errors.

cdef inline wide _abs(wide number) noexcept nogil:
    if wide is double:
        return fabs(number)
    else:
        return fabsl(number)


cdef inline lanes _magnitude(lanes numbers) noexcept nogil:
    if lanes is doubles:
        return ABS(numbers)
    else:
        return fabsl(numbers)


cdef inline void _bound_lanes(
    lanes* out, wide* tile, index row, Walk* walk, int axis, bint together, bint opening
) noexcept nogil:
    """In the `opening` pass, the tile holds only values."""
    cdef Rows* rows = walk.rows[axis]
    cdef index* source = rows.source
    cdef index i, j, entry, start, stop, room = walk.room, first = walk.first[axis]
    cdef lanes zero, value, size, error, down, up, read, magnitude
    cdef wide* sums = <wide*>out
    cdef wide* numbers = <wide*>rows.numbers
    cdef wide* at
    cdef wide* tap
    if (lanes is doubles and wide is double) or (lanes is extended and wide is extended):
        if lanes is doubles:
            zero = ZERO_DOUBLES
        else:
            zero = 0
        for i in range(walk.start[axis], walk.start[axis] + walk.size[axis]):
            j, start, stop = 0, rows.starts[i], rows.starts[i + 1]
            while j < row:
                value = size = error = down = up = zero
                for entry in range(start, stop):
                    at, tap = tile + (source[entry] - first) * row + j, numbers + entry * COLUMNS
                    read = (<lanes*>at)[0]
                    magnitude = _magnitude(read) if opening else (<lanes*>(at + room))[0]
                    value += tap[WEIGHT] * read
                    size += tap[LARGEST] * magnitude
                    error += tap[ROUNDING] * magnitude
                    if not opening:
                        error += tap[LARGEST] * (<lanes*>(at + 2 * room))[0]
                    if together:
                        down += tap[DOWN] * read
                        up += tap[UP] * read
                    else:
                        down += tap[DOWN] * _magnitude(read)
                down, up = _magnitude(down), _magnitude(up)
                if lanes is doubles:
                    error += MAX(down, up)
                else:
                    error += down if down > up else up
                (<lanes*>(sums + j))[0] = value
                (<lanes*>(sums + room + j))[0] = size
                (<lanes*>(sums + 2 * room + j))[0] = error
                j += sizeof(lanes) // sizeof(wide)
            sums += row


cdef inline void _bound_rows(
    wide* out, wide* tile, index row, Walk* walk, int axis, bint together, bint opening
) noexcept nogil:
    if wide is double:
        _bound_lanes[doubles, double](<doubles*>out, tile, row, walk, axis, together, opening)
    else:
        _bound_lanes[extended, extended](out, tile, row, walk, axis, together, opening)


cdef void _bound_tile(wide* sums, wide* tile, Walk* walk) noexcept nogil:
    cdef index[AXES] size = walk.reach
    cdef index number, part, row
    cdef int axis
    for number in range(walk.passes):
        axis = walk.order[number]
        row = _count(size) // size[axis]
        for part in range(3 if number else 0):
            _turn(
                tile + part * walk.room, axis, sums + part * walk.room, walk.order[number - 1],
                &size[0],
            )
        # With constant flags, each call becomes a loop of its own.
        if walk.rows[axis].together and number:
            _bound_rows(sums, tile, row, walk, axis, True, False)
        elif walk.rows[axis].together:
            _bound_rows(sums, tile, row, walk, axis, True, True)
        elif number:
            _bound_rows(sums, tile, row, walk, axis, False, False)
        else:
            _bound_rows(sums, tile, row, walk, axis, False, True)
        size[axis] = walk.size[axis]


cdef int _bound(wide* value, wide* size, wide* error, View x, Walk* walk) except -1 nogil:
    cdef wide* tile
    _choose_step(walk, BOUND_TILE)
    while True:
        _enter(walk, 6, sizeof(wide))
        tile = <wide*>walk.buffers
        _load(tile, walk.order[0], x, &walk.shape[0], &walk.first[0], &walk.reach[0])
        _bound_tile(tile + 3 * walk.room, tile, walk)
        _store(value, tile + 3 * walk.room, walk)
        _store(size, tile + 4 * walk.room, walk)
        _store(error, tile + 5 * walk.room, walk)
        if not _advance(walk):
            return 0


def bound(array, list tables, results):
    """Fills the three `results`: the map, its weighted magnitude, and its error so far."""
    cdef View x = View(array), a = View(results[0]), b = View(results[1]), c = View(results[2])
    cdef Walk walk
    cdef char kind = _begin(&walk, x, a, tables, COLUMNS)
    if kind != a.kind or kind not in b"dg":
        raise TypeError("the results and the tables differ in type")
    try:
        with nogil:
            if kind == b"d":
                _bound(<double*>a.data, <double*>b.data, <double*>c.data, x, &walk)
            else:
                _bound(<extended*>a.data, <extended*>b.data, <extended*>c.data, x, &walk)
    finally:
        free(walk.memory)


# The bound and the comparison in one pass

cdef index _other_terms(wide* terms, Walk* walk, int front) noexcept nogil:
    """For each element of a row, the product of the other axes' numbers of terms."""
    cdef index axis, i, j, count = 1
    cdef wide factor
    terms[0] = 1
    for axis in range(AXES - 1, -1, -1):
        if axis != front:
            for i in range(walk.size[axis] - 1, -1, -1):
                factor = walk.rows[axis].terms[walk.start[axis] + i] if walk.rows[axis] else 1
                for j in range(count):
                    terms[i * count + j] = terms[j] * factor
            count *= walk.size[axis]
    return count


cdef inline wide _integer_excess(wide got, wide exact, wide radius, Rule* rule) noexcept nogil:
    """integers.py has the rule."""
    cdef wide low, high, least = <wide>rule.low, most = <wide>rule.high
    if wide is double:
        low = min(floor(exact + rule.snap), rint(exact - radius))
        high = max(ceil(exact - rule.snap), rint(exact + radius))
    else:
        low = min(floorl(exact + rule.snap), rintl(exact - radius))
        high = max(ceill(exact - rule.snap), rintl(exact + radius))
    low, high = min(max(low, least), most), min(max(high, least), most)
    exact = min(max(exact, low), high)
    if got == exact:
        return 0
    # The bound may be -0.0, so the sign comes off last.
    return _abs(<wide>((got - exact) / ((high if got > exact else low) - exact)))


cdef wide _worst_of_tile(
    wide worst, wide* got, wide* sums, wide* terms, Walk* walk, Rule* rule
) noexcept nogil:
    """The larger of `worst` and the tile's errors as fractions of their bounds, or infinity."""
    cdef int front = walk.order[walk.passes - 1]
    cdef index i, j, worse, room = walk.room, row = _other_terms(terms, walk, front)
    cdef wide own, roundings, radius, excess
    cdef wide unit = rule.unit, subnormal = rule.subnormal, extra = 2 * walk.passes
    for i in range(walk.size[front]):
        own, worse = walk.rows[front].terms[walk.start[front] + i], rule.integer
        for j in range(0 if worse else row):  # most rows hold nothing worse, and need no division
            roundings = own * terms[j] + extra
            radius = sums[2 * room + j] + roundings * (unit * sums[room + j] + subnormal)
            worse += not _abs(<wide>(got[j] - sums[j])) <= worst * radius
        for j in range(row if worse else 0):
            roundings = own * terms[j] + extra
            radius = sums[2 * room + j] + roundings * (unit * sums[room + j] + subnormal)
            if rule.integer:
                excess = _integer_excess(got[j], sums[j], radius, rule)
            else:
                excess = _abs(<wide>(got[j] - sums[j])) / radius
            if not excess <= 1:
                return INFINITY
            worst = max(worst, excess)
        got, sums = got + row, sums + row
    return worst


cdef double _worst(wide* tile, View x, View actual, Walk* walk, Rule* rule) except? -2 nogil:
    cdef wide worst = 0, limit = rule.limit
    cdef index j, beyond = 0
    _choose_step(walk, BOUND_TILE)
    while True:
        _enter(walk, 6, sizeof(wide))
        tile = <wide*>walk.buffers
        _load(tile, walk.order[0], x, &walk.shape[0], &walk.first[0], &walk.reach[0])
        for j in range(_count(walk.reach)):
            beyond += not _abs(tile[j]) < limit
        if beyond:
            return -1
        _bound_tile(tile + 3 * walk.room, tile, walk)
        _load(
            tile, walk.order[walk.passes - 1], actual, &walk.out_shape[0], &walk.start[0],
            &walk.size[0],
        )
        worst = _worst_of_tile(worst, tile, tile + 3 * walk.room, tile + walk.room, walk, rule)
        if worst > 1 or not _advance(walk):
            return <double>worst


def worst(array, list tables, output, tuple figures):
    """The worst error of `output` as a fraction of its bound, or infinity once that is above 1.

    None when an input is not below the limit, where other rules apply. `figures`: the unit
    roundoff, the smallest subnormal, the limit and, for integers, their range and the snap.
    """
    cdef View x = View(array), actual = View(output)
    cdef Walk walk
    cdef Rule rule
    cdef double found
    cdef char kind = _begin(&walk, x, actual, tables, COLUMNS)
    rule.unit, rule.subnormal, rule.limit = figures[:3]
    rule.integer = len(figures) > 3
    if rule.integer:
        rule.low, rule.high, rule.snap = <int64_t>figures[3], <int64_t>figures[4], figures[5]
    try:
        with nogil:
            if kind == b"d":
                found = _worst(<double*>NULL, x, actual, &walk, &rule)
            else:
                found = _worst(<extended*>NULL, x, actual, &walk, &rule)
    finally:
        free(walk.memory)
    return None if found < 0 else found


# Copies

cdef inline void _pick_row(bits* out, bits* x, index* sources, index count) noexcept nogil:
    """A group is read before it is written, so that it can be written as one vector."""
    cdef bits[8] group
    cdef index i = 0, k
    while i + 8 <= count:
        for k in range(8):
            group[k] = x[sources[i + k]]
        memcpy(out + i, group, sizeof(group))
        i += 8
    for k in range(i, count):
        out[k] = x[sources[k]]


cdef void _pick(bits* out, bits* x, Walk* walk, int axis) noexcept nogil:
    cdef index i, k, source, before = -1, block = 1, out_block = 1
    cdef index* sources = walk.rows[axis].source if walk.rows[axis] else NULL
    for k in range(axis + 1, AXES):
        block, out_block = block * walk.shape[k], out_block * walk.out_shape[k]
    if axis == AXES - 2 and block == 1:
        _pick_row(out, x, sources, walk.out_shape[axis])
        return
    for i in range(walk.out_shape[axis]):
        source = sources[i] if sources else i
        if source == before:
            memcpy(out, out - out_block, out_block * sizeof(bits))
        elif axis == AXES - 2:
            memcpy(out, x + source * block, block * sizeof(bits))
        else:
            _pick(out, x + source * block, walk, axis + 1)
        out, before = out + out_block, source


def pick(array, list tables, result):
    """Copies bits, by tables that have one entry for each output."""
    cdef View x = View(array), out = View(result)
    cdef Walk walk
    cdef Table table
    _begin(&walk, x, out, tables, 0)
    for _, table in tables:
        if table.rows.starts[table.length] != table.length or x.kind != out.kind:
            raise ValueError("a table does not fit")
    with nogil:
        if x.buffer.itemsize == 1:
            _pick(<uint8_t*>out.data, <uint8_t*>x.data, &walk, 0)
        elif x.buffer.itemsize == 2:
            _pick(<uint16_t*>out.data, <uint16_t*>x.data, &walk, 0)
        elif x.buffer.itemsize == 4:
            _pick(<uint32_t*>out.data, <uint32_t*>x.data, &walk, 0)
        else:
            _pick(<uint64_t*>out.data, <uint64_t*>x.data, &walk, 0)
