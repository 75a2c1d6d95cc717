# Nearest: copying bits.

cdef int32_t* _plan_shuffles(index* sources, index count, index length) noexcept nogil:
    """For each eight outputs, where eight inputs start that hold them all, and their places.

    NULL when some eight lie further apart.
    """
    cdef index group, k, first
    cdef int32_t* plan = NULL
    if SHUFFLES and 8 <= length <= INT32_MAX and count >= 8:
        plan = <int32_t*>calloc(count // 8, 9 * sizeof(int32_t))
    for group in range(count // 8 if plan else 0):
        plan[9 * group] = first = min(sources[8 * group], length - 8)
        for k in range(8):
            if not 0 <= sources[8 * group + k] - first < 8:
                free(plan)
                return NULL
            plan[9 * group + 1 + k] = sources[8 * group + k] - first
    return plan


cdef void _pick(bits* out, bits* x, Walk* walk, int axis, int32_t* shuffles) noexcept nogil:
    cdef index i, k, source, before = -1, block = 1, out_block = 1
    cdef index* sources = walk.rows[axis].source if walk.rows[axis] else NULL
    cdef index groups = walk.out_shape[axis] // 8 if shuffles else 0
    for k in range(axis + 1, AXES):
        block, out_block = block * walk.shape[k], out_block * walk.out_shape[k]
    if axis == AXES - 2 and block == 1:
        for i in range(groups):
            shuffle(out + 8 * i, x + shuffles[9 * i], shuffles + 9 * i + 1)
        for i in range(8 * groups, walk.out_shape[axis]):
            out[i] = x[sources[i]]
        return
    for i in range(walk.out_shape[axis]):
        source = sources[i] if sources else i
        if source == before:
            memcpy(out, out - out_block, out_block * sizeof(bits))
        elif axis == AXES - 2:
            memcpy(out, x + source * block, block * sizeof(bits))
        else:
            _pick(out, x + source * block, walk, axis + 1, shuffles)
        out, before = out + out_block, source


def pick(array, list tables, result):
    """Copies bits, by tables that have one entry for each output."""
    cdef View x = View(array), out = View(result)
    cdef Walk walk
    cdef Table table
    cdef int32_t* shuffles
    _begin(&walk, x, out, tables, 0)
    for _, table in tables:
        if table.rows.starts[table.length] != table.length or x.kind != out.kind:
            raise ValueError("a table does not fit")
    with nogil:
        if x.buffer.itemsize == 1:
            _pick(<uint8_t*>out.data, <uint8_t*>x.data, &walk, 0, NULL)
        elif x.buffer.itemsize == 2:
            _pick(<uint16_t*>out.data, <uint16_t*>x.data, &walk, 0, NULL)
        elif x.buffer.itemsize == 4:
            shuffles = _plan_shuffles(walk.rows[3].source, walk.out_shape[3], walk.shape[3])
            _pick(<uint32_t*>out.data, <uint32_t*>x.data, &walk, 0, shuffles)
            free(shuffles)
        else:
            _pick(<uint64_t*>out.data, <uint64_t*>x.data, &walk, 0, NULL)
