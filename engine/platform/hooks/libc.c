/* Counts the bytes that libc's mem* and str* functions go over, by standing in front of them. Their
 * loops are in no block of the user's, so a quadratic one would look linear. It also notes what
 * they compare. Linux only. */
#undef _FORTIFY_SOURCE

#include "platform/hooks/counters.h"
#include "platform/hooks/hooks.h"

#include <dlfcn.h>
#include <strings.h>

const bool qn_counts_libc = true;

/* With -static there is no next function to stand in front of, so such a link must fail. Only
 * glibc's static archive has this name, and the linker shows the warning, or the section's name. */
#define WHY_NOT_STATIC \
    "Quench cannot be linked with -static, since it stands in front of the shared libc"
__attribute__((used, section(".rodata.Quench_needs_the_shared_libc_so_link_without_static")))
const char _dl_non_dynamic_init = 0; /* NOLINT(bugprone-reserved-identifier) */
__asm__(".pushsection .gnu.warning._dl_non_dynamic_init\n.string \"" WHY_NOT_STATIC
        "\"\n.popsection");

#define NEXT(name) static __typeof__(name) *volatile next_##name
#define CALL(name, ...)                                                                         \
    ((next_##name != NULL ? (void)0                                                             \
                          : (void)(*(void *volatile *)&next_##name = dlsym(RTLD_NEXT, #name))), \
     next_##name(__VA_ARGS__))

NEXT(strlen);

/* `bytes` may use `result`, and is worked out only while it counts. */
#define STAND_IN(type, name, parameters, arguments, bytes) \
    STAND_IN_AFTER((void)0, type, name, parameters, arguments, bytes)
/* For a comparison, whose `operands` are as qn_note_compared_bytes takes them. */
#define COMPARE(type, name, parameters, arguments, bytes, operands)                           \
    STAND_IN_AFTER(qn_counters_.comparisons != NULL                                           \
                       ? qn_note_compared_bytes(__builtin_return_address(0), SPREAD operands) \
                       : (void)0,                                                             \
                   type, name, parameters, arguments, bytes)
#define STAND_IN_AFTER(first, type, name, parameters, arguments, bytes)                            \
    NEXT(name);                                                                                    \
    QN_API_ __attribute__((weak)) QN_STANDS_IN type name parameters {                              \
        first;                                                                                     \
        qn_profile *profile = qn_counters_.profile;                                                \
        if (profile == NULL || !profile->counts_libc) {                                            \
            return CALL(name, SPREAD arguments); /* a jump, which leaves no frame for a sampler */ \
        }                                                                                          \
        type result = CALL(name, SPREAD arguments);                                                \
        count(profile, __builtin_return_address(0), (size_t)(bytes));                              \
        return result;                                                                             \
    }
#define SPREAD(...) __VA_ARGS__

QN_STANDS_IN static void count(qn_profile *profile, const void *caller, size_t bytes) {
    profile->libc_bytes += bytes;
    qn_count_in_profile(profile, (uintptr_t)caller,
                        (profile->weighs_libc ? bytes / QN_LIBC_BYTES_PER_BLOCK : bytes) + 1);
}

QN_STANDS_IN static size_t length(const char *string) {
    return CALL(strlen, string);
}

/* How far a search went: to what it found, or else to the end. */
QN_STANDS_IN static size_t searched(const char *string, const char *found) {
    return found != NULL ? (size_t)(found - string) : length(string);
}

QN_STANDS_IN static size_t common_bytes(const void *a, const void *b, size_t most) {
    size_t len = 0;
    while (len < most && ((const volatile char *)a)[len] == ((const char *)b)[len]) {
        len++;
    }
    return len;
}

/* Letters that differ only in case count as equal, which is near enough for all comparisons. */
QN_STANDS_IN static size_t common_text(const char *a, const char *b, size_t most) {
    enum {
        CASE_BIT = 'a' - 'A'
    };
    size_t len = 0;
    while (len < most && a[len] != '\0' && b[len] != '\0' &&
           (a[len] | CASE_BIT) == (b[len] | CASE_BIT)) {
        len++;
    }
    return len;
}

/* What _FORTIFY_SOURCE turns calls into. */
/* NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name) */
void *__memcpy_chk(void *to, const void *from, size_t len, size_t room);
void *__memmove_chk(void *to, const void *from, size_t len, size_t room);
void *__memset_chk(void *to, int byte, size_t len, size_t room);
char *__strcpy_chk(char *to, const char *from, size_t room);
char *__strcat_chk(char *to, const char *from, size_t room);
char *__strncat_chk(char *to, const char *from, size_t most, size_t room);

/* clang-format off */
STAND_IN(void *, memcpy, (void *to, const void *from, size_t len), (to, from, len), len)
STAND_IN(void *, memmove, (void *to, const void *from, size_t len), (to, from, len), len)
STAND_IN(void *, memset, (void *to, int byte, size_t len), (to, byte, len), len)
COMPARE(int, memcmp, (const void *a, const void *b, size_t len), (a, b, len),
        result == 0 ? len : common_bytes(a, b, len),
        (a, len, b, len, false))
COMPARE(int, bcmp, (const void *a, const void *b, size_t len), (a, b, len),
        result == 0 ? len : common_bytes(a, b, len),
        (a, len, b, len, false))
STAND_IN(void *, memchr, (const void *bytes, int byte, size_t len), (bytes, byte, len),
         result != NULL ? (uintptr_t)result - (uintptr_t)bytes : len)
STAND_IN(void *, memrchr, (const void *bytes, int byte, size_t len), (bytes, byte, len),
         result != NULL ? (uintptr_t)bytes + len - (uintptr_t)result : len)
COMPARE(void *, memmem, (const void *bytes, size_t len, const void *part, size_t part_len),
        (bytes, len, part, part_len), result != NULL ? (uintptr_t)result - (uintptr_t)bytes : len,
        (bytes, 0, part, part_len, false))
STAND_IN(size_t, strlen, (const char *string), (string), result)
STAND_IN(size_t, strnlen, (const char *string, size_t most), (string, most), result)
STAND_IN(size_t, strspn, (const char *string, const char *set), (string, set), result)
STAND_IN(size_t, strcspn, (const char *string, const char *set), (string, set), result)
STAND_IN(char *, strchr, (const char *string, int byte), (string, byte), searched(string, result))
STAND_IN(char *, strrchr, (const char *string, int byte), (string, byte), length(string))
STAND_IN(char *, strpbrk, (const char *string, const char *set), (string, set), searched(string, result))
COMPARE(char *, strstr, (const char *string, const char *part), (string, part), searched(string, result),
        (string, 0, part, SIZE_MAX, true))
COMPARE(char *, strcasestr, (const char *string, const char *part), (string, part), searched(string, result),
        (string, 0, part, SIZE_MAX, true))
COMPARE(int, strcmp, (const char *a, const char *b), (a, b), common_text(a, b, SIZE_MAX),
        (a, SIZE_MAX, b, SIZE_MAX, true))
COMPARE(int, strncmp, (const char *a, const char *b, size_t most), (a, b, most), common_text(a, b, most),
        (a, most, b, most, true))
COMPARE(int, strcasecmp, (const char *a, const char *b), (a, b), common_text(a, b, SIZE_MAX),
        (a, SIZE_MAX, b, SIZE_MAX, true))
COMPARE(int, strncasecmp, (const char *a, const char *b, size_t most), (a, b, most), common_text(a, b, most),
        (a, most, b, most, true))
STAND_IN(char *, strcpy, (char *to, const char *from), (to, from), length(to))
STAND_IN(char *, stpcpy, (char *to, const char *from), (to, from), result - to)
STAND_IN(char *, strncpy, (char *to, const char *from, size_t len), (to, from, len), len)
STAND_IN(char *, strcat, (char *to, const char *from), (to, from), length(to))
STAND_IN(char *, strncat, (char *to, const char *from, size_t most), (to, from, most), length(to))
STAND_IN(char *, strdup, (const char *string), (string), length(string))
STAND_IN(void *, __memcpy_chk, (void *to, const void *from, size_t len, size_t room), (to, from, len, room), len)
STAND_IN(void *, __memmove_chk, (void *to, const void *from, size_t len, size_t room), (to, from, len, room), len)
STAND_IN(void *, __memset_chk, (void *to, int byte, size_t len, size_t room), (to, byte, len, room), len)
STAND_IN(char *, __strcpy_chk, (char *to, const char *from, size_t room), (to, from, room), length(to))
STAND_IN(char *, __strcat_chk, (char *to, const char *from, size_t room), (to, from, room), length(to))
STAND_IN(char *, __strncat_chk, (char *to, const char *from, size_t most, size_t room), (to, from, most, room), length(to))
/* clang-format on */
/* NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name) */
