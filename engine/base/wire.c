#include "base/wire.h"

void qn_wire_bytes(qn_wire *wire, void *data, size_t len) {
    if (len == 0) {
        return;
    }
    if (!wire->is_reading) {
        QN_EXTEND(&wire->bytes, data, len);
        return;
    }
    wire->is_broken |= len > wire->bytes.len - wire->at;
    if (wire->is_broken) {
        memset(data, 0, len);
    } else {
        memcpy(data, wire->bytes.items + wire->at, len);
        wire->at += len;
    }
}

size_t qn_wire_count(qn_wire *wire, size_t count, size_t item_bytes) {
    QN_WIRE(wire, count);
    wire->is_broken |= wire->is_reading && count > (wire->bytes.len - wire->at) / item_bytes;
    return wire->is_broken ? 0 : count;
}

void qn_wire_flag(qn_wire *wire, bool *flag) {
    uint8_t byte = !wire->is_reading && *flag;
    QN_WIRE(wire, byte);
    *flag = byte != 0;
}

void qn_wire_text(qn_wire *wire, qn_text *text) {
    QN_WIRE_VEC(wire, text);
    if (wire->is_reading) {
        text->items[text->len] = '\0';
    }
}

void qn_wire_chars(qn_wire *wire, char *chars, size_t size) {
    const size_t len = qn_wire_count(wire, wire->is_reading ? 0 : strnlen(chars, size - 1), 1);
    wire->is_broken |= len >= size;
    qn_wire_bytes(wire, chars, QN_MIN(len, size - 1));
    chars[QN_MIN(len, size - 1)] = '\0';
}
