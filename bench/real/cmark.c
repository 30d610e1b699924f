/* cmark-gfm, with tables. */
#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    cmark_gfm_core_extensions_ensure_registered();
    cmark_parser *parser = cmark_parser_new(CMARK_OPT_DEFAULT);
    cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("table"));
    cmark_parser_feed(parser, (const char *)data, size);
    cmark_node_free(cmark_parser_finish(parser));
    cmark_parser_free(parser);
    return 0;
}
