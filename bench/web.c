/* The JavaScript module under Node. lib/web/tools/timed.ts answers each line of work with a count.
 */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "compare.h"

/* Gives the count, and the seconds that it took. */
static uint64_t ask(Child node, const char *work, int number, const char *text, double *seconds)
{
    char answer[64];
    const double started = seconds_of(node.id);
    fprintf(node.to, "%s %d %s\n", work, number, text);
    fflush(node.to);
    if (!fgets(answer, sizeof answer, node.from))
        give_up("Node gave no answer to '%s'", work);
    *seconds = seconds_of(node.id) - started;
    return strtoull(answer, NULL, 10);
}

static Child start_node(void)
{
    return child_start((const char *const[]){SOURCE_DIR "/bench/web.sh", NULL});
}

/* In both rows a first round is not counted, as Node compiles while it runs. */
void row_web_perft(const Row *row, const Settings *settings)
{
    const Child node = start_node();
    Work native = work_from_suite(row->subject, NULL, 30000000), wasm = native;
    for (int round = 0; round <= settings->rounds; round++) {
        for (int i = 0; i < wasm.count; i++) {
            Task *task = &wasm.tasks[i];
            double seconds = 0;
            if (ask(node, "perft", task->depth, task->text, &seconds) != task->nodes)
                give_up("Node's count is not %" PRIu64 " at %s", task->nodes, task->text);
            if (round) {
                task_record(task, seconds);
                task_time(&native.tasks[i], IN_BULK);
            }
        }
    }
    report(row, work_speed(&wasm) / work_speed(&native), "x", AT_LEAST, row->target,
           "%.1f against %.1f M nodes/s natively", work_speed(&wasm), work_speed(&native));
}

void row_web_play(const Row *row, const Settings *settings)
{
    const Child node = start_node();
    double ours = 0, theirs = 0, seconds = 0;
    for (int round = 0; round <= settings->rounds; round++) {
        double plies = (double)ask(node, row->subject, row->target > 0 ? 400 : 40, "", &seconds);
        ours = round ? fmax(ours, plies / seconds) : 0;
        plies = (double)ask(node, "ffish", 20, "", &seconds);
        theirs = round ? fmax(theirs, plies / seconds) : 0;
    }
    report(row, ours / theirs, "x", row->target > 0 ? AT_LEAST : NO_TARGET, row->target,
           "%.0f against %.1f k plies/s by ffish", ours / 1e3, theirs / 1e3);
}
