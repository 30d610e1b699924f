/* Which texts inet_pton takes as an address: nested variants, and `.expect` for those it must
 * refuse. */
#include <arpa/inet.h>
#include <quench/quench.h>
#include <stdio.h>

/* The last part of an address, in the form that it is written in. */
typedef struct ending {
    enum {
        DOTTED,
        HEX
    } form;
    bool leading_zero;
    bool too_large;
    bool too_long;
} ending;

typedef struct traits {
    enum {
        V4,
        V6
    } family;
    bool leading_zero;
    bool too_large;
    bool compressed;
    ending tail;
} traits;

typedef struct address {
    bool is_v6;
    bool is_compressed;
    bool is_dotted;
    int zeros;
    int last;
} address;

QN_GEN(endings, QN_UNION(ending, form,
                         QN_VARIANT(DOTTED, QN_FIELD(ending, leading_zero, qn_bool()),
                                    QN_FIELD(ending, too_large, qn_bool())),
                         QN_VARIANT(HEX, QN_FIELD(ending, too_long, qn_bool()))));

QN_GEN(attributes, QN_UNION(traits, family,
                            QN_VARIANT(V4, QN_FIELD(traits, leading_zero, qn_bool()),
                                       QN_FIELD(traits, too_large, qn_bool())),
                            QN_VARIANT(V6, QN_FIELD(traits, compressed, qn_bool()),
                                       QN_FIELD(traits, tail, endings()))));

static void describe(void *description, const void *value, void *user) {
    (void)user;
    const address *at = value;
    const bool is_long = snprintf(NULL, 0, "%x", (unsigned)at->last) + at->zeros > 4;
    const ending tail = {at->is_dotted ? DOTTED : HEX, at->zeros > 0, at->last > 255, is_long};
    *(traits *)description =
        (traits){at->is_v6 ? V6 : V4, tail.leading_zero, tail.too_large, at->is_compressed, tail};
}

QN_GEN(addresses, qn_with_description(QN_STRUCT(address, QN_FIELD(address, is_v6, qn_bool()),
                                                QN_FIELD(address, is_compressed, qn_bool()),
                                                QN_FIELD(address, is_dotted, qn_bool()),
                                                QN_FIELD(address, zeros, qn_int(0, 3)),
                                                QN_FIELD(address, last, qn_int(0, 99999))),
                                      attributes(), describe, NULL, NULL, NULL));

QN_FORALL_DESCRIBED(
    inet_pton_accepts, .described = addresses,
    .expect =
        "some(V4.leading_zero, V4.too_large, DOTTED.leading_zero, DOTTED.too_large, too_long)") {
    QN_DRAW(address, at, addresses());
    const char *head = !at.is_v6          ? ""
                       : at.is_compressed ? "::"
                       : at.is_dotted     ? "1:2:3:4:5:6:"
                                          : "1:2:3:4:5:6:7:";
    char text[64];
    (void)snprintf(text, sizeof text, at.is_v6 && !at.is_dotted ? "%s%.*s%x" : "%s10.0.0.%.*s%d",
                   head, at.zeros, "000", at.last);
    qn_note("%s", text);
    struct in6_addr parsed;
    QN_ASSERT_EQ(inet_pton(at.is_v6 ? AF_INET6 : AF_INET, text, &parsed), 1);
}
