/* Undo, text and hashes, along random games. */
#include <string.h>

#include "stroll.h"

static uint64_t hash_of(bg_position *position)
{
    uint64_t hash;
    must(bg_position_hash(position, &hash, &error));
    return hash;
}

static bool are_equal(bg_position *a, bg_position *b)
{
    bool equal;
    must(bg_position_equal(a, b, &equal, &error));
    return equal;
}

static bool are_identical(const bg_position *a, const bg_position *b)
{
    size_t set_words = (size_t)(SET_KINDS + a->game->kind_count) * (size_t)a->words;
    return memcmp(a->slots, b->slots, (size_t)game_slot_count(a->game) * sizeof(Piece)) == 0 &&
           memcmp(a->sets, b->sets, set_words * sizeof *a->sets) == 0 &&
           a->records.count == b->records.count && a->changes.count == b->changes.count &&
           position_now(a)->serial == position_now(b)->serial;
}

static void undo_is_exact(Stroll *stroll)
{
    bg_position *before;
    must(bg_position_copy(stroll->position, &before, &error));
    for (size_t i = 0; i < bg_moves_count(stroll->moves); i++) {
        must(bg_position_make(stroll->position, stroll->moves, i, &error));
        if (!bg_position_undo(stroll->position) || !are_identical(stroll->position, before))
            stroll_fail(stroll, "not taken back", move_name(before, stroll->moves, i));
    }
    must(bg_position_make_null(stroll->position, &error));
    if (!bg_position_undo(stroll->position) || !are_identical(stroll->position, before) ||
        hash_of(stroll->position) != hash_of(before))
        stroll_fail(stroll, "not taken back", "the null move");
    bg_position_free(before);
}

Test(state, undo_restores_the_position_exactly)
{
    stroll_catalogue(24, undo_is_exact);
    stroll_boards(9, undo_is_exact);
    stroll_inventions(60, 12, undo_is_exact);
}

/* A digest of the moves and the outcome, and of those after a few moves chosen by their keys.
 * Repetition and the count of quiet plies are no part of a position. */
static uint64_t future_of(bg_position *position, int depth)
{
    bg_outcome outcome;
    must(bg_position_outcome(position, &outcome, &error));
    bool by_rules = outcome.end != BG_END_NONE && outcome.end != BG_END_REPETITION &&
                    outcome.end != BG_END_MOVE_COUNT;
    uint64_t sum = by_rules ? hash_mix(outcome.end, (uint64_t)outcome.loser) : 0;
    bg_moves *moves = moves_of(position);
    size_t count = bg_moves_count(moves);
    for (size_t i = 0; i < count; i++) {
        uint64_t key = bg_move_key(moves, i);
        sum += key;
        if (depth > 1 && key % count < 3) {
            must(bg_position_make(position, moves, i, &error));
            sum += hash_mix(key, future_of(position, depth - 1));
            bg_position_undo(position);
        }
    }
    bg_moves_free(moves);
    return sum;
}

static void position_reads_back(Stroll *stroll)
{
    char *text;
    must(bg_position_text(stroll->position, &text, &error));
    bg_position *read = position_of(stroll->game, text);
    if (!are_equal(stroll->position, read) || hash_of(stroll->position) != hash_of(read))
        stroll_fail(stroll, "reads back unequal", text);
    if (future_of(stroll->position, 3) != future_of(read, 3))
        stroll_fail(stroll, "reads back with other moves", text);
    bg_position_free(read);
    bg_text_free(text);
}

Test(state, a_position_reads_back_from_its_text)
{
    stroll_catalogue(24, position_reads_back);
    stroll_inventions(100, 12, position_reads_back);
}

static void moves_read_back(Stroll *stroll)
{
    bg_position *made;
    must(bg_position_copy(stroll->position, &made, &error));
    size_t count = bg_moves_count(stroll->moves);
    for (size_t i = 0; i < count; i++) {
        const char *name = move_name(stroll->position, stroll->moves, i);
        for (size_t j = 0; j < i; j++)
            if (strcmp(name, move_name(stroll->position, stroll->moves, j)) == 0)
                stroll_fail(stroll, "two moves share a name", name);
        if (roll(&stroll->random, (int)count) > 2)
            continue;
        must(bg_position_make(made, stroll->moves, i, &error));
        if (bg_position_play(stroll->position, name, NULL) != BG_OK)
            stroll_fail(stroll, "does not read back", name);
        bool same = are_identical(stroll->position, made);
        bg_position_undo(stroll->position);
        bg_position_undo(made);
        if (!same)
            stroll_fail(stroll, "reads back as another move", name);
    }
    bg_position_free(made);
}

Test(state, a_move_reads_back_from_its_name)
{
    stroll_catalogue(12, moves_read_back);
    stroll_inventions(100, 9, moves_read_back);
}

/* Plays moves by their keys, in a copy. NULL if one is not legal when its turn comes. */
static bg_position *after_keys(const bg_position *start, const uint64_t *keys, const int *order,
                               int count)
{
    bg_position *position;
    must(bg_position_copy(start, &position, &error));
    for (int i = 0; position && i < count; i++) {
        bg_moves *moves = moves_of(position);
        ptrdiff_t index = bg_moves_find(moves, keys[order[i]]);
        if (index == BG_NONE || bg_position_make(position, moves, (size_t)index, NULL) != BG_OK) {
            bg_position_free(position);
            position = NULL;
        }
        bg_moves_free(moves);
    }
    return position;
}

static bool draw_keys(Stroll *stroll, uint64_t *keys, int count)
{
    int made = 0;
    for (bool more = true; more && made < count; made += more) {
        bg_moves *moves = moves_of(stroll->position);
        more = bg_moves_count(moves) > 0;
        if (more) {
            size_t index = (size_t)roll(&stroll->random, (int)bg_moves_count(moves));
            keys[made] = bg_move_key(moves, index);
            must(bg_position_make(stroll->position, moves, index, &error));
        }
        bg_moves_free(moves);
    }
    for (int i = 0; i < made; i++)
        bg_position_undo(stroll->position);
    return made == count;
}

static int transpositions;

/* The same moves in two orders. With the same last move and pieces, only a game that looks more
 * than one ply back can tell the two apart. */
static void transpositions_hash_alike(Stroll *stroll)
{
    static const int orders[][4] = {{0, 1, 2, 3}, {2, 1, 0, 3}, {0, 3, 2, 1}};
    const int depth = stroll->game->has_stages ? 1 : 3; /* a ply of stages is as wide as two */
    uint64_t keys[4];
    if (!draw_keys(stroll, keys, 4))
        return;
    bg_position *first = after_keys(stroll->position, keys, orders[0], 4);
    for (int i = 1; i < 3; i++) {
        bg_position *second = after_keys(stroll->position, keys, orders[i], 4);
        if (!second)
            continue;
        bool alike = hash_of(first) == hash_of(second);
        if (alike != are_equal(first, second))
            stroll_fail(stroll, "after a transposition", "hash and equality differ");
        if (alike && future_of(first, depth) != future_of(second, depth))
            stroll_fail(stroll, "after a transposition", "equal hashes have other moves");
        size_t size = (size_t)game_slot_count(stroll->game) * sizeof(Piece);
        if (!alike && i == 1 && memcmp(first->slots, second->slots, size) == 0 &&
            stroll->game->memory <= 1 && future_of(first, 1) == future_of(second, 1) &&
            position_now(first)->fallen == position_now(second)->fallen &&
            position_now(first)->model == position_now(second)->model)
            stroll_fail(stroll, "after a transposition", "the hashes differ");
        transpositions += alike;
        bg_position_free(second);
    }
    bg_position_free(first);
}

Test(state, transpositions_hash_alike_and_equal_hashes_have_equal_moves)
{
    stroll_catalogue(9, transpositions_hash_alike);
    stroll_inventions(60, 9, transpositions_hash_alike);
    cr_assert_gt(transpositions, 500);
}

static bool texts_are_equal(const char *game_name, const char *a_text, const char *b_text)
{
    bg_game *game = load_game(game_name, NULL);
    bg_position *a = position_of(game, a_text), *b = position_of(game, b_text);
    bool equal = are_equal(a, b);
    cr_expect_eq(hash_of(a) == hash_of(b), equal);
    bg_position_free(a);
    bg_position_free(b);
    bg_game_free(game);
    return equal;
}

Test(state, a_position_repeats_unless_a_right_was_lost)
{
    cr_expect(texts_are_equal("chess", "startpos", "startpos moves g1f3 g8f6 f3g1 f6g8"));
    cr_expect_not(texts_are_equal("chess", "startpos moves g1f3 g8f6",
                                  "startpos moves g1f3 g8f6 h1g1 h8g8 g1h1 g8h8"));
}

Test(state, a_double_step_counts_only_if_it_can_be_taken)
{
    cr_expect(
        texts_are_equal("chess", "startpos moves e2e4 e7e5 d2d4", "startpos moves d2d4 e7e5 e2e4"));
    cr_expect_not(texts_are_equal("chess", "startpos moves e2e4 a7a6 e4e5 d7d5",
                                  "startpos moves e2e4 d7d5 e4e5 a7a6"));
}

Test(state, older_history_counts_only_where_a_whole_rule_could_see_it)
{
    cr_expect(texts_are_equal("marseillais", "startpos moves g1f3 e7e6 d7d6",
                              "startpos moves g1f3 d7d6 e7e6"));
    cr_expect(texts_are_equal("marseillais", "startpos moves e2e3",
                              "rnbqkbnr/pppppppp/8/8/8/4P3/PPPP1PPP/RNBQKBNR b KQkq - 0 1"));
    cr_expect_not(texts_are_equal("marseillais", "startpos moves e2e4 a7a6 h7h6 e4e5 h2h3 d7d5",
                                  "startpos moves e2e4 a7a6 d7d5 e4e5 h2h3 h7h6"));
}

static void copy_is_the_same(Stroll *stroll)
{
    bg_position *copy = position_of(stroll->game, "empty");
    must(bg_position_copy_into(stroll->position, copy, &error));
    if (!are_identical(stroll->position, copy) ||
        bg_position_key(copy) != bg_position_key(stroll->position))
        stroll_fail(stroll, "a copy differs", "from its original");
    bg_position_free(copy);
}

Test(state, a_copy_into_another_position_is_the_same_position)
{
    stroll_inventions(30, 9, copy_is_the_same);
}

static uint64_t key_of(const bg_game *game, const char *text)
{
    bg_position *position = position_of(game, text);
    uint64_t key = bg_position_key(position);
    bg_position_free(position);
    return key;
}

Test(state, the_key_joins_transpositions_and_parts_rights)
{
    bg_game *game = load_game("chess", NULL);
    cr_expect_eq(key_of(game, "startpos"), key_of(game, "startpos moves g1f3 g8f6 f3g1 f6g8"));
    cr_expect_eq(key_of(game, "startpos moves e2e3 e7e6 g1f3"),
                 key_of(game, "startpos moves g1f3 e7e6 e2e3"));
    cr_expect_neq(key_of(game, "4k3/8/8/8/8/8/8/4K2R w K"),
                  key_of(game, "4k3/8/8/8/8/8/8/4K2R w -"));
    cr_expect_neq(key_of(game, "4k3/8/8/3pP3/8/8/8/4K3 w - d6"),
                  key_of(game, "4k3/8/8/3pP3/8/8/8/4K3 w - -"));
    bg_game_free(game);
}

/* Without royals and endings, nothing but the rules decides a lone piece's moves. */
static void reach_is_the_moves(Stroll *stroll)
{
    const bg_game *game = stroll->game;
    int kind = roll(&stroll->random, game->kind_count);
    Cell from = roll(&stroll->random, game->cell_count), reached[MAX_GAME_CELLS];
    size_t count, found = 0;
    must(bg_piece_reach(game, kind, from, NULL, 0, NULL, 0, reached, &count, &error));
    bg_position *position = position_of(game, "empty");
    must(bg_position_set_piece(position, from, (bg_piece){0, kind, true, BG_NONE}, &error));
    bg_moves *moves = moves_of(position);
    bool alone = !game->ending_count && !game->forced_pass;
    for (size_t i = 0; i < bg_moves_count(moves); i++)
        alone &= bg_move_from(moves, i) == from;
    for (Cell cell = 0; alone && cell < game->cell_count; cell++) {
        bool moved = false;
        for (size_t i = 0; i < bg_moves_count(moves); i++)
            moved |= bg_move_to(moves, i) == cell;
        bool listed = found < count && reached[found] == cell;
        found += listed;
        if (moved && !listed)
            stroll_fail(stroll, "reach lacks a move of", game->kinds[kind].name);
        if (listed && !moved && !game->check)
            stroll_fail(stroll, "reach has a move too many for", game->kinds[kind].name);
    }
    bg_moves_free(moves);
    bg_position_free(position);
}

Test(state, a_lone_piece_reaches_the_cells_that_it_moves_to)
{
    stroll_inventions(100, 3, reach_is_the_moves);
}
