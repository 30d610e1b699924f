/* What the user has given for texts and bytes to be made of: the options `corpus` and `dictionary`.
 */
#ifndef QN_MUTATE_CORPUS_H
#define QN_MUTATE_CORPUS_H

#include "base/text.h"

/* All zeros is empty. No text in it is. */
typedef struct qn_corpus {
    qn_texts paths;   /* of all the samples */
    qn_texts samples; /* as much of them as a search starts from */
    qn_texts words;
    qn_texts constants; /* of the code under test, which are less likely to be words */
    qn_text remarks;    /* lines about what was cut or left out */
} qn_corpus;

#endif
