/* Definitions and positions that must be refused, with their place and cause. */
#include "cases.h"

#include <stdio.h>
#include <string.h>

static void expect_error(const char *text, const bg_error *error, int line, int column,
                         const char *part)
{
    cr_expect(error->line == line && error->column == column && strstr(error->cause, part),
              "%s\n  expected %d:%d: %s\n  found    %d:%d: %s", text, line, column, part,
              error->line, error->column, error->cause);
}

/* The statement stands on line 4 of a variant of chess, and the fault at its first `culprit`. */
static void expect_refused(const char *statement, const char *culprit, const char *part)
{
    char text[512];
    snprintf(text, sizeof text, "game bad extends chess\n\npiece pawn\n%s\n", statement);
    bg_game *game = NULL;
    bg_error error = {0};
    cr_expect_neq(bg_game_parse(text, "bad.bg", NULL, &game, &error), BG_OK, "%s", statement);
    bg_game_free(game);
    cr_expect_str_eq(error.file, "bad.bg");
    expect_error(statement, &error, 4, (int)(strstr(statement, culprit) - statement) + 1, part);
}

Test(refusals, placements_that_always_conflict)
{
    expect_refused("rule r do move to (0,1), move (1,0) to (0,1)", "rule", "always conflict");
    expect_refused("rule r do move to (0,1), put queen at (0,1)", "rule", "always conflict");
    expect_refused("rule r do put rook at (0,1), put queen at (0,1)", "rule", "always conflict");
    expect_refused("rule r do move to (0,1), move to (0,2)", "rule", "always conflict");
    expect_refused("rule r do become rook, become queen", "rule", "always conflict");
    expect_refused("rule r betza N do put queen at to", "rule", "always conflict");
}

Test(refusals, an_unknown_kind_with_a_suggestion)
{
    expect_refused("rule r when (0,1) enemy quen do nothing", "quen", "queen");
    expect_refused("rule r do become quen", "quen", "queen");
    expect_refused("promote to quen when to in promotion", "quen", "queen");
    expect_refused("like quen", "quen", "queen");
    expect_refused("captured as quen", "quen", "queen");
    expect_refused("group promotions rook quen", "quen", "queen");
    expect_refused("lose x when count friend quen = 0", "quen", "queen");
    expect_refused("without quen", "quen", "queen");
    expect_refused("pieces quen", "quen", "queen");
}

Test(refusals, an_unknown_zone_cell_side_rule_or_keyword)
{
    expect_refused("rule r when here in promtion do nothing", "promtion", "promotion");
    expect_refused("win x when count friend in promtion > 0", "promtion", "promotion");
    expect_refused("zone z cells e9", "e9", "e9");
    expect_refused("turns white blak", "blak", "black");
    expect_refused("forbid f for dubble-step when capturing", "forbid", "dubble-step");
    expect_refused("rool r do nothing", "rool", "rool");
}

Test(refusals, notation_that_would_mean_nothing)
{
    expect_refused("betza jN", "jN", "oblique");
    expect_refused("betza R B", "B", "B");
    expect_refused("rule r when (0,1,0) empty do nothing", "(", "lattice");
    expect_refused("rule r when to empty do nothing", "to", "amended");
    expect_refused("rule r when after check do nothing", "after", "only 'forbid'");
    expect_refused("rule r when here empty 9 ago do nothing", "9", "8 plies");
    expect_refused("win x when (0,1) empty", "(", "no origin");
    expect_refused("piece duck K", "K", "already the symbol of the king");
}

static void expect_bad_position(const char *game_name, const char *text, bg_status status,
                                const char *culprit, const char *part)
{
    bg_game *game = NULL;
    bg_position *position = NULL;
    bg_error error = {0};
    cr_assert_eq(bg_game_load(game_name, NULL, &game, NULL), BG_OK);
    cr_expect_eq(bg_position_new(game, text, &position, &error), status, "%s", text);
    expect_error(text, &error, 1, (int)(strstr(text, culprit) - text) + 1, part);
    bg_position_free(position);
    bg_game_free(game);
}

Test(refusals, a_malformed_position_or_an_illegal_move)
{
    expect_bad_position("chess", "8/8/8 w", BG_ERROR_INPUT, "8", "3 ranks");
    expect_bad_position("chess", "8/8/8/7/8/8/8/8 w", BG_ERROR_INPUT, "7", "too few");
    expect_bad_position("chess", "8/8/8/Q~7/8/8/8/8 w", BG_ERROR_INPUT, "Q", "no piece 'Q~'");
    expect_bad_position("chess", "8/8/8/8/8/8/8/8 x", BG_ERROR_INPUT, "x", "side to move");
    expect_bad_position("chess", "white:quen@a1 w", BG_ERROR_INPUT, "quen", "queen");
    expect_bad_position("chess", "white:king@a9 w", BG_ERROR_INPUT, "a9", "a9");
    expect_bad_position("glinski", "8/8/8/8/8/8/8/8 w", BG_ERROR_INPUT, "8", "piece list");
    expect_bad_position("chess", "startpos moves e2e5", BG_ERROR_ILLEGAL, "e2e5", "not a legal");
}

Test(refusals, a_likely_slip_is_told_how_to_mend_it)
{
    expect_refused("rule r when not (0,1) empty do nothing", "(", "'not' follows its cell");
    expect_refused("rule r when (0,1) empty and (0,2) empty do nothing", "(0,2)", "a comma goes");
    expect_refused("rule r when (0,1) moved unmoved do nothing", "unmoved", "only once");
    expect_refused("rule r each miror do move to (1,1)", "miror", "did you mean 'mirror'");
    expect_refused("rule r when count queen<>2 do nothing", "<>", "one of = <");
    expect_refused("promote to Q when to in promotion", "Q", "did you mean 'queen'");
}
