/* Perft work on this library, and the rows that compare one such piece of work with another. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "compare.h"

enum { BUDGET = 30000000, DEEPEST = 12 };

static bg_position *load(const char *game_name, const char *board_name, const char *text,
                         bg_game **game)
{
    bg_error error;
    bg_board *board = NULL;
    bg_position *position = NULL;
    if (!*game && ((board_name && bg_board_load(board_name, &board, &error)) ||
                   bg_game_load(game_name, &(bg_game_options){.board = board}, game, &error)))
        give_up("%s", error.cause);
    bg_board_free(board);
    if (bg_position_new(*game, text, &position, &error))
        give_up("%s: %s", text, error.cause);
    return position;
}

/* Perft as a user of the library would write it. */
static uint64_t count_by_listing(bg_position *position, int depth)
{
    static bg_moves *lists[DEEPEST + 1];
    static bg_error error;
    if ((!lists[depth] && bg_moves_new(&lists[depth], &error)) ||
        bg_position_moves(position, lists[depth], &error))
        give_up("%s", error.cause);
    size_t count = bg_moves_count(lists[depth]);
    if (depth == 1)
        return count;
    uint64_t nodes = 0;
    for (size_t i = 0; i < count; i++) {
        if (bg_position_make(position, lists[depth], i, &error))
            give_up("%s", error.cause);
        nodes += count_by_listing(position, depth - 1);
        bg_position_undo(position);
    }
    return nodes;
}

static uint64_t count(const Task *task, int depth, Method method)
{
    if (method == BY_LISTING)
        return count_by_listing(task->position, depth);
    bg_perft_options options = {.threads = method == ON_TWO_THREADS ? 2 : 1};
    bg_error error;
    uint64_t nodes = 0;
    if (bg_position_perft(task->position, depth, &options, &nodes, &error))
        give_up("%s: %s", task->text, error.cause);
    return nodes;
}

static void check(const Task *task, int depth, uint64_t found, uint64_t expected)
{
    if (found != expected)
        give_up("%s: depth %d gives %" PRIu64 ", not %" PRIu64, task->text, depth, found, expected);
}

void task_set_depth(Task *task, int depth)
{
    task->depth = depth;
    task->nodes = count(task, depth, BY_LISTING);
}

/* Goes deeper while the growth so far says that the next count is within the budget. */
static void deepen(Task *task, uint64_t budget)
{
    double counts[DEEPEST + 1] = {1};
    for (int depth = 1; depth <= DEEPEST; depth++) {
        task_set_depth(task, depth);
        counts[depth] = (double)task->nodes;
        if (task->nodes == 0 ||
            (depth > 1 && counts[depth] * counts[depth - 1] / counts[depth - 2] > (double)budget))
            break;
    }
}

static void check_suite_counts(const Task *task, char *fields)
{
    for (char *field = strchr(fields, 'D'); field; field = strstr(field, ";D")) {
        int depth = (int)strtol(strchr(field, 'D') + 1, &field, 10);
        check(task, depth, count(task, depth, IN_BULK), strtoull(field, NULL, 10));
    }
}

Work work_from_suite(const char *suite, const char *board, uint64_t budget)
{
    char path[4096];
    char game_name[64];
    snprintf(path, sizeof path, SOURCE_DIR "/tests/data/%s.epd", suite);
    snprintf(game_name, sizeof game_name, "%.*s", (int)strcspn(suite, "."), suite);
    FILE *file = fopen(path, "r");
    if (!file)
        give_up("cannot read %s", path);
    Work work = {0};
    bg_game *game = NULL;
    const char *first_board = NULL;
    size_t room = 0;
    for (char *line = NULL; work.count < MAX_TASKS && getline(&line, &room, file) > 0;
         line = NULL) {
        const char *own_board = strchr(line, '|') ? strsep(&line, "|") : NULL;
        first_board = first_board ? first_board : own_board;
        if (own_board && strcmp(own_board, first_board) != 0)
            continue;
        Task *task = &work.tasks[work.count++];
        task->text = strsep(&line, ";");
        task->position = load(game_name, board ? board : own_board, task->text, &game);
        if (line && !board)
            check_suite_counts(task, line);
        deepen(task, budget);
    }
    fclose(file);
    return work;
}

Work work_from_position(const char *game, const char *board, const char *text, uint64_t budget)
{
    bg_game *loaded = NULL;
    Work work = {.tasks = {{.text = text, .position = load(game, board, text, &loaded)}},
                 .count = 1};
    deepen(&work.tasks[0], budget);
    return work;
}

void task_record(Task *task, double seconds)
{
    if (task->seconds == 0 || seconds < task->seconds)
        task->seconds = seconds;
}

void task_time(Task *task, Method method)
{
    double started = seconds_of(getpid());
    uint64_t nodes = count(task, task->depth, method);
    task_record(task, seconds_of(getpid()) - started);
    check(task, task->depth, nodes, task->nodes);
}

double work_speed(const Work *work)
{
    double nodes = 0;
    double seconds = 0;
    for (const Task *task = work->tasks; task < work->tasks + work->count; task++) {
        nodes += task->seconds > 0 ? (double)task->nodes : 0;
        seconds += task->seconds;
    }
    return nodes / seconds / 1e6;
}

/* The two take turns, so that both meet the same state of the machine. */
static void time_by_turns(const Settings *settings, Work *work, Method method, Work *base)
{
    for (int round = 0; round < settings->rounds; round++) {
        for (int i = 0; i < MAX_TASKS; i++) {
            if (i < work->count)
                task_time(&work->tasks[i], method);
            if (i < base->count)
                task_time(&base->tasks[i], IN_BULK);
        }
    }
}

static void race(const Row *row, const Settings *settings, Work work, Method method, Work base,
                 const char *base_name)
{
    time_by_turns(settings, &work, method, &base);
    report(row, work_speed(&work) / work_speed(&base), "x", row->target > 0 ? AT_LEAST : NO_TARGET,
           row->target, "%.1f against %.1f M nodes/s %s", work_speed(&work), work_speed(&base),
           base_name);
}

/* The figure is pooled over all nodes. A position's tree may be fifty times as large on one board
 * as on the other, so the positions' own ratios are given too. */
static void report_by_position(const Row *row, const Work *work, const Work *base)
{
    double product = 1, least = INFINITY;
    for (int i = 0; i < work->count; i++) {
        const Task *a = &work->tasks[i], *b = &base->tasks[i];
        double ratio = (double)a->nodes / a->seconds / ((double)b->nodes / b->seconds);
        product *= ratio;
        least = fmin(least, ratio);
    }
    report(row, work_speed(work) / work_speed(base), "x", AT_LEAST, row->target,
           "%.1f against %.1f M nodes/s on square 8x8; by position, mean %.2f and least %.2f",
           work_speed(work), work_speed(base), pow(product, 1.0 / work->count), least);
}

/* Both boards get the same positions and depths, so that the same side has the last ply. The start
 * position is one of them, if it is legal. */
void row_board(const Row *row, const Settings *settings)
{
    Work glued = work_from_suite(row->subject, NULL, BUDGET);
    const bg_game *game = bg_position_game(glued.tasks[0].position);
    Work start = work_from_position(bg_game_name(game), bg_board_name(bg_game_board(game)),
                                    "startpos", BUDGET);
    if (!*bg_position_warnings(start.tasks[0].position))
        glued.tasks[glued.count - 1] = start.tasks[0];
    Work flat = glued;
    bg_game *flat_game = NULL;
    for (Task *task = flat.tasks; task < flat.tasks + flat.count; task++) {
        task->position = load(bg_game_name(game), "square 8x8", task->text, &flat_game);
        task->nodes = count(task, task->depth, BY_LISTING);
    }
    time_by_turns(settings, &glued, IN_BULK, &flat);
    report_by_position(row, &glued, &flat);
}

void row_game(const Row *row, const Settings *settings)
{
    race(row, settings, work_from_suite(row->subject, NULL, BUDGET), IN_BULK,
         work_from_suite("chess", NULL, BUDGET), "in chess");
}

void row_listing(const Row *row, const Settings *settings)
{
    Work work = work_from_suite(row->subject, NULL, BUDGET);
    race(row, settings, work, BY_LISTING, work, "counting in bulk");
}

void row_threads(const Row *row, const Settings *settings)
{
    Work work = work_from_suite(row->subject, NULL, 5 * (uint64_t)BUDGET);
    timing_by_cpu = false;
    race(row, settings, work, ON_TWO_THREADS, work, "on one thread");
}

/* Leapers have as many moves on both boards, so only the size differs. */
void row_board_size(const Row *row, const Settings *settings)
{
    static const char leapers[] = "white:king@c3,white:knight@e3,white:knight@c5,"
                                  "black:king@m13,black:knight@o13,black:knight@m15 w";
    race(row, settings, work_from_position("chess", row->subject, leapers, BUDGET / 20), IN_BULK,
         work_from_position("chess", "torus 20x20", leapers, BUDGET / 20), "on torus 20x20");
}
