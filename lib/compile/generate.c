/* The compiled evaluator, which is built once for each width of set and class of processor. */
#include "compile/last.h"
#include "compile/make.h"
#include "compile/pieces.h"
#include "compile/rest.h"
#include "compile/simple.h"
#include "compile/wild.h"
#include "play/ply.h"

ALWAYS_INLINE bool hook_sees_whole_moves(const bg_position *position)
{
    const bg_game *game = position->game;
    return position->hook && (game->has_alsos || game->has_stages || game->has_compulsion);
}

/* Whether the hook keeps the first pass from finding an ordinary army's pins. */
OUT_OF_LINE bool hook_needs_job(const bg_position *position, const Army *army, Set royal)
{
    if (hook_sees_whole_moves(position) || !set_any(royal))
        return true;
    const Cell cell = set_first(royal);
    const Set near = indexed_pieces(position, army->foe->origins, cell) |
                     indexed_pieces(position, army->foe->near_origins, cell);
    return set_any(hooked_pieces(position) &
                   (royal | (near & ~set_at(position, SET_SIDES + army->side))));
}

/* Gives the pieces that are left for a job. In check, the royal is the likeliest to have a move. */
ALWAYS_INLINE Set pass_army(Pass *pass, Goal goal, Set royal, Set others, Set pinned, Pins *pins)
{
    Set rest = NO_CELLS;
    if (goal == COUNT_ANY && RARELY(set_any(~(pass->open | pass->own))) && set_any(royal)) {
        rest = pass_royal(pass, goal, royal) ? NO_CELLS : royal;
        royal = NO_CELLS;
        if (pass->count)
            return rest;
    }
    rest |= pass_pieces(pass, goal, others, pinned, pins);
    if (set_any(royal) && !(goal == COUNT_ANY && pass->count) && !pass_royal(pass, goal, royal))
        rest |= royal;
    return rest;
}

/* Gives how many legal moves the rules allow, and lists them if that is the goal. Captures may come
 * with other moves. Unless all are counted, the list must be clear. Most positions need no job.
 * `plain` is a constant, which says that is_plain holds. */
ALWAYS_INLINE size_t find_moves_as(bg_position *position, bg_moves *moves, Goal goal, bool plain)
{
    const Record *now = position_now(position);
    const Army *army = tables_of(position)->next_armies[now->turn][now->side];
    Pass pass = pass_begin(position, army, now, goal, plain);
    Set movers = plain ? movers_of(position, now->side) : active_pieces(position, army, now);
    Set rest = NO_CELLS, pinned = NO_CELLS;
    const Set guarded = set_at(position, army->guarded);
    Set royal = guarded & pass.own;
    Job job;
    job.pins.count = 0;
    job.pins.shields = NO_CELLS;
    /* A neutral may give check by moving. */
    const bool has_job =
        RARELY((!plain && (!army->is_ordinary ||
                           (position->hook && hook_needs_job(position, army, royal)))) ||
               (set_any(royal) && (set_has_several(royal) || set_any(movers & ~pass.own) ||
                                   !pass_pins(&pass, royal, movers, &job.pins))));
    if (has_job) {
        begin_job(&job, position, moves, goal);
        movers &= ~find_limits(&job);
        if (RARELY(hook_sees_whole_moves(position)))
            return find_compounds(&job);
        rest = job.pins.steppers & movers;
        royal = NO_CELLS;
    }
    if (!plain && RARELY(position->hook))
        rest |= hooked_pieces(position) & movers_of(position, now->side);
    if (!pass_reserve(&pass, goal, moves, movers))
        return 0;
    if (!plain && RARELY(army->followers.count) && !has_job && !army->drop_count &&
        !set_has_several(movers))
        pass.more &= ~(unsigned)MORE_IF_RIVALS;
    royal &= movers;
    movers &= ~(royal | rest);
    if (RARELY(job.pins.count))
        pinned = movers & pass_heed_pins(&pass, &job.pins, movers, has_job ? job.royals : guarded);
    rest |= pass_army(&pass, goal, royal, movers, pinned, &job.pins);
    const size_t count = lists(goal) ? (size_t)(pass.out - moves->words.items) : pass.count;
    if (goal == COUNT_ANY && count)
        return count;
    if (!RARELY(has_job || set_any(rest | pass.capturing))) {
        if (!RARELY((!plain && army->drop_count) || set_any(pass.compounded)))
            return count;
        const size_t all =
            pass_rest(position, moves, goal, &job.pins, pass.compounded, pass.unattacked, count);
        if (all != NEEDS_JOB)
            return all;
    }
    if (!has_job)
        begin_job(&job, position, moves, goal);
    return finish_job(&job, count, rest, pass.capturing, pass.compounded);
}

ALWAYS_INLINE size_t find_moves(bg_position *position, bg_moves *moves, Goal goal)
{
    return find_moves_as(position, moves, goal, false);
}

ALWAYS_INLINE bool is_plain(const bg_position *position)
{
    return WORDS <= LOOKUP_WORDS && tables_of(position)->is_plain && !position->hook;
}

static void list_firsts(bg_position *position, bg_moves *moves)
{
    moves->words.count = find_moves(position, moves, LIST_ALL);
}

static void list_unjudged(bg_position *position, bg_moves *moves)
{
    Job job;
    begin_job(&job, position, moves, LIST_ALL);
    job.keeps_illegal = true;
    job.royals = NO_CELLS;
    const Set movers = active_pieces(position, job.army, position_now(position));
    moves->words.count = finish_job(&job, 0, movers & ~find_limits(&job), NO_CELLS, NO_CELLS);
}

OUT_OF_LINE size_t count_firsts(bg_position *position, bg_moves *moves, Goal goal)
{
    return goal == COUNT_ANY ? find_moves(position, moves, COUNT_ANY)
                             : find_moves(position, moves, COUNT_ALL);
}

static void list_all(bg_position *position, bg_moves *moves)
{
    if (is_plain(position))
        moves->words.count = find_moves_as(position, moves, LIST_ALL, true);
    else if (tables_of(position)->has_last_stages)
        moves->words.count = find_with_last_stages(position, moves, LIST_ALL);
    else
        list_firsts(position, moves);
    if (hook_is_wild(position))
        heed_wild_hook(position, moves, SIZE_MAX);
}

/* A word captures only on its target, unless a deferred result does. */
static void list_captures(bg_position *position, bg_moves *moves)
{
    if (position->game->has_alsos || position->game->has_capturing_options ||
        tables_of(position)->has_last_stages || hook_is_wild(position))
        list_all(position, moves);
    else
        moves->words.count = find_moves(position, moves, LIST_CAPTURES);
}

static bool has_move(bg_position *position, bg_moves *moves)
{
    if (hook_is_wild(position)) {
        list_firsts(position, moves);
        heed_wild_hook(position, moves, 1);
        return moves->words.count;
    }
    return tables_of(position)->has_last_stages ? find_with_last_stages(position, moves, COUNT_ANY)
                                                : count_firsts(position, moves, COUNT_ANY);
}

static uint64_t failing_endings(const bg_position *position)
{
    const Tables *tables = tables_of(position);
    uint64_t failing =
        tables->no_endings | (position_now(position)->passed ? 0 : tables->endings_after_pass);
    const EndingTest *test = tables->ending_tests.items;
    for (size_t left = tables->ending_tests.count; left; left--, test++)
        failing |= passes_quickly(position, &test->test) ? 0 : test->ending;
    return failing;
}

/* For a position in which counting alone does not tell. */
OUT_OF_LINE size_t count_by_listing(bg_position *position, bg_moves *moves)
{
    position_generate(position, moves);
    return moves->words.count;
}

ALWAYS_INLINE uint64_t count_replies_as(bg_position *position, const bg_moves *moves,
                                        bg_moves *scratch, bool plain)
{
    const bg_game *game = position->game;
    const bool must_list = game->compulsions.count || hook_is_wild(position);
    const bool has_laws = !plain && (game->has_ply_rules || game->ending_count || must_list);
    uint64_t total = 0;
    for (const Word *word = moves->words.items, *end = word ? word + moves->words.count : NULL;
         word < end && make_word(position, WORDS, moves, *word); word++) {
        if (has_laws)
            ply_finish(position);
        if (has_laws && must_list) {
            total += count_by_listing(position, scratch);
        } else if (!position_now(position)->fallen &&
                   (!has_laws || failing_endings(position) == UINT64_MAX ||
                    !position_has_ended(position))) {
            const size_t count = !plain && RARELY(tables_of(position)->has_last_stages)
                                     ? find_with_last_stages(position, scratch, COUNT_ALL)
                                     : find_moves_as(position, scratch, COUNT_ALL, plain);
            total +=
                RARELY(!count && game->forced_pass) ? count_by_listing(position, scratch) : count;
        }
        undo_ply(position, WORDS);
    }
    return total;
}

OUT_OF_LINE uint64_t count_plain_replies(bg_position *position, const bg_moves *moves,
                                         bg_moves *scratch)
{
    return count_replies_as(position, moves, scratch, true);
}

/* The leaves of each move of a list; with no list, those of the position itself. */
static uint64_t count_replies(bg_position *position, const bg_moves *moves, bg_moves *scratch)
{
    return !moves               ? count_by_listing(position, scratch)
           : is_plain(position) ? count_plain_replies(position, moves, scratch)
                                : count_replies_as(position, moves, scratch, false);
}

const Generator GENERATOR = {{list_all, list_captures, has_move, count_replies, find_attackers,
                              run_piece, run_deferred, run_capture, plain_gives_check, is_in_check,
                              is_observed, find_observed},
                             make_form,
                             failing_endings};
