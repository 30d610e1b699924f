#include "search/pool.h"

qn_case *qn_case_pool_take(qn_case_pool *pool) {
    qn_case *taken = pool->free;
    if (taken != NULL) {
        pool->free = taken->next_free;
    } else {
        taken = QN_NEW(qn_case);
        taken->pool = pool;
        *QN_PUSH(&pool->all) = taken;
    }
    taken->tree = &taken->own_tree;
    taken->is_discarded = false;
    taken->choices = 0;
    taken->sample_count = 0;
    taken->holders = 1;
    return taken;
}

qn_case *qn_case_pool_view(const qn_case *viewed, double score) {
    qn_case *view = qn_case_pool_take(viewed->pool);
    qn_case_retain(&view->viewed, viewed);
    view->tree = viewed->tree;
    view->step = viewed->step;
    view->score = score;
    return view;
}

void qn_case_pool_drop(const qn_case *held) {
    qn_case *dropped = qn_owned(held);
    while (dropped != NULL && --dropped->holders == 0) {
        qn_case *viewed = qn_owned(dropped->viewed);
        dropped->viewed = NULL;
        dropped->next_free = dropped->pool->free;
        dropped->pool->free = dropped;
        dropped = viewed;
    }
}

void qn_case_pool_release(qn_case_pool *pool) {
    for (size_t i = 0; i < pool->all.len; i++) {
        qn_tree_release(&pool->all.items[i]->own_tree);
        free(pool->all.items[i]);
    }
    QN_RELEASE(&pool->all);
    pool->free = NULL;
}

double qn_case_score(const qn_case *tested) {
    return tested->score;
}

bool qn_case_discarded(const qn_case *tested) {
    return tested->is_discarded;
}

size_t qn_case_choices(const qn_case *tested) {
    if (tested->choices == 0) {
        qn_owned(tested)->choices = (size_t)qn_tree_choices(tested->tree);
    }
    return tested->choices;
}

void qn_case_retain(const qn_case **holder, const qn_case *tested) {
    if (tested != NULL) {
        qn_owned(tested)->holders++;
    }
    qn_case_pool_drop(*holder);
    *holder = tested;
}
