#include "base/arena.h"

#include "base/memory.h"
#include "platform/sanitizers.h"

#include <stdint.h>

enum {
    FIRST_CHUNK_BYTES = 4096,
    REDZONE_BYTES = 32
};

/* Larger requests are mistakes, and AddressSanitizer's malloc aborts on some of them. */
#define MAX_PIECE_BYTES (UINT64_C(1) << 36)

typedef struct qn_chunk {
    struct qn_chunk *older;
    size_t size;
    alignas(max_align_t) char bytes[];
} qn_chunk;

static bool is_sanitized(void) {
    return __asan_poison_memory_region != NULL;
}

static size_t room(const qn_arena *arena) {
    const qn_chunk *chunk = arena->newest;
    return chunk != NULL ? (size_t)(chunk->bytes + chunk->size - arena->next) : 0;
}

static void set_next(qn_arena *arena, char *next) {
    qn_chunk *chunk = arena->newest;
    arena->next = next;
    arena->quick_start =
        is_sanitized() || chunk == NULL || chunk->older != NULL ? NULL : chunk->bytes;
    arena->quick_room = is_sanitized() ? 0 : room(arena);
}

static bool add_chunk(qn_arena *arena, size_t size) {
    qn_is_allocating = true;
    qn_chunk *volatile made = malloc(sizeof(qn_chunk) + size);
    qn_is_allocating = false;
    qn_chunk *chunk = made;
    if (chunk == NULL) {
        return false;
    }
    qn_allocated(chunk);
    chunk->older = arena->newest;
    chunk->size = size;
    if (is_sanitized()) {
        __asan_poison_memory_region(chunk->bytes, size);
    }
    arena->newest = chunk;
    set_next(arena, chunk->bytes);
    return true;
}

void *qn_arena_take_slowly(qn_arena *arena, size_t bytes) {
    if (bytes > MAX_PIECE_BYTES) {
        return NULL;
    }
    const size_t redzone = is_sanitized() ? REDZONE_BYTES : 0;
    const size_t needed = redzone + qn_arena_rounded(bytes);
    if (needed + redzone >= room(arena)) {
        const size_t doubled = arena->newest != NULL ? 2 * arena->newest->size : FIRST_CHUNK_BYTES;
        if (!add_chunk(arena, QN_MAX(doubled, needed + FIRST_CHUNK_BYTES))) {
            return NULL;
        }
    }
    char *piece = arena->next + redzone;
    set_next(arena, arena->next + needed);
    if (is_sanitized()) {
        __asan_unpoison_memory_region(piece, bytes);
    }
    return piece;
}

void *qn_arena_copy(qn_arena *arena, const void *bytes, size_t len) {
    void *copy = qn_allocated(qn_arena_take(arena, len));
    return len > 0 ? memcpy(copy, bytes, len) : copy;
}

char *qn_arena_copy_string(qn_arena *arena, const char *string) {
    return qn_arena_copy(arena, string, strlen(string) + 1);
}

bool qn_arena_owns(const qn_arena *arena, const void *address) {
    for (const qn_chunk *chunk = arena->newest; chunk != NULL; chunk = chunk->older) {
        if ((uintptr_t)address - (uintptr_t)chunk->bytes < chunk->size) {
            return true;
        }
    }
    return false;
}

static void free_chunks(qn_chunk *chunk) {
    while (chunk != NULL) {
        qn_chunk *older = chunk->older;
        free(chunk);
        chunk = older;
    }
}

/* Chunks double, so keeping the newest alone soon leaves one that holds everything. */
void qn_arena_reset_slowly(qn_arena *arena) {
    qn_chunk *chunk = arena->newest;
    if (chunk == NULL) {
        return;
    }
    free_chunks(chunk->older);
    chunk->older = NULL;
    if (is_sanitized()) {
        __asan_poison_memory_region(chunk->bytes, (size_t)(arena->next - chunk->bytes));
    }
    set_next(arena, chunk->bytes);
}

void qn_arena_release(qn_arena *arena) {
    free_chunks(arena->newest);
    arena->newest = NULL;
    set_next(arena, NULL);
}
