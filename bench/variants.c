/* Every variant of a user's variants.ini, against a current Fairy-Stockfish. Each is counted from
 * its start, and from a position some random moves later. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "compare.h"

enum { BUDGET = 400000, LATER_PLIES = 16, MOST_VARIANTS = 8192 };

/* Plays on at random, but not to the end, and gives the position as a UCI engine takes it. */
static char *later_position(const char *name)
{
    bg_error error;
    bg_game *game = NULL;
    bg_position *position = NULL;
    bg_moves *moves = NULL;
    unsigned short state[3] = {1, 2, 3};
    char *played = NULL, *text = NULL;
    if (bg_game_load(name, NULL, &game, &error) || bg_position_new(game, NULL, &position, &error))
        return NULL;
    if (bg_moves_new(&moves, &error))
        give_up("%s", error.cause);
    for (int ply = 0; ply <= LATER_PLIES; ply++) {
        if (bg_position_moves(position, moves, &error))
            give_up("%s: %s", name, error.cause);
        if (!bg_moves_count(moves)) {
            for (int back = 0; back <= ply / 2; back++)
                bg_position_undo(position);
            break;
        }
        if (ply < LATER_PLIES)
            bg_position_make(position, moves, (size_t)nrand48(state) % bg_moves_count(moves),
                             &error);
    }
    if (bg_position_played(position, BG_NOTATION_UCI, &played, &error))
        give_up("%s: %s", name, error.cause);
    text = malloc(strlen(played) + sizeof "startpos moves ");
    if (!text)
        give_up("out of memory");
    sprintf(text, "startpos moves %s", played);
    bg_text_free(played);
    bg_moves_free(moves);
    bg_position_free(position);
    bg_game_free(game);
    return text;
}

/* Gives the ratio, or 0 if there is none. */
static double race_variant(const Settings *settings, Peer *peer, const char *variant)
{
    char name[4096], title[128];
    snprintf(name, sizeof name, "%s:%s", settings->variants, variant);
    snprintf(title, sizeof title, "variants/%s", variant);
    const Row row = {.name = title};
    char *later = later_position(name);
    if (!later) {
        report_no_figure(&row, "it cannot be played", name);
        return 0;
    }
    Work ours = work_from_position(name, NULL, "startpos", BUDGET);
    ours.tasks[ours.count++] = work_from_position(name, NULL, later, BUDGET).tasks[0];
    for (Task *task = ours.tasks; task < ours.tasks + ours.count; task++)
        if (!task->nodes && task->depth > 1)
            task_set_depth(task, task->depth - 1);
    Work theirs = ours;
    fprintf(peer->child.to, "setoption name UCI_Variant value %s\n", variant);
    for (int i = 0; i < ours.count; i++)
        for (int round = 0; round < settings->rounds && time_peer(peer, &theirs.tasks[i]); round++)
            task_time(&ours.tasks[i], IN_BULK);
    const double ratio = work_speed(&ours) / work_speed(&theirs);
    if (isnan(ratio))
        report_no_figure(&row,
                         ours.tasks[0].nodes ? "the peer counts every position differently"
                                             : "it has no moves",
                         peer->name);
    else
        report(&row, ratio, "x", AT_LEAST, 1, "%.1f against %.1f M nodes/s", work_speed(&ours),
               work_speed(&theirs));
    for (int i = 0; i < ours.count; i++) {
        bg_game *game = (bg_game *)bg_position_game(ours.tasks[i].position);
        bg_position_free(ours.tasks[i].position);
        bg_game_free(game);
    }
    free(later);
    return isnan(ratio) ? 0 : ratio;
}

static int compare_ratios(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void row_variants(const Row *row, const Settings *settings)
{
    static double ratios[MOST_VARIANTS];
    Peer peer = {.plies_per_move = 1};
    bg_error error;
    char *names = NULL;
    size_t count = 0;
    if (!settings->variants || !settings->current_fairy_stockfish ||
        start_peer(&peer, settings->current_fairy_stockfish, "chess")) {
        report_no_figure(row, "a file or the peer is missing",
                         "give --variants and --current-fairy-stockfish");
        return;
    }
    if (bg_import_variants(settings->variants, NULL, &names, &error))
        give_up("%s: %s", settings->variants, error.cause);
    fprintf(peer.child.to, "setoption name VariantPath value %s\n", settings->variants);
    for (char *name = strtok(names, "\n"); name && count < MOST_VARIANTS;
         name = strtok(NULL, "\n")) {
        ratios[count] = race_variant(settings, &peer, name);
        count += ratios[count] > 0;
    }
    fputs("quit\n", peer.child.to);
    fflush(peer.child.to);
    qsort(ratios, count, sizeof *ratios, compare_ratios);
    if (count)
        report(row, (ratios[(count - 1) / 2] + ratios[count / 2]) / 2, "x", AT_LEAST, row->target,
               "the median of %zu variants; least %.2f", count, ratios[0]);
}
