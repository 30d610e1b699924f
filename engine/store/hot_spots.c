/* A property's hot spots in the store. Their files are named by their ranks, so a new one moves
 * those below it. */
#include "store/files.h"

#include "archive/hot_spots.h"

#include <stdio.h>
#include <unistd.h>

bool qn_is_saved_hot_spot(const qn_saved_case *saved) {
    const char *label = qn_text_string(&saved->label);
    const size_t prefix = strlen(QN_HOT_SPOT_LABEL);
    return saved->kind == QN_SAVED_BEST && strncmp(label, QN_HOT_SPOT_LABEL, prefix) == 0 &&
           label[prefix] != '\0' && label[prefix + strspn(label + prefix, "0123456789")] == '\0';
}

typedef struct ranking {
    qn_saved_cases old;
    QN_VEC(qn_hot_spot) spots;
    size_t chosen;
    qn_saved_case ranked[QN_HOT_SPOTS]; /* shallow copies, with a label and a path of their own */
} ranking;

static bool is_at_same_place(const qn_saved_case *a, const qn_saved_case *b) {
    return strcmp(qn_text_string(&a->place), qn_text_string(&b->place)) == 0;
}

static bool is_old(const ranking *self, const qn_saved_case *saved) {
    for (size_t i = 0; i < self->old.len; i++) {
        if (saved == &self->old.items[i]) {
            return true;
        }
    }
    return false;
}

static void enter(ranking *self, qn_saved_case *saved, uint64_t order) {
    *QN_PUSH(&self->spots) =
        (qn_hot_spot){qn_text_string(&saved->place), saved->score, order, saved};
}

static void rank(ranking *self, qn_saved_case *fresh, size_t count) {
    for (size_t i = 0; i < self->old.len; i++) {
        if (qn_is_saved_hot_spot(&self->old.items[i])) {
            enter(self, &self->old.items[i], 1 + i);
        }
    }
    for (qn_saved_case *each = fresh; each < fresh + count; each++) {
        bool wins_ties = true;
        bool is_there = false;
        for (const qn_saved_case *old = self->old.items; old < QN_END(&self->old); old++) {
            wins_ties &= !is_at_same_place(each, old) || qn_supersedes(each, old);
            is_there |= each->place.len == 0 && qn_is_same_saved_case(each, old);
        }
        if (!is_there) {
            enter(self, each, wins_ties ? 0 : UINT64_MAX);
        }
    }
    self->chosen = qn_rank_hot_spots(self->spots.items, self->spots.len);
}

/* A file that could not be read is left alone. */
static bool is_free(const ranking *self, const char *path) {
    for (size_t i = 0; i < self->old.len; i++) {
        if (strcmp(self->old.items[i].path.items, path) == 0) {
            return true;
        }
    }
    return access(path, F_OK) != 0;
}

static void name_ranked(ranking *self, const char *store, size_t rank) {
    qn_saved_case *ranked = &self->ranked[rank];
    *ranked = *(const qn_saved_case *)self->spots.items[rank].owner;
    ranked->label = ranked->path = (qn_text){0};
    qn_text_format(&ranked->label, QN_HOT_SPOT_LABEL "%zu", rank + 1);
    int attempt = 1;
    do {
        qn_name_saved_case(store, ranked, attempt++);
    } while (!is_free(self, ranked->path.items));
}

/* Attachments wait under another name while the files move. */
static void move_attachments(const qn_saved_case *from, const qn_saved_case *to, bool is_leaving) {
    qn_text waiting = {0};
    qn_text folder = {0};
    qn_text_add_attachments_folder(&waiting, to->path.items);
    qn_text_add(&waiting, "~");
    qn_text_add_attachments_folder(&folder, (is_leaving ? from : to)->path.items);
    (void)(is_leaving ? rename(folder.items, waiting.items) : rename(waiting.items, folder.items));
    QN_RELEASE(&waiting);
    QN_RELEASE(&folder);
}

static void write_ranked(const ranking *self, qn_text *error) {
    for (size_t rank = 0; rank < self->chosen; rank++) {
        if (is_old(self, self->spots.items[rank].owner)) {
            move_attachments(self->spots.items[rank].owner, &self->ranked[rank], true);
        }
    }
    /* From the last, so that a case which moves down is never missing, even after a kill. */
    for (size_t rank = self->chosen; rank-- > 0;) {
        const qn_saved_case *source = self->spots.items[rank].owner;
        const qn_saved_case *ranked = &self->ranked[rank];
        if (error->len == 0 &&
            (!is_old(self, source) || strcmp(source->path.items, ranked->path.items) != 0)) {
            qn_write_saved_case(ranked, error);
        }
        qn_remove_attachments(ranked->path.items);
        move_attachments(source, ranked, false);
    }
}

static void remove_surplus(const ranking *self) {
    for (const qn_saved_case *old = self->old.items; old < QN_END(&self->old); old++) {
        bool is_needed = !qn_is_saved_hot_spot(old);
        for (size_t rank = 0; rank < self->chosen; rank++) {
            is_needed |= strcmp(self->ranked[rank].path.items, old->path.items) == 0;
        }
        if (!is_needed) {
            qn_store_remove(old->path.items);
        }
    }
}

static void set_path(const ranking *self, qn_saved_case *fresh) {
    qn_text_truncate(&fresh->path, 0);
    for (const qn_saved_case *ranked = self->ranked; ranked < self->ranked + self->chosen;
         ranked++) {
        if (fresh->path.len == 0 && is_at_same_place(fresh, ranked) &&
            qn_is_same_saved_case(fresh, ranked)) {
            qn_text_add(&fresh->path, ranked->path.items);
        }
    }
}

bool qn_store_save_hot_spots(const char *store, qn_saved_case *spots, size_t count,
                             qn_text *error) {
    if (count == 0) {
        return true;
    }
    ranking self = {0};
    qn_name_saved_case(store, spots, 1);
    const int lock = qn_lock_folder_of(spots->path.items);
    qn_load_cases_beside(spots->path.items, "hot_spot_", &self.old);
    rank(&self, spots, count);
    for (size_t i = 0; i < self.chosen; i++) {
        name_ranked(&self, store, i);
    }
    write_ranked(&self, error);
    if (error->len == 0) {
        remove_surplus(&self);
    }
    qn_unlock_folder(lock);
    for (size_t i = 0; i < count; i++) {
        set_path(&self, &spots[i]);
        qn_text_truncate(&spots[i].path, error->len == 0 ? spots[i].path.len : 0);
    }
    for (size_t i = 0; i < self.chosen; i++) {
        QN_RELEASE(&self.ranked[i].label);
        QN_RELEASE(&self.ranked[i].path);
    }
    QN_RELEASE(&self.spots);
    qn_saved_cases_release(&self.old);
    return error->len == 0;
}
