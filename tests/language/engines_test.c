/* What the three engines share means the same to Python and JavaScript too. */
#include "support/support.h"

static const char *const patterns[] = {"[^\\v]+", "\\v[\\v]", ".+", "[^\\v\\d]+a{b}{}",
                                       "[a ]*\\b[a ]*"};

static void put_hex(FILE *file, const char *text, char end) {
    for (; *text != '\0'; text++) {
        (void)fprintf(file, "%02x", (unsigned char)*text);
    }
    (void)fputc(end, file);
}

BODY(writes_a_text) {
    QN_DRAW(int, which, qn_int(0, COUNT(patterns) - 1));
    QN_DRAW(char *, text, qn_regex(patterns[which], 0, 40));
    put_hex(user, patterns[which], ' ');
    put_hex(user, text, '\n');
}

static void write_texts(void) {
    FILE *file = fopen("texts", "w");
    assert_non_null(file);
    assert_status(RUN(writes_a_text, file, .seed = 1, .tests = 3000, .isolation = "none"),
                  QN_PASSED);
    assert_int_equal(fclose(file), 0);
}

TEST(python_matches_every_text) {
    need("python3");
    write_texts();
    written_file(
        "count.py",
        "import re\n"
        "rows = [[bytes.fromhex(x).decode() for x in row.split(' ')] for row in open('texts')]\n"
        "print(sum(re.fullmatch(*row, re.ASCII) is not None for row in rows))\n");
    assert_string_equal(shell("python3 count.py")->out, "3000\n");
}

TEST(javascript_matches_every_text) {
    need("node");
    write_texts();
    written_file(
        "count.cjs",
        "const rows = require('fs').readFileSync('texts', 'utf8').split('\\n').slice(0, -1)\n"
        "  .map(row => row.split(' ').map(x => Buffer.from(x, 'hex').toString()));\n"
        "console.log(rows.filter(([p, text]) => RegExp(`^(?:${p})$`).test(text)).length);\n");
    assert_string_equal(shell("node count.cjs")->out, "3000\n");
}
