"""The manifest as the example's board runner reads it, under the compiler's sanitizers."""

import shutil
import subprocess

from support import ROOT

from conformance.errors import UsageError
from fuzz import board_outputs

QUICK = 100
RUNTIMES = True
# They touch only what they are told is there, so any crash is the runner's.
KERNELS = """
#include <string.h>
#include "conformance_kernels.h"
int conformance_abi(void) { return CONFORMANCE_ABI; }
int conformance_reshape(const conformance_call *call) { return CONFORMANCE_OK; }
int conformance_unpool(const conformance_call *call) { return CONFORMANCE_OK; }
static int visit(const conformance_operation *op) {
    volatile double sink = strlen(op->name);
    for (int i = 0; i < op->attribute_count; i++) {
        const conformance_attribute *a = op->attributes[i];
        sink = strlen(a->name) + (a->word ? strlen(a->word) : 0);
        for (int k = 0; k < a->count; k++) sink = a->numbers[k] + (a->integers && a->integers[k]);
    }
    for (int i = 0; i < op->output_count; i++) {
        const conformance_tensor *y = op->outputs[i]->tensor;
        memset(y->data, 0, y->count * y->item_size);
    }
    for (int i = 0; op->declare && i < op->input_count; i++) {
        const conformance_tensor *x = op->inputs[i]->tensor;
        op->declare(x->dtype, x->rank, x->shape);
    }
    return CONFORMANCE_OK;
}
conformance_kernel conformance_find(const char *name) {
    return strcmp(name, "topk_infer") ? visit : NULL;
}
"""
SANITIZERS = {"ASAN_OPTIONS": "detect_leaks=0:max_allocation_size_mb=8:allocator_may_return_null=1"}


def seeds(folder):
    manifest = dict(board_outputs.seeds(folder))["manifest.txt"]
    (folder / "kernels.c").write_text(KERNELS)
    sources = [ROOT / "examples/c/board.c", "kernels.c", "-I", ROOT / "backends/c"]
    checks = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    subprocess.run(["cc", *checks, *sources, "-o", "board"], cwd=folder, check=True)
    more = manifest.replace(b"run\n", b"inplace 1\nmode cubic\nratios 2 0.5 3\nrun\n", 1)
    inferred = manifest.replace(b"operator topk", b"operator sort")
    return [("manifest.txt", each) for each in (manifest, more, inferred)]


def feed(path):
    copy = path.parent / "copy"
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(path.parent / "export", copy)
    shutil.copy(path, copy)
    done = subprocess.run([path.parent / "board", copy], env=SANITIZERS, capture_output=True)
    said = done.stderr.decode(errors="replace")
    assert "ERROR: AddressSanitizer" not in said and "runtime error" not in said, said
    if done.returncode:
        assert done.returncode == 2 and "manifest.txt:" in said, said
        raise UsageError(said)
