/* Settings as the lines of a config. */
#ifndef QN_CONFIG_PRINTING_H
#define QN_CONFIG_PRINTING_H

#include "config/settings.h"

enum {
    /* Of the settings in an entry of `properties`. */
    QN_ENTRY_INDENT = 4
};

/* Adds a pattern that matches just this name. */
void qn_text_add_name_pattern(qn_text *text, const char *name);
/* Adds the line that begins a property's entry. */
void qn_text_add_entry_key(qn_text *text, const char *name);

/* Adds every setting, and where it came from. */
void qn_text_add_settings(qn_text *text, const qn_settings *settings, bool is_in_entry);
/* Adds an entry's lines on how to search. A key that a source has set and that has no value here is
 * written as `auto`, so that the lines mean the same as a layer over that source. */
void qn_text_add_strategy_config(qn_text *text, const qn_settings *settings);

#endif
