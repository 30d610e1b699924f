/* zlib's best compression ratio at each level; and whether its output ever passes deflateBound,
 * which on version 1.2.13 it does. */
#include <quench/quench.h>
#include <stdio.h>
#include <zlib.h>

QN_LIST_TYPE(byte_list, uint8_t);

typedef struct sizes {
    double output;
    double bound;
} sizes;

static sizes compress_bytes(byte_list bytes, int level, int memory_level) {
    z_stream stream = {.next_in = bytes.items, .avail_in = (uInt)bytes.len};
    QN_ASSERT_EQ(
        deflateInit2(&stream, level, Z_DEFLATED, MAX_WBITS, memory_level, Z_DEFAULT_STRATEGY),
        Z_OK);
    const uLong bound = deflateBound(&stream, bytes.len);
    stream.avail_out = (uInt)(2 * bound);
    stream.next_out = qn_alloc(stream.avail_out);
    const int status = deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    QN_ASSERT_EQ(status, Z_STREAM_END);
    return (sizes){(double)stream.total_out, (double)bound};
}

QN_FORALL_TARGETED(best_ratio_of_each_level, .steps = 3000) {
    QN_DRAW(int, level, qn_int(0, 9));
    QN_DRAW(byte_list, bytes, qn_bytes(0, 4096));
    char label[16];
    (void)snprintf(label, sizeof label, "level %d", level);
    qn_maximize_as(label, (double)bytes.len / compress_bytes(bytes, level, 8).output);
}

QN_FORALL_TARGETED(output_fits_its_bound, .steps = 20000) {
    QN_DRAW(int, level, qn_int(0, 9));
    QN_DRAW(int, memory_level, qn_int(1, 9));
    QN_DRAW(byte_list, bytes, qn_bytes(0, 4096));
    const sizes got = compress_bytes(bytes, level, memory_level);
    qn_maximize(got.output - got.bound);
    QN_ASSERT_LE(got.output, got.bound);
}
