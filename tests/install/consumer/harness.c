/* Aborts on the parser's word. With PLUGIN it loads the parser at the start, or with EACH_TIME too,
 * for each input. */
#include "parser.h"

#include <dlfcn.h>
#include <stdlib.h>

/* NOLINTBEGIN(readability-identifier-naming) */
#ifdef __cplusplus
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
#endif

#if defined(PLUGIN) && !defined(EACH_TIME)
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    return dlopen(PLUGIN, RTLD_NOW) == NULL;
}
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
#ifdef PLUGIN
    void *plugin = dlopen(PLUGIN, RTLD_NOW);
    const int sum = ((__typeof__(&parse))dlsym(plugin, "parse"))(data, size);
    dlclose(plugin);
#else
    const int sum = parse(data, size);
#endif
    if (sum < 0) {
        abort();
    }
    return 0;
}
/* NOLINTEND(readability-identifier-naming) */
