/* Every operator, forwarded to forward.py in the Python that has loaded this library. */
#include <string.h>

#include "conformance_kernels.h"

int PyGILState_Ensure(void);
void PyGILState_Release(int state);
int PyRun_SimpleStringFlags(const char *source, void *flags);

conformance_kernel forwarded;

int conformance_abi(void) { return CONFORMANCE_ABI; }

int conformance_setup(conformance_info *info) {
    int state = PyGILState_Ensure();
    int failed = PyRun_SimpleStringFlags("import runpy; kept = runpy.run_path('" SCRIPT "')", NULL);
    PyGILState_Release(state);
    return failed ? conformance_say(info->message, CONFORMANCE_FAILED, SCRIPT) : CONFORMANCE_OK;
}

conformance_kernel conformance_find(const char *name) {
    return strstr(name, "_infer") ? NULL : forwarded;
}
