/* Invariants. They are checked only in builds with the option `assertions`, as the tests are. */
#pragma once

#ifdef ASSERTIONS
#undef NDEBUG
#include <assert.h>
#define ASSERT(condition) assert(condition)
#else
#define ASSERT(condition) ((void)sizeof(condition))
#endif
