/* quench/strategy.h: what a strategy can ask of its search. */
#include "search/loop.h"

#include <math.h>

static void propose(qn_search *search, const qn_case *parent, bool has_tree, double temperature) {
    qn_loop *loop = search->loop;
    loop->has_proposed = true;
    loop->is_mutation = false;
    loop->input.proposal = has_tree ? loop->edit.tree : NULL;
    loop->input.temperature = temperature > 0 ? QN_MIN(temperature, 1) : 0;
    if (loop->parent != parent) {
        qn_case_retain(&loop->parent, parent);
    }
}

void qn_propose_fresh(qn_search *search, const qn_case *kept) {
    const bool has_tree = kept != NULL && qn_keep_steered(&search->loop->edit, kept->tree);
    propose(search, NULL, has_tree, 1 - qn_search_progress(search));
}

void qn_propose_mutation(qn_search *search, const qn_case *parent, double temperature) {
    if (parent == NULL || !qn_mutate(search->mutator, &search->loop->edit, parent->tree)) {
        qn_propose_fresh(search, parent);
        return;
    }
    propose(search, parent, true, temperature);
    search->loop->is_mutation = true;
}

void qn_propose_cross(qn_search *search, const qn_case *first, const qn_case *second) {
    const double temperature = 1 - qn_search_progress(search);
    if (first == NULL || second == NULL ||
        !qn_cross(&search->loop->edit, first->tree, second->tree)) {
        qn_propose_mutation(search, first, temperature);
        return;
    }
    propose(search, first, true, temperature);
}

/* The share of the time limit that counts as spent. The clock has no say at first, and then catches
 * up: otherwise one slow case would put it ahead of the steps, and a seed would not repeat a search
 * that ends long before its limit. */
static double time_spent(const qn_loop *loop) {
    static const double ignored_share = 0.05;
    const double share = loop->elapsed_ms / (double)loop->plan->time_limit_ms;
    return share > ignored_share ? fmin(fmin(share, 2 * (share - ignored_share)), 1) : 0;
}

double qn_search_progress(const qn_search *search) {
    const qn_loop *loop = search->loop;
    const double of_steps = (double)loop->findings->tally.cases / (double)loop->plan->budget;
    const double progress = QN_MAX(of_steps, time_spent(loop));
    return QN_MIN(progress, 1);
}

uint64_t qn_search_budget(const qn_search *search) {
    const qn_loop *loop = search->loop;
    const double spent = time_spent(loop);
    uint64_t left = qn_steps_left(loop);
    if (spent > 0) {
        const double in_time = (double)loop->findings->tally.cases * (1 - spent) / spent;
        left = in_time < (double)left ? (uint64_t)in_time : left;
    }
    return search->steps + left / QN_MAX(loop->open_labels, 1);
}

void qn_search_tell(qn_search *search, const qn_case *current, double temperature) {
    search->current = current;
    search->current_score = current != NULL ? current->score : NAN;
    search->loop->findings->temperature = temperature;
}

double qn_search_random(qn_search *search) {
    return qn_rng_unit(&search->loop->edit.rng);
}

static const qn_key_value *value_of(const qn_search *search, const char *key) {
    const qn_plan *plan = search->loop->plan;
    for (size_t i = 0; i < plan->key_count; i++) {
        if (strcmp(plan->keys[i].key, key) == 0) {
            return &plan->keys[i];
        }
    }
    return NULL;
}

double qn_search_number(const qn_search *search, const char *key, double otherwise) {
    const qn_key_value *value = value_of(search, key);
    return value != NULL && value->name == NULL ? value->number : otherwise;
}

const char *qn_search_name(const qn_search *search, const char *key, const char *otherwise) {
    const qn_key_value *value = value_of(search, key);
    return value != NULL && value->name != NULL ? value->name : otherwise;
}
