/* For libFuzzer: the readers of configs, saved cases, regular expressions and grammars. `./dev
 * fuzz` builds and runs it. */
#include "config/settings.h"
#include "language/parser.h"
#include "store/saved_case.h"

#include <quench/quench.h>

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static void read_as_config(const char *path) {
    qn_overrides overrides = {0};
    qn_overrides_add_config(&overrides, path);
    qn_settings settings = {0};
    qn_text error = {0};
    const bool is_read =
        qn_overrides_finish(&overrides, &error) &&
        qn_settings_resolve(&settings, "any", &(qn_options){0}, &overrides, &error);
    if (is_read != (error.len == 0)) {
        abort();
    }
    qn_settings_release(&settings);
    qn_overrides_release(&overrides);
    QN_RELEASE(&error);
}

static void read_as_saved_case(const char *path) {
    qn_saved_case saved = {0};
    qn_text text = {0};
    if (qn_saved_case_read(&saved, path, &text)) {
        if (!qn_tree_is_sound(&saved.tree)) {
            abort();
        }
        qn_text_add_saved_case(&text, &saved);
    }
    qn_saved_case_release(&saved);
    QN_RELEASE(&text);
}

/* The source is also the text that is parsed. */
static void read_as_language(qn_notation notation, const char *text) {
    bool is_kept = false;
    qn_language *language =
        qn_language_of(&(qn_language_source){notation, QN_AS_TEXT, .text = text}, &is_kept);
    if (language->error.len == 0) {
        qn_parse parse = {.language = language, .text = (const uint8_t *)text, .len = strlen(text)};
        qn_parse_text(&parse);
        QN_RELEASE(&parse.decisions);
    }
    if (!is_kept) {
        qn_language_free(language);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t len);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t len) {
    const int file = memfd_create("input", 0);
    char path[32];
    (void)snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    if (write(file, bytes, len) == (ssize_t)len) {
        read_as_config(path);
        read_as_saved_case(path);
    }
    close(file);
    char *text = strndup((const char *)bytes, len);
    read_as_language(QN_REGEX, text);
    read_as_language(QN_ABNF, text);
    free(text);
    return 0;
}
