/* Words from the string constants of the code under test. */
#include "config/corpus.h"

#include "base/hash.h"
#include "platform/constants.h"

#include <unistd.h>

enum {
    LONGEST_WORD = 16,
    WORDS_PER_FILE = 2000
};

/* Messages have spaces or formats, and the names of functions underscores. */
static bool may_be_in_word(char byte) {
    return (byte > ' ' && byte <= '~' && byte != '%' && byte != '_') || byte == '\n' ||
           byte == '\r';
}

static void add_words(void *context, const char *bytes, size_t len) {
    qn_texts *words = context;
    const size_t most = words->len + WORDS_PER_FILE;
    qn_index seen = {0};
    bool is_word = true;
    for (size_t first = 0, at = 0; at < len && words->len < most; at++) {
        if (bytes[at] != '\0') {
            is_word &= may_be_in_word(bytes[at]);
            continue;
        }
        if (is_word && at - first > 1 && at - first <= LONGEST_WORD &&
            ++*qn_index_count(&seen, qn_hash_string(bytes + first)) == 1) {
            *QN_PUSH(words) = (qn_text){0};
            qn_text_add(QN_LAST(words), bytes + first);
        }
        first = at + 1;
        is_word = true;
    }
    qn_index_release(&seen);
}

void qn_corpus_add_constants(qn_corpus *corpus, const char *program) {
    if (program == NULL) {
        qn_visit_own_constants(add_words, &corpus->constants);
        return;
    }
    qn_text path = {0};
    qn_text_add(&path, strchr(program, '/') != NULL ? program : "");
    for (const char *folders = strchr(program, '/') == NULL ? getenv("PATH") : NULL;
         folders != NULL && access(qn_text_string(&path), X_OK) != 0;) {
        const size_t len = strcspn(folders, ":");
        qn_text_truncate(&path, 0);
        qn_text_format(&path, "%.*s/%s", (int)len, folders, program);
        folders = folders[len] != '\0' ? folders + len + 1 : NULL;
    }
    qn_visit_constants_of(qn_text_string(&path), add_words, &corpus->constants);
    QN_RELEASE(&path);
}
