#ifndef PARSER_H
#define PARSER_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C"
#endif
    int
    parse(const uint8_t *text, size_t len);

#endif
