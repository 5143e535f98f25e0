/* The benchmark behind docs/performance.md. Each row prints figures beside their targets. A missed
 * target is only reported; a wrong count ends the row and fails the run. */
#pragma once

#include <stdio.h>
#include <sys/types.h>

#include "boardgraph.h"

typedef struct {
    const char *stockfish, *fairy_stockfish, *current_fairy_stockfish, *popeye;
    const char *earlier;  /* another build of the shared library */
    const char *variants; /* a variants.ini */
    int rounds;           /* each piece of work is timed this often, and its best time counts */
} Settings;

typedef struct Row {
    const char *name;
    void (*run)(const struct Row *row, const Settings *settings);
    const char *subject; /* a game or a board */
    double target;
} Row;

/* ---- The table ---- */

typedef enum { AT_LEAST, UNDER, NO_TARGET } Bound;

void report(const Row *row, double figure, const char *unit, Bound bound, double target,
            const char *format, ...) __attribute__((format(printf, 6, 7)));
void report_no_figure(const Row *row, const char *why, const char *subject);
/* Each row runs in a process of its own, so it can stop at once and need free nothing. */
_Noreturn void give_up(const char *format, ...) __attribute__((format(printf, 1, 2)));
double seconds_now(void);
/* The same, or with --cpu-time the processor time that a process has used. */
double seconds_of(pid_t process);
extern bool timing_by_cpu;

/* ---- Counting ---- */

enum { MAX_TASKS = 8 };

typedef struct {
    const char *text;
    bg_position *position;
    int depth;
    uint64_t nodes;
    double seconds; /* the best so far, or 0 */
} Task;

typedef struct {
    Task tasks[MAX_TASKS];
    int count;
} Work;

typedef enum { IN_BULK, BY_LISTING, ON_TWO_THREADS } Method;

/* The first positions of a suite in tests/data that share its first board, each as deep as about
 * `budget` nodes allow. They must give the suite's counts, unless set on another `board`. */
Work work_from_suite(const char *suite, const char *board, uint64_t budget);
Work work_from_position(const char *game, const char *board, const char *text, uint64_t budget);
void task_set_depth(Task *task, int depth);
/* Times a count, which must agree with the one made beforehand by writing out every move. */
void task_time(Task *task, Method method);
void task_record(Task *task, double seconds);
/* Millions of nodes a second. */
double work_speed(const Work *work);

/* One round of random games through the public API. */
double chess_plies_per_second(void);

/* ---- Other processes ---- */

typedef struct {
    pid_t id;
    FILE *to, *from;
} Child;

Child child_start(const char *const *words);
/* Waits for its end. Gives the seconds since `started`, or with --cpu-time those that it used.
 * `megabytes`, its peak memory, may be NULL. */
double child_finish(Child child, double started, int *ending, double *megabytes);

/* A UCI engine. */
typedef struct {
    Child child;
    char *line;
    size_t room;
    char name[96];
    int plies_per_move;
} Peer;

/* NULL once the peer is ready to play the game, or else why it is not. */
const char *start_peer(Peer *peer, const char *path, const char *game);
/* False if the peer's count is not ours. */
bool time_peer(Peer *peer, Task *task);

void row_variants(const Row *row, const Settings *settings);
void row_stockfish(const Row *row, const Settings *settings);
void row_fairy_stockfish(const Row *row, const Settings *settings);
void row_popeye(const Row *row, const Settings *settings);
void row_current_fairy_stockfish(const Row *row, const Settings *settings);
void row_play(const Row *row, const Settings *settings);
void row_play_on_board(const Row *row, const Settings *settings);
void row_hook(const Row *row, const Settings *settings);
void row_earlier(const Row *row, const Settings *settings);
void row_python_chess(const Row *row, const Settings *settings);
void row_python_batch(const Row *row, const Settings *settings);
void row_board(const Row *row, const Settings *settings);
void row_game(const Row *row, const Settings *settings);
void row_listing(const Row *row, const Settings *settings);
void row_threads(const Row *row, const Settings *settings);
void row_board_size(const Row *row, const Settings *settings);
void row_web_perft(const Row *row, const Settings *settings);
void row_web_play(const Row *row, const Settings *settings);
void row_load(const Row *row, const Settings *settings);
void row_load_any(const Row *row, const Settings *settings);
void row_large_board(const Row *row, const Settings *settings);
void row_large_game(const Row *row, const Settings *settings);
void row_equiv(const Row *row, const Settings *settings);
