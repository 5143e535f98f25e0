/* What must hold in every position of every game. */
#include <stdio.h>

#include "base/memory.h"
#include "fuzz.h"
#include "play/position.h"

/* Names the position, which the input alone does not show. */
static void require_in(bg_position *position, bool holds, const char *promise, int line)
{
    if (holds)
        return;
    char *text = NULL;
    bg_position_text(position, &text, NULL);
    fprintf(stderr, "position: %s\nlast error: %s\n", text ? text : "unknown", error.cause);
    fuzz_fail(promise, __FILE__, line);
}

#define HERE(promise)                                                                              \
    require_in(position, HOLDS(promise) && position_is_sound(position), #promise, __LINE__)

size_t fuzz_pick(uint64_t *state, size_t bound)
{
    *state = hash_mix(*state, 1);
    return (size_t)(*state % bound);
}

/* The same for equal lists, in any order. */
static uint64_t digest(const bg_moves *moves)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < bg_moves_count(moves); i++)
        sum += hash_mix(0, bg_move_key(moves, i));
    return sum;
}

typedef struct {
    uint64_t moves, captures, count, hash;
    bool check;
    bg_outcome outcome;
} Answers;

/* Leaves the legal moves in `moves`. */
static Answers ask(bg_position *position, bg_evaluator evaluator, bg_moves *moves)
{
    Answers answers = {0};
    bg_position_set_evaluator(position, evaluator);
    HERE(bg_position_in_check(position, &answers.check, &error) == BG_OK);
    HERE(bg_position_hash(position, &answers.hash, &error) == BG_OK);
    HERE(bg_position_outcome(position, &answers.outcome, &error) == BG_OK);
    HERE(bg_position_perft(position, 1, NULL, &answers.count, &error) == BG_OK);
    HERE(bg_position_captures(position, moves, &error) == BG_OK);
    answers.captures = digest(moves);
    HERE(bg_position_moves(position, moves, &error) == BG_OK);
    answers.moves = digest(moves);
    HERE(answers.count == bg_moves_count(moves));
    return answers;
}

static void compare_evaluators(bg_position *position, bg_moves *moves)
{
    const Answers reference = ask(position, BG_EVALUATOR_REFERENCE, moves);
    const Answers compiled = ask(position, BG_EVALUATOR_COMPILED, moves);
    HERE(compiled.moves == reference.moves);
    HERE(compiled.captures == reference.captures);
    HERE(compiled.check == reference.check);
    HERE(compiled.hash == reference.hash);
    HERE(compiled.outcome.end == reference.outcome.end);
}

static bool are_equal(bg_position *a, bg_position *b)
{
    bool equal = false;
    return bg_position_equal(a, b, &equal, &error) == BG_OK && equal;
}

static void read_back(bg_position *position)
{
    char *text = NULL;
    bg_position *reread = NULL;
    HERE(bg_position_text(position, &text, &error) == BG_OK);
    HERE(bg_position_new(bg_position_game(position), text, &reread, &error) == BG_OK);
    HERE(are_equal(position, reread));
    bg_position_free(reread);
    bg_text_free(text);
}

static void make(bg_position *position, bg_moves *moves, size_t index)
{
    const char *name = NULL;
    char *san = NULL;
    bg_stage stages[BG_MAX_STAGES];
    size_t count = 0;
    bg_position *by_name = NULL;
    HERE(bg_move_text(position, moves, index, &name, &error) == BG_OK);
    HERE(bg_move_write(position, moves, index, BG_NOTATION_SAN, &san, &error) == BG_OK);
    HERE(bg_move_stages(position, moves, index, stages, &count, &error) == BG_OK && count);
    HERE(bg_position_copy(position, &by_name, &error) == BG_OK);
    HERE(bg_position_make(position, moves, index, &error) == BG_OK);
    HERE(bg_position_undo(position) && are_equal(position, by_name));
    HERE(bg_position_play(by_name, name, &error) == BG_OK);
    HERE(bg_position_make(position, moves, index, &error) == BG_OK);
    HERE(are_equal(position, by_name));
    HERE(bg_position_undo(by_name) && bg_position_play(by_name, san, &error) == BG_OK);
    HERE(are_equal(position, by_name));
    bg_text_free(san);
    bg_position_free(by_name);
}

/* By key, so that an input replays alike whatever the order of the list. */
static size_t pick_move(const bg_moves *moves, uint64_t *state)
{
    const uint64_t salt = fuzz_pick(state, SIZE_MAX);
    size_t best = 0;
    for (size_t i = 1; i < bg_moves_count(moves); i++)
        if (hash_mix(salt, bg_move_key(moves, i)) < hash_mix(salt, bg_move_key(moves, best)))
            best = i;
    return best;
}

/* `from` is a cell whose moves to mark, or BG_NONE. */
static void draw(bg_position *position, bg_cell from)
{
    const bg_board *board = bg_game_board(bg_position_game(position));
    const bg_draw_options options = {.from = bg_board_cell_name(board, from), .forward = true};
    char *text = NULL;
    HERE(bg_position_draw(position, &options, &text, &error) == BG_OK);
    bg_text_free(text);
    text = NULL;
    HERE(bg_position_show(position, false, &text, &error) == BG_OK);
    bg_text_free(text);
}

void play_on(bg_position *position, int plies, uint64_t *state)
{
    bg_moves *moves = NULL;
    REQUIRE(bg_moves_new(&moves, NULL) == BG_OK);
    for (int ply = 0; ply < plies && !met_limit(); ply++) {
        compare_evaluators(position, moves);
        read_back(position);
        if (ply == 0 && !met_limit())
            draw(position, bg_move_from(moves, 0));
        if (met_limit() || !bg_moves_count(moves))
            break;
        make(position, moves, pick_move(moves, state));
    }
    bg_moves_free(moves);
}
