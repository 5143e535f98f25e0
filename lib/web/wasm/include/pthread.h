/* Threads, for a machine that has only one: a lock is always free, and no other thread starts.
 * The names are macros, as some versions of wasi-libc declare them and some do not. */
#pragma once

#include <errno.h>
#include <sys/types.h>
#include <time.h>

static inline int one_thread_succeeds(const int *unused)
{
    (void)unused;
    return 0;
}

#define pthread_t int
#define pthread_mutex_t int
#define PTHREAD_MUTEX_INITIALIZER 0
#define pthread_mutex_init(lock, attributes) one_thread_succeeds(lock)
#define pthread_mutex_destroy(lock) one_thread_succeeds(lock)
#define pthread_mutex_lock(lock) one_thread_succeeds(lock)
#define pthread_mutex_unlock(lock) one_thread_succeeds(lock)
#define pthread_create(thread, attributes, run, data) ((void)(run), EAGAIN)
#define pthread_join(thread, result) one_thread_succeeds(&(thread))
