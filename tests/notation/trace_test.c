/* An explanation retraces the rules by itself, so it is held against the evaluators. */
#include <stdio.h>
#include <string.h>

#include "play/reference.h"
#include "play/stroll.h"
#include "text/position/position.h"

static bool has_failed_test(const bg_explanation *explanation)
{
    const bg_clause *clause = NULL;
    for (size_t i = 0; (clause = bg_explanation_clause(explanation, i)); i++)
        if (clause->type == BG_CLAUSE_TEST && !clause->held)
            return true;
    return false;
}

/* "c4-b3" is the long name of a plain move. If that is not legal, it reads as the one that is
 * called c4b3, if any. */
static bool reads_as_another(Stroll *stroll, const Move *move)
{
    if (move->count != 1 || move->effects->type != BG_RESULT_MOVE)
        return false;
    const bg_board *board = stroll->game->board;
    char name[128];
    snprintf(name, sizeof name, "%s%s", bg_board_cell_name(board, move->effects->cell),
             bg_board_cell_name(board, move->effects->to));
    for (size_t i = 0; i < bg_moves_count(stroll->moves); i++)
        if (strcmp(move_name(stroll->position, stroll->moves, i), name) == 0)
            return true;
    return false;
}

/* Without a hook, an explanation falls back on one only if the trace has gone wrong. */
static void check_move(Stroll *stroll, const char *name, const Move *by_rules)
{
    bg_explanation *explanation = NULL;
    must(bg_explain_move(stroll->position, name, &explanation, &error));
    const char *summary = explanation->summary;
    if (strstr(summary, "hook") || summary[strlen(summary) - 1] == ' ')
        stroll_fail(stroll, "a move has no reason", summary);
    if (by_rules) {
        uint64_t key = effects_key(by_rules->effects, by_rules->count);
        bool traced = bg_explanation_clause(explanation, 0) && !has_failed_test(explanation);
        bool legal =
            bg_moves_find(stroll->moves, key) != BG_NONE || reads_as_another(stroll, by_rules);
        if (explanation->legal != legal || !(traced || strstr(summary, "game is over")))
            stroll_fail(stroll, "a move that the rules give is not traced", summary);
    }
    bg_explanation_free(explanation);
}

/* Tries a move of the rules, legal or not, and its piece to a cell at random. */
static void moves_have_reasons(Stroll *stroll)
{
    bg_position *position = stroll->position;
    bg_moves *all = moves_borrow(position);
    reference_all(position, all);
    if (all->compounds.count) {
        int pick = roll(&stroll->random, (int)all->compounds.count);
        Move move = compound_move(all, &all->compounds.items[pick]);
        Buffer name = {0};
        move_write_long(position, &move, &name);
        check_move(stroll, buffer_text(&name), &move);
        buffer_destroy(&name);
        const bg_board *board = stroll->game->board;
        Cell to = roll(&stroll->random, stroll->game->cell_count);
        buffer_printf(&name, "%s%s", bg_board_cell_name(board, MAX(move.from, 0)),
                      bg_board_cell_name(board, to));
        check_move(stroll, buffer_text(&name), NULL);
        buffer_destroy(&name);
    }
    moves_return(position, all);
}

Test(trace, every_move_has_a_reason_in_the_built_in_games)
{
    stroll_catalogue(8, moves_have_reasons);
}

Test(trace, every_move_has_a_reason_in_invented_games)
{
    stroll_inventions(60, 8, moves_have_reasons);
}

static bool jump_instead(const bg_position *position, const bg_candidate *move, bg_offers *offers,
                         void *data)
{
    (void)position, (void)data;
    if (!move->rule)
        bg_offer(offers, &(bg_result){BG_RESULT_MOVE, move->from, .to = move->from + 7}, 1);
    return false;
}

static void expect_summary(bg_position *position, const char *move, const char *summary)
{
    bg_explanation *explanation = NULL;
    must(bg_explain_move(position, move, &explanation, &error));
    cr_expect_str_eq(explanation->summary, summary);
    bg_explanation_free(explanation);
}

Test(trace, a_hook_is_named_where_it_decides)
{
    bg_game *game = load_game("chess", NULL);
    bg_position *position = position_of(game, "white:knight@a1 w");
    bg_position_set_hook(position, jump_instead, NULL);
    expect_summary(position, "a1b3", "a1b3 is not legal: the hook vetoes it");
    expect_summary(position, "a1h1", "a1h1 is legal: the hook offers it");
    bg_position_free(position);
    bg_game_free(game);
}
