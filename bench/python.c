/* The rows of random games from Python, which random_games.py plays in a process of its own. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "compare.h"

static Child start_playing(const char *way)
{
    char path[4096];
    const char *given = getenv("PYTHONPATH");
    snprintf(path, sizeof path, "%s%s%s", PYTHON_PACKAGE, given ? ":" : "", given ? given : "");
    setenv("PYTHONPATH", path, 1);
    static const char script[] = SOURCE_DIR "/bench/random_games.py";
    return child_start((const char *[]){PYTHON, script, way, timing_by_cpu ? "cpu" : "wall", NULL});
}

/* Raises `best` to a round's plies a second. False, and reported, if a module is missing. */
static bool play_round(const Row *row, Child child, double *best)
{
    char line[256], *end;
    fputs("\n", child.to);
    fflush(child.to);
    if (!fgets(line, sizeof line, child.from))
        give_up("%s gave no figure", PYTHON);
    *best = fmax(*best, strtod(line, &end));
    line[strcspn(line, "\n")] = '\0';
    if (end == line)
        report_no_figure(row, "no Python module", line);
    return end != line;
}

void row_python_chess(const Row *row, const Settings *settings)
{
    const Child ours = start_playing(row->subject), theirs = start_playing("python-chess");
    double our_rate = 0, their_rate = 0;
    for (int round = 0; round < settings->rounds; round++)
        if (!play_round(row, ours, &our_rate) || !play_round(row, theirs, &their_rate))
            return;
    report(row, our_rate / their_rate, "x", AT_LEAST, row->target,
           "%.0f against %.1f thousand plies/s by python-chess", our_rate / 1e3, their_rate / 1e3);
}

void row_python_batch(const Row *row, const Settings *settings)
{
    const Child batch = start_playing(row->subject);
    double rate = 0, rate_in_c = 0;
    for (int round = 0; round < settings->rounds; round++) {
        if (!play_round(row, batch, &rate))
            return;
        rate_in_c = fmax(rate_in_c, chess_plies_per_second());
    }
    report(row, rate / rate_in_c, "x", row->target > 0 ? AT_LEAST : NO_TARGET, row->target,
           "%.2f against %.2f M plies/s in C", rate / 1e6, rate_in_c / 1e6);
}
