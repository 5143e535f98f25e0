/* What a search asks, and what a hook changes, is the same in both evaluators. */
#include <stdio.h>
#include <string.h>

#include "stroll.h"

static bg_position *reference_copy(const bg_position *position)
{
    bg_position *copy;
    must(bg_position_copy(position, &copy, &error));
    bg_position_set_evaluator(copy, BG_EVALUATOR_REFERENCE);
    return copy;
}

static uint64_t digest_of_moves(bg_position *position)
{
    bg_moves *moves = moves_of(position);
    uint64_t sum = 0;
    for (size_t i = 0; i < bg_moves_count(moves); i++)
        sum += hash_mix(bg_move_key(moves, i), (uint64_t)bg_move_from(moves, i));
    bg_moves_free(moves);
    return sum;
}

static void require_same_attackers(Stroll *stroll, bg_position *fast, bg_position *slow)
{
    Cell cell = roll(&stroll->random, stroll->game->cell_count), cells[2][MAX_GAME_CELLS];
    int side = roll(&stroll->random, stroll->game->side_count);
    size_t counts[2];
    must(bg_position_attackers(fast, cell, side, cells[0], &counts[0], &error));
    must(bg_position_attackers(slow, cell, side, cells[1], &counts[1], &error));
    if (counts[0] != counts[1] || memcmp(cells[0], cells[1], counts[0] * sizeof(Cell)) != 0)
        stroll_fail(stroll, "the attackers differ on",
                    bg_board_cell_name(stroll->game->board, cell));
}

static void require_same_answers(Stroll *stroll, bg_position *fast)
{
    bg_position *slow = reference_copy(fast);
    if (digest_of_moves(fast) != digest_of_moves(slow))
        stroll_fail(stroll, "the evaluators differ", "on the moves");
    bg_outcome outcomes[2];
    must(bg_position_outcome(fast, &outcomes[0], &error));
    must(bg_position_outcome(slow, &outcomes[1], &error));
    if (outcomes[0].end != outcomes[1].end || outcomes[0].winner != outcomes[1].winner)
        stroll_fail(stroll, "the evaluators differ", "on the outcome");
    for (int i = 0; i < 3; i++)
        require_same_attackers(stroll, fast, slow);
    bg_position_free(slow);
}

static void answers_agree(Stroll *stroll)
{
    require_same_answers(stroll, stroll->position);
}

Test(queries, outcomes_and_attackers_agree_in_invented_games)
{
    stroll_inventions(70, 6, answers_agree);
}

Test(queries, evaluators_agree_in_definitions_written_from_the_manual)
{
    static const char *const names[] = {"amazons", "duck",     "idle-carrier",
                                        "madrasi", "seirawan", "three-check"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char path[1024];
        snprintf(path, sizeof path, SOURCE_DIR "/bench/games/%s.bg", names[i]);
        bg_game *game = load_game(path, NULL);
        stroll_through(game, names[i], 4 * effort(), 45, answers_agree);
        bg_game_free(game);
    }
}

/* The last board has rides too long to store, which are walked. */
Test(queries, evaluators_agree_on_the_widest_sets)
{
    static const char *const cases[][2] = {{"chess", "klein 33x32"},
                                           {"xiangqi", "square 40x27"},
                                           {"ataxx", "square 17x17"},
                                           {"generic", "torus 23x24"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bg_game *game = load_game(cases[i][0], cases[i][1]);
        stroll_through(game, cases[i][0], 3 * effort(), 3, answers_agree);
        bg_game_free(game);
    }
}

Test(queries, evaluators_agree_with_over_64_kinds)
{
    static const char *const moves[] = {"R", "mRcpR", "N", "gQ", "fmWfcF"};
    char text[8192] = "game many\nboard square 6x6\ncaptures to hand\npiece king\nroyal\nbetza K\n";
    for (size_t i = 0; i < 70; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "piece p%zu\nbetza %s\ndrop\n", i,
                 moves[i % COUNT_OF(moves)]);
    bg_game *game = parse_game(text);
    cr_assert_gt(bg_game_table_size(game), 0);
    stroll_through(game, "many", 6 * effort(), 18, answers_agree);
    bg_game_free(game);
}

Test(queries, with_no_royal_kind_the_first_kind_stands_in)
{
    bg_game *game = parse_game("game t\nboard square 3x3\npiece king K\n"
                               "rule step betza W when to not attacked\npiece hunter H\n"
                               "rule take each W when (0,1) enemy king do move to (0,1)\n");
    bg_position *position = position_of(game, "white:king@a1,black:hunter@b2 w");
    for (int evaluator = 0; evaluator < 2; evaluator++) {
        uint64_t count;
        bg_position_set_evaluator(position, (bg_evaluator)evaluator);
        must(bg_position_perft(position, 1, NULL, &count, &error));
        cr_expect_eq(count, 0);
    }
    bg_position_free(position);
    bg_game_free(game);
}

static void checks_are_foreseen(Stroll *stroll)
{
    int mover = bg_position_side(stroll->position);
    for (size_t i = 0; i < bg_moves_count(stroll->moves); i++) {
        bool foreseen, check;
        must(bg_move_gives_check(stroll->position, stroll->moves, i, &foreseen, &error));
        must(bg_position_make(stroll->position, stroll->moves, i, &error));
        must(bg_position_in_check(stroll->position, &check, &error));
        require(bg_position_side(stroll->position) != mover, "the sides must take turns");
        bg_position_undo(stroll->position);
        if (foreseen != check)
            stroll_fail(stroll, "misjudged as a check",
                        move_name(stroll->position, stroll->moves, i));
    }
}

static void checks_agree(Stroll *stroll)
{
    bg_position *slow = reference_copy(stroll->position);
    size_t count = bg_moves_count(stroll->moves);
    for (size_t i = 0; i < count; i += 1 + count / 24) {
        bool checks[2];
        must(bg_move_gives_check(stroll->position, stroll->moves, i, &checks[0], &error));
        must(bg_move_gives_check(slow, stroll->moves, i, &checks[1], &error));
        if (checks[0] != checks[1])
            stroll_fail(stroll, "the evaluators differ on whether this gives check",
                        move_name(stroll->position, stroll->moves, i));
    }
    bg_position_free(slow);
}

Test(queries, evaluators_agree_on_which_moves_give_check)
{
    stroll_inventions(70, 6, checks_agree);
}

Test(queries, a_move_gives_check_if_the_other_side_is_then_in_check)
{
    bg_game *game = load_game("xiangqi", NULL);
    stroll_through(game, "xiangqi", 8, 30, checks_are_foreseen);
    bg_game_free(game);
}

/* ---- Hooks ---- */

/* Vetoes some candidates, and now and then offers a move to a cell that it picks by a hash. That
 * reads the rule's name and a cell of the position too. */
static bool meddle(const bg_position *position, const bg_candidate *candidate, bg_offers *offers,
                   void *data)
{
    const uint64_t rarity = *(const uint64_t *)data;
    const uint64_t cells = (uint64_t)bg_position_game(position)->cell_count;
    uint64_t hash = hash_mix((uint64_t)candidate->from << 32, (uint64_t)candidate->to);
    hash = hash_mix(hash, (uint64_t)bg_position_piece(position, (Cell)(hash % cells)).kind);
    for (const char *letter = candidate->rule; letter && *letter; letter++)
        hash = hash_mix(hash + (uint64_t)candidate->side, (uint64_t)*letter);
    Cell to = (Cell)(hash / rarity % cells);
    if (hash % rarity == 0 && candidate->from != BG_NONE && to != candidate->from)
        bg_offer(offers, &(bg_result){BG_RESULT_MOVE, candidate->from, .to = to}, 1);
    return hash % rarity > 1;
}

static void hooked_answers_agree(Stroll *stroll)
{
    bg_position *hooked;
    must(bg_position_copy(stroll->position, &hooked, &error));
    int kind = roll(&stroll->random, stroll->game->kind_count);
    bg_hook_scope scope = {&kind, (size_t)roll(&stroll->random, 2),
                           .checks_by_rules = roll(&stroll->random, 2)};
    uint64_t rarity = roll(&stroll->random, 2) ? 7 : 31;
    must(bg_position_set_hook_for(hooked, meddle, &rarity, &scope, &error));
    require_same_answers(stroll, hooked);
    bg_position_free(hooked);
}

Test(queries, evaluators_agree_under_a_hook)
{
    bg_game *staged = load_game("amazons", "square 4x5");
    stroll_through(staged, "amazons", 4 * effort(), 6, hooked_answers_agree);
    bg_game_free(staged);
    static const char *const names[] = {"chess",   "crazyhouse",  "atomic",
                                        "ataxx",   "antichess",   "xiangqi",
                                        "neutral", "marseillais", "klein"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        bg_game *game = load_game(names[i], NULL);
        stroll_through(game, names[i], 4 * effort(), 24, hooked_answers_agree);
        bg_game_free(game);
    }
    stroll_inventions(40, 6, hooked_answers_agree);
}

static bool veto(const bg_position *position, const bg_candidate *candidate, bg_offers *offers,
                 void *calls)
{
    (void)position, (void)candidate, (void)offers;
    ++*(int *)calls;
    return false;
}

Test(queries, a_hook_sees_only_the_kinds_or_rules_that_it_names)
{
    bg_game *game = load_game("chess", NULL);
    bg_position *position = position_of(game, NULL);
    int knight, calls = 0;
    uint64_t count;
    must(bg_game_find_kind(game, "knight", &knight, &error));
    must(bg_position_set_hook_for(position, veto, &calls,
                                  &(bg_hook_scope){&knight, 1, .checks_by_rules = true}, &error));
    must(bg_position_perft(position, 1, NULL, &count, &error));
    cr_expect_eq(count, 16);
    cr_expect_eq(calls, 4 + 2, "four moves and two blank candidates");

    bg_hook_scope scope = {
        .rules = (const char *[]){"double-step"}, .rule_count = 1, .checks_by_rules = true};
    must(bg_position_set_hook_for(position, veto, &calls, &scope, &error));
    calls = 0;
    must(bg_position_perft(position, 1, NULL, &count, &error));
    cr_expect_eq(count, 12);
    cr_expect_eq(calls, 8);

    bg_error error;
    scope.kinds = &knight;
    scope.kind_count = 1;
    cr_expect_eq(bg_position_set_hook_for(position, veto, &calls, &scope, &error), BG_ERROR_INPUT);
    cr_expect_str_eq(error.cause, "no kind that the hook is for has a rule 'double-step'");
    bg_position_free(position);
    bg_game_free(game);
}

/* A knight that may blast its neighbours could capture the royal after any leap. */
Test(queries, a_hook_that_checks_by_rules_sees_only_captures_of_the_royal)
{
    bg_game *game = parse_game("game t extends chess\npieces knight\n"
                               "also blast checking each W when to+(0,1) enemy\n"
                               "  do capture to+(0,1)\n");
    for (int reference = 0; reference < 2; reference++) {
        bg_position *position = position_of(game, "4k3/8/8/8/8/4n3/8/4K3 w - - 0 1");
        bg_position_set_evaluator(position,
                                  reference ? BG_EVALUATOR_REFERENCE : BG_EVALUATOR_COMPILED);
        int calls = 0;
        must(bg_position_set_hook_for(position, veto, &calls,
                                      &(bg_hook_scope){.checks_by_rules = true}, &error));
        bool in_check;
        must(bg_position_in_check(position, &in_check, &error));
        cr_expect_not(in_check);
        cr_expect_eq(calls, 2, "the leaps to d1 and f1");
        bg_position_free(position);
    }
    bg_game_free(game);
}

/* ---- Long work ---- */

static bool cancel(size_t done, size_t total, void *data)
{
    (void)total;
    *(size_t *)data = done;
    return false;
}

Test(queries, a_deep_count_is_cancelled_before_its_first_task_ends)
{
    bg_game *game = load_game("chess", NULL);
    bg_position *position = position_of(game, NULL);
    size_t done = 1;
    uint64_t count;
    bg_perft_options options = {.progress = cancel, .data = &done};
    cr_expect_eq(bg_position_perft(position, 12, &options, &count, NULL), BG_ERROR_CANCELLED);
    cr_expect_eq(done, 0);
    bg_position_free(position);
    bg_game_free(game);
}

Test(queries, a_rule_whose_rides_multiply_is_refused_by_name)
{
    char text[1024] = "game t\nboard torus 16x16\npiece p\nrule wander ride (0,1) to e0";
    for (int i = 1; i < 12; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text), " ride (1,%d) from e%d to e%d",
                 i % 2, i - 1, i);
    snprintf(text + strlen(text), sizeof text - strlen(text), " when e11 enemy do move to e11\n");
    bg_game *game = parse_game(text);
    bg_position *position = position_of(game, "white:p@a1 w");
    bg_error error;
    uint64_t count;
    cr_expect_eq(bg_position_perft(position, 1, NULL, &count, &error), BG_ERROR_LIMIT);
    cr_expect_eq(error.line, 4);
    cr_expect_not_null(strstr(error.cause, "the rides of 'wander' take over 4194304 steps"), "%s",
                       error.cause);
    bg_position_free(position);
    bg_game_free(game);
}

static bg_end end_after(bg_position *position, const char *move)
{
    bg_outcome outcome;
    must(bg_position_play(position, move, &error));
    must(bg_position_outcome(position, &outcome, &error));
    return outcome.end;
}

/* The index of plies must forget those that are taken back, and outgrow its first size. */
Test(queries, repetitions_are_counted_through_undo_and_in_long_games)
{
    static const char *const round[] = {"g1f3", "g8f6", "f3g1", "f6g8"};
    bg_game *game = parse_game("game t extends chess\nwithout quiet\ndraw after 200 repetitions");
    bg_position *position = position_of(game, NULL);
    for (int ply = 0; ply < 4 * 199; ply++)
        cr_assert_eq(end_after(position, round[ply % 4]),
                     ply + 1 < 4 * 199 ? BG_END_NONE : BG_END_REPETITION);
    for (int ply = 0; ply < 8; ply++)
        bg_position_undo(position);
    for (int ply = 0; ply < 8; ply++)
        cr_expect_eq(end_after(position, (const char *[]){"b1c3", "b8c6", "c3b1", "c6b8"}[ply % 4]),
                     ply < 7 ? BG_END_NONE : BG_END_REPETITION);
    bg_position_free(position);
    bg_game_free(game);
}

/* Most of this game's entries are compiled when a position first needs them. */
Test(queries, moves_come_in_the_same_order_before_and_after_their_rules_are_compiled)
{
    bg_game *game = load_game("chu", NULL);
    uint64_t digests[2] = {0};
    size_t sizes[3] = {bg_game_table_size(game)};
    for (int round = 0; round < 2; round++) {
        bg_position *position = position_of(game, NULL);
        uint64_t random = 1;
        for (int ply = 0; ply < 120; ply++) {
            bg_moves *moves = moves_of(position);
            for (size_t i = 0; i < bg_moves_count(moves); i++)
                digests[round] = hash_mix(digests[round], bg_move_key(moves, i));
            const int count = (int)bg_moves_count(moves);
            must(bg_position_make(position, moves, (size_t)roll(&random, count), &error));
            bg_moves_free(moves);
        }
        bg_position_free(position);
        sizes[round + 1] = bg_game_table_size(game);
    }
    cr_expect_gt(sizes[1], sizes[0]);
    cr_expect_eq(digests[0], digests[1]);
    bg_game_free(game);
}
