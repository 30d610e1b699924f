/* Which properties a command is about. */
#include "cli/command.h"

#include "base/names.h"
#include "descriptions/parts.h"
#include "run/config_names.h"

#include <fnmatch.h>

/* A filter picks a whole family by its head's name. */
static bool matches(const char *pattern, const qn_property *property) {
    return fnmatch(pattern, property->name, 0) == 0 ||
           (property->head_name != NULL && fnmatch(pattern, property->head_name, 0) == 0);
}

static bool matches_any(const char *pattern, const qn_selection *all) {
    for (size_t i = 0; i < all->len; i++) {
        if (matches(pattern, all->items[i])) {
            return true;
        }
    }
    return false;
}

bool qn_is_wanted(const qn_invocation *command, const qn_property *property) {
    bool wanted = command->filters.len == 0;
    for (size_t i = 0; i < command->filters.len; i++) {
        wanted |= matches(command->filters.items[i], property);
    }
    return wanted;
}

static bool check_filter(const char *filter, const qn_selection *all) {
    if (matches_any(filter, all)) {
        return true;
    }
    qn_words names = {0};
    for (size_t i = 0; i <= all->len; i++) {
        *QN_PUSH(&names) = i < all->len ? all->items[i]->name : NULL;
    }
    const char *close = qn_closest_name(names.items, filter);
    qn_complain("--filter %s matches no property; %s%s%s", filter,
                close != NULL ? "did you mean " : "the subcommand list shows them",
                close != NULL ? close : "", close != NULL ? "?" : "");
    QN_RELEASE(&names);
    return false;
}

static bool check_configs(const qn_overrides *overrides, const qn_selection *all) {
    qn_text error = {0};
    const bool is_valid = qn_check_config_names(all->items, all->len, overrides, &error);
    if (!is_valid) {
        qn_complain("%s", error.items);
    }
    for (size_t i = 0; i < overrides->configs.len && is_valid; i++) {
        const qn_source *config = &overrides->configs.items[i];
        for (size_t at = 0; at < config->patterns.len; at++) {
            const qn_assignment *entry = &config->patterns.items[at];
            if (!matches_any(entry->pattern, all)) {
                qn_complain("%s: warning: %s matches no property", entry->origin, entry->pattern);
            }
        }
    }
    QN_RELEASE(&error);
    return is_valid;
}

/* A name picks a property and seeds it, so two must not share one. */
static bool names_are_unique(const qn_property *all, size_t count) {
    qn_index places = {0};
    bool are_unique = true;
    for (size_t i = 0; i < count && are_unique; i++) {
        size_t *place = qn_index_at(&places, qn_hash_string(all[i].name));
        are_unique = *place == QN_ABSENT;
        if (!are_unique) {
            qn_complain("two properties are named %s: at %s:%d and at %s:%d", all[i].name,
                        all[*place].file, all[*place].line, all[i].file, all[i].line);
        }
        *place = i;
    }
    qn_index_release(&places);
    return are_unique;
}

/* A family can be large, so it is left as its head unless a filter could pick from it. */
static void add_property(const qn_invocation *command, const qn_property *property,
                         qn_selection *all) {
    bool may_be_wanted = qn_is_wanted(command, property);
    for (size_t i = 0; i < command->filters.len; i++) {
        may_be_wanted |= strpbrk(command->filters.items[i], "/*?[") != NULL;
    }
    if (property->kind != QN_KIND_DESCRIBED_ || !may_be_wanted) {
        *QN_PUSH(all) = property;
        return;
    }
    const qn_described_parts *family =
        qn_family_for(property, &command->overrides, command->families);
    for (size_t i = 0; i < family->relatives.len; i++) {
        *QN_PUSH(all) = &family->relatives.items[i].property;
    }
}

bool qn_select_properties(const qn_invocation *command, qn_selection *selection) {
    size_t count = 0;
    const qn_property *declared = qn_declared_properties(&count);
    if (count == 0) {
        qn_complain(
            "this program has no properties; if they are in a static library, link it whole "
            "(-Wl,--whole-archive), or the linker drops them");
    }
    bool is_valid = count > 0 && names_are_unique(declared, count);
    qn_selection all = {0};
    for (size_t i = 0; i < count && is_valid; i++) {
        add_property(command, &declared[i], &all);
    }
    for (size_t i = 0; i < command->filters.len && is_valid; i++) {
        is_valid = check_filter(command->filters.items[i], &all);
    }
    is_valid = is_valid && check_configs(&command->overrides, &all);
    for (size_t i = 0; i < all.len && is_valid; i++) {
        if (qn_is_wanted(command, all.items[i])) {
            *QN_PUSH(selection) = all.items[i];
        }
    }
    QN_RELEASE(&all);
    return is_valid;
}

static const qn_property *find_property(const qn_invocation *command, const qn_saved_case *saved,
                                        const qn_selection *all) {
    /* A black box's name comes from its program's, and a case may be tried on another. */
    if (command->box != NULL && all->len == 1) {
        return all->items[0];
    }
    qn_words names = {0};
    const qn_property *found = NULL;
    for (size_t i = 0; i < all->len; i++) {
        *QN_PUSH(&names) = all->items[i]->name;
        found = strcmp(all->items[i]->name, qn_text_string(&saved->property)) == 0 ? all->items[i]
                                                                                   : found;
    }
    *QN_PUSH(&names) = NULL;
    found = found != NULL ? found : qn_description_of_saved(command, all, saved);
    if (found == NULL) {
        const char *close = qn_closest_name(names.items, qn_text_string(&saved->property));
        qn_complain("%s is a case of %s, which is no property of this program%s%s",
                    saved->path.items, qn_text_string(&saved->property),
                    close != NULL ? "; if it was renamed, change `property` in the file to " : "",
                    close != NULL ? close : "");
    }
    QN_RELEASE(&names);
    return found;
}

const qn_property *qn_property_of_saved(const qn_invocation *command, const qn_saved_case *saved) {
    qn_selection all = {0};
    const qn_property *property =
        qn_select_properties(command, &all) ? find_property(command, saved, &all) : NULL;
    QN_RELEASE(&all);
    return property;
}
