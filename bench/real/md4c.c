/* md4c, with GitHub's extensions. */
#include <md4c-html.h>
#include <stddef.h>
#include <stdint.h>

static void drop(const MD_CHAR *text, MD_SIZE len, void *user) {
    (void)text;
    (void)len;
    (void)user;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    md_html((const MD_CHAR *)data, (MD_SIZE)size, drop, NULL, MD_DIALECT_GITHUB, 0);
    return 0;
}
