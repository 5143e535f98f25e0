/* Game definitions drawn at random. A few of them are unsound, and do not load. */
#pragma once

#include <stdint.h>

enum { INVENTION_SIZE = 8192 };

/* The family is "<game>" for any, or another name in the grammar, such as "<chains>". */
void invent_game(const char *family, uint64_t seed, char text[INVENTION_SIZE]);
