/* Perft against a UCI engine, net of its start-up. Unequal counts are never compared: a position
 * that the peer counts differently is left out on both sides, and the row says so. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "compare.h"

/* Reads up to the next line that opens with `prefix`. Gives the rest, or NULL if the peer ended. */
static const char *read_until(Peer *peer, const char *prefix)
{
    fflush(peer->child.to);
    while (getline(&peer->line, &peer->room, peer->child.from) > 0) {
        peer->line[strcspn(peer->line, "\r\n")] = '\0';
        if (strncmp(peer->line, prefix, strlen(prefix)) == 0)
            return peer->line + strlen(prefix);
    }
    return NULL;
}

static bool offers_variant(const char *line, const char *game)
{
    for (const char *at = strstr(line, " var "); at; at = strstr(at + 1, " var "))
        if (strncmp(at + 5, game, strlen(game)) == 0 && strchr(" ", at[5 + strlen(game)]))
            return true;
    return false;
}

/* How the peer knows a game. A definition in bench/games has no suite, and is counted from its
 * start.
 */
typedef struct {
    const char *game, *variant;
    int plies_per_move;
} Variant;

static Variant variant_for(const char *game)
{
    static const Variant variants[] = {
        {"janggi", "janggicasual", 1}, /* its own has the rule of facing kings */
        {"chess960", "fischerandom", 1}, {"amazons.bg", "amazons", 2},
        {"duck.bg", "duck", 2},          {"idle-carrier.bg", "chess", 1},
        {"seirawan.bg", "seirawan", 1},  {"three-check.bg", "3check", 1},
        {"three-check", "3check", 1},
    };
    const char *name = strrchr(game, '/') ? strrchr(game, '/') + 1 : game;
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++)
        if (strcmp(variants[i].game, name) == 0)
            return variants[i];
    return (Variant){game, game, 1};
}

const char *start_peer(Peer *peer, const char *path, const char *game)
{
    peer->child = child_start((const char *const[]){path, NULL});
    fputs("uci\n", peer->child.to);
    const char *line = read_until(peer, "id name ");
    if (!line)
        return "the peer is missing";
    snprintf(peer->name, sizeof peer->name, "%s", line);
    bool offered = false;
    while ((line = read_until(peer, "")) && strcmp(line, "uciok") != 0)
        offered |= strstr(line, "UCI_Variant") && offers_variant(line, game);
    if (offered)
        fprintf(peer->child.to, "setoption name UCI_Variant value %s\n", game);
    return offered || strcmp(game, "chess") == 0 ? NULL : "the peer lacks this game";
}

bool time_peer(Peer *peer, Task *task)
{
    const char *text = task->text;
    char *fen = NULL;
    if (strchr(text, '@') && !strstr(text, "moves") &&
        bg_position_text(task->position, &fen, NULL) == BG_OK)
        text = fen; /* the peer reads no piece list */
    fprintf(peer->child.to, "position %s%s\nisready\n", strstr(text, "startpos") ? "" : "fen ",
            text);
    bg_text_free(fen);
    read_until(peer, "readyok");
    fprintf(peer->child.to, "go perft %d\n", task->depth / peer->plies_per_move);
    double started = seconds_of(peer->child.id);
    const char *nodes = read_until(peer, "Nodes searched: ");
    double seconds = seconds_of(peer->child.id) - started;
    if (!nodes)
        give_up("%s ended without a count at %s", peer->name, task->text);
    if (strtoull(nodes, NULL, 10) != task->nodes)
        return false;
    task_record(task, seconds);
    return true;
}

/* The figure is the ratio over all positions, or with `by_worst` the least of their own ratios. */
static void race_peer(const Row *row, const Settings *settings, const char *path, uint64_t budget,
                      bool by_worst)
{
    Variant variant = variant_for(row->subject);
    Peer peer = {.plies_per_move = variant.plies_per_move};
    const char *trouble = start_peer(&peer, path, variant.variant);
    if (trouble) {
        report_no_figure(row, trouble, path);
        return;
    }
    Work ours = strchr(row->subject, '/')
                    ? work_from_position(row->subject, NULL, "startpos", 10 * budget)
                    : work_from_suite(row->subject, NULL, budget);
    if (ours.tasks[0].depth % variant.plies_per_move)
        task_set_depth(&ours.tasks[0], ours.tasks[0].depth - 1);
    Work theirs = ours;
    int agreed = 0;
    double least = INFINITY;
    for (int i = 0; i < ours.count; i++) {
        for (int round = 0; round < settings->rounds && time_peer(&peer, &theirs.tasks[i]); round++)
            task_time(&ours.tasks[i], IN_BULK);
        agreed += ours.tasks[i].seconds > 0;
        if (ours.tasks[i].seconds > 0)
            least = fmin(least, theirs.tasks[i].seconds / ours.tasks[i].seconds);
    }
    fputs("quit\n", peer.child.to);
    fflush(peer.child.to);
    char note[96] = "";
    if (agreed < ours.count)
        snprintf(note, sizeof note, "; %d of %d positions left out, as its counts differ",
                 ours.count - agreed, ours.count);
    if (agreed == 0)
        report_no_figure(row, "the peer counts every position differently", peer.name);
    else
        report(row, by_worst ? least : work_speed(&ours) / work_speed(&theirs), "x", AT_LEAST,
               row->target, "%.1f against %.1f M nodes/s by %s; least %.1f%s", work_speed(&ours),
               work_speed(&theirs), peer.name, least, note);
}

void row_stockfish(const Row *row, const Settings *settings)
{
    race_peer(row, settings, settings->stockfish, 150000000, false);
}

void row_fairy_stockfish(const Row *row, const Settings *settings)
{
    race_peer(row, settings, settings->fairy_stockfish, 6000000, true);
}

void row_current_fairy_stockfish(const Row *row, const Settings *settings)
{
    if (settings->current_fairy_stockfish)
        race_peer(row, settings, settings->current_fairy_stockfish, 3000000, false);
    else
        report_no_figure(row, "the peer is missing", "give --current-fairy-stockfish");
}
