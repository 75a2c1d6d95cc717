/* What the library says of itself. */
#include "conformance_kernels.h"

int conformance_abi(void) { return CONFORMANCE_ABI; }

int conformance_setup(conformance_info *info) {
    info->version = "1.0";
    info->device = "cpu";
    return CONFORMANCE_OK;
}
