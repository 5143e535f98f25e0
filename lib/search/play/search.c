/* Alpha-beta below the root, with a transposition table, a null window for all but the first move,
 * and less depth for late quiet moves. Past its depth it follows only the moves that win material,
 * or all moves where the side may not stand still: in check, or where it has to capture. */
#include "search/play/searcher.h"

enum {
    QUIET_GAIN = UNIT / 2, /* a move that gains less is quiet */
    QUIESCENT_PLIES = 6,
    MOST_HISTORY = 1 << 13,
    RANK_KILLER = 2 * MOST_HISTORY,
    RANK_GAIN = 4 * MOST_HISTORY
};

typedef enum { AT_MOST, AT_LEAST, EXACTLY } Bound;

/* What the table holds of a position. A win is counted in plies from the position itself. */
typedef struct {
    uint32_t move;
    int score, depth;
    Bound bound;
} Memo;

enum { MOVE_BITS = 23 };

static uint32_t key_of_move(const Tree *tree, size_t index)
{
    return (uint32_t)(hash_mix(0, bg_move_key(tree_list(tree), index)) >> (64 - MOVE_BITS));
}

/* With more than two sides, the teams depend on the root. */
static uint64_t key_of_position(const Searcher *searcher)
{
    uint64_t key = bg_position_key(searcher->tree.position);
    return searcher->values->side_count == 2 ? key : hash_mix(key, (uint64_t)searcher->root_side);
}

static int shift_win(int score, int plies)
{
    if (abs(score) < SURELY_WON)
        return score;
    return score > 0 ? score + plies : score - plies;
}

static void remember(Searcher *searcher, Memo memo)
{
    int raised = shift_win(memo.score, searcher->tree.ply) + 2 * WON;
    uint64_t value = (uint64_t)raised;
    value = ((value << MOVE_BITS | memo.move) << 7 | (uint64_t)memo.depth) << 2 | memo.bound;
    if (searcher->tree.status == BG_OK)
        table_store(&searcher->table, key_of_position(searcher), value, memo.depth);
}

/* Its depth is -1 if there is none. */
static Memo recall(const Searcher *searcher)
{
    uint64_t value;
    if (!table_find(&searcher->table, key_of_position(searcher), &value))
        return (Memo){.depth = -1};
    return (Memo){
        .move = (uint32_t)(value >> 9) & ((1U << MOVE_BITS) - 1),
        .score = shift_win((int)(value >> (9 + MOVE_BITS)) - 2 * WON, -searcher->tree.ply),
        .depth = (int)(value >> 2 & 0x7F),
        .bound = (Bound)(value & 3),
    };
}

ptrdiff_t recall_move(Searcher *searcher)
{
    Memo memo = recall(searcher);
    size_t count = memo.depth < 0 ? 0 : tree_fill(&searcher->tree, bg_position_moves);
    for (size_t i = 0; i < count; i++)
        if (key_of_move(&searcher->tree, i) == memo.move)
            return (ptrdiff_t)i;
    return BG_NONE;
}

/* ---- The order of moves ---- */

static int rank_option(const Searcher *searcher, const Option *option)
{
    const Tree *tree = &searcher->tree;
    if (option->gain >= QUIET_GAIN) {
        bg_cell from = bg_move_from(tree_list(tree), option->index);
        int risk = piece_value(searcher->values, bg_position_piece(tree->position, from), from);
        return RANK_GAIN + option->gain - MIN(risk / 16, option->gain);
    }
    if (option->key == searcher->killers[tree->ply])
        return RANK_KILLER;
    return searcher->history[option->key % SEARCH_HISTORY] + option->gain;
}

bool push_options(Searcher *searcher, size_t count, uint32_t first)
{
    Tree *tree = &searcher->tree;
    if (!array_reserve(&searcher->options, count))
        tree_run_out_of_memory(tree);
    for (size_t i = 0; i < count; i++) {
        Option option = {.index = (uint32_t)i, .key = key_of_move(tree, i)};
        if (!TREE_TRY(tree, move_gain(searcher->values, tree->position, tree_list(tree), i,
                                      &option.gain, &tree->error)))
            return false;
        if (searcher->values->only_places)
            option.gain = 0;
        option.rank = option.key == first ? INT32_MAX : rank_option(searcher, &option);
        searcher->options.items[searcher->options.count++] = option;
    }
    return true;
}

/* Pops the best of the options from `first` on. Keys settle a tie, whatever the list's order. */
static Option take_best(Searcher *searcher, size_t first)
{
    Option *last = &searcher->options.items[--searcher->options.count], *best = last;
    for (Option *option = &searcher->options.items[first]; option < last; option++)
        if (option->rank > best->rank || (option->rank == best->rank && option->key > best->key))
            best = option;
    Option taken = *best;
    *best = *last;
    return taken;
}

static void note_result(Searcher *searcher, const Option *option, int depth, bool refutes)
{
    if (option->gain >= QUIET_GAIN)
        return;
    int16_t *history = &searcher->history[option->key % SEARCH_HISTORY];
    int aim = refutes ? MOST_HISTORY : -MOST_HISTORY / 4;
    *history = (int16_t)(*history + (aim - *history) * MIN(depth * depth, 64) / 128);
    if (refutes)
        searcher->killers[searcher->tree.ply] = option->key;
}

/* ---- The search ---- */

static int score_end(Searcher *searcher, bg_outcome outcome)
{
    int score = shift_win(score_outcome(searcher, outcome), -searcher->tree.ply);
    return is_root_team(searcher) ? score : -score;
}

static int quiesce(Searcher *searcher, int depth, int alpha, int beta)
{
    Tree *tree = &searcher->tree;
    size_t count = tree_fill(tree, bg_position_moves), first = searcher->options.count;
    if (!count)
        return score_end(searcher, tree_outcome(tree));
    if (depth <= -QUIESCENT_PLIES || tree->ply >= DEEPEST || searcher->values->only_places)
        return evaluate(searcher, count);
    bool forced =
        tree_in_check(tree) || (count <= 8 && tree_fill(tree, bg_position_captures) == count);
    int standing = forced ? -WON : evaluate(searcher, count), best = standing;
    if (best >= beta)
        return best;
    push_options(searcher, tree_fill(tree, forced ? bg_position_moves : bg_position_captures), 0);
    while (searcher->options.count > first && best < beta) {
        Option option = take_best(searcher, first);
        if (!forced && (option.gain < QUIET_GAIN || standing + option.gain + UNIT <= alpha))
            continue;
        int score = search_move(searcher, option.index, depth, MAX(alpha, best), beta);
        best = MAX(best, score);
    }
    searcher->options.count = first;
    return best;
}

/* Searches a move that is not the first, in the hope that it is no better. */
static int search_later_move(Searcher *searcher, const Option *option, int depth, int reduction,
                             int alpha, int beta)
{
    int score = search_move(searcher, option->index, depth - reduction, alpha, alpha + 1);
    if (score > alpha && (reduction || score < beta))
        score = search_move(searcher, option->index, depth, alpha, beta);
    return score;
}

static Memo search_options(Searcher *searcher, size_t first, int depth, bool check, int alpha,
                           int beta)
{
    Memo best = {.score = -WON, .depth = depth, .bound = AT_MOST};
    for (int tried = 0; searcher->options.count > first && best.bound != AT_LEAST; tried++) {
        Option option = take_best(searcher, first);
        bool late = tried >= 3 && depth >= 3 && !check && option.rank < RANK_KILLER;
        int reduction = late ? 1 + (tried >= 12 && depth >= 4) : 0;
        int score = tried ? search_later_move(searcher, &option, depth, reduction, alpha, beta)
                          : search_move(searcher, option.index, depth, alpha, beta);
        if (score > best.score) {
            best.score = score;
            best.move = option.key;
        }
        if (score > alpha) {
            alpha = score;
            best.bound = score >= beta ? AT_LEAST : EXACTLY;
        }
        note_result(searcher, &option, depth, score >= beta);
    }
    searcher->options.count = first;
    return best;
}

/* A position that has stood before counts as drawn, since either side could bring it back again. */
static bool repeats(Searcher *searcher)
{
    uint64_t *now = &searcher->keys[KEYS_RECALLED + searcher->tree.ply];
    *now = bg_position_key(searcher->tree.position);
    for (const uint64_t *earlier = searcher->keys; earlier < now; earlier++)
        if (*earlier == *now)
            return true;
    return false;
}

static int search(Searcher *searcher, int depth, int alpha, int beta)
{
    Tree *tree = &searcher->tree;
    if (depth >= 0) {
        bg_outcome outcome = tree_outcome(tree);
        if (outcome.end != BG_END_NONE)
            return score_end(searcher, outcome);
        if (repeats(searcher))
            return 0;
    }
    if (depth <= 0 || tree->ply >= DEEPEST)
        return quiesce(searcher, depth, alpha, beta);
    Memo memo = recall(searcher);
    if (memo.depth >= depth && beta - alpha == 1 &&
        (memo.bound == EXACTLY || (memo.bound == AT_LEAST) == (memo.score >= beta)))
        return memo.score;
    size_t first = searcher->options.count;
    bool check = tree_in_check(tree);
    push_options(searcher, tree_fill(tree, bg_position_moves), memo.move);
    memo = search_options(searcher, first, depth, check, alpha, beta);
    remember(searcher, memo);
    return memo.score;
}

int search_move(Searcher *searcher, size_t index, int depth, int alpha, int beta)
{
    bool team = is_root_team(searcher);
    if (!tree_make(&searcher->tree, index))
        return 0;
    int score = is_root_team(searcher) == team ? search(searcher, depth - 1, alpha, beta)
                                               : -search(searcher, depth - 1, -beta, -alpha);
    tree_undo(&searcher->tree);
    return score;
}
