#include "texts.h"

/* Criterion gives each test a process of its own. */
static bg_game *game;
static bg_position *position;

void at(const char *name, const char *text)
{
    bg_position_free(position);
    bg_game_free(game);
    game = strchr(name, '\n') ? parse_game(name) : load_game(name, NULL);
    position = position_of(game, text);
}

bg_position *here(void)
{
    return position;
}

void expect_read(const char *text, const char *name)
{
    bg_error why;
    char *played = NULL;
    cr_assert_eq(bg_position_play(position, text, &why), BG_OK, "%s: %s", text, why.cause);
    must(bg_position_played(position, BG_NOTATION_DEFAULT, &played, &error));
    const char *space = strrchr(played, ' ');
    cr_expect_str_eq(space ? space + 1 : played, name, "%s was read in %s", text, played);
    bg_text_free(played);
    bg_position_undo(position);
}

void expect_written(const char *name, bg_notation notation, const char *text)
{
    bg_moves *moves = moves_of(position);
    size_t index = 0;
    while (index < bg_moves_count(moves) && strcmp(move_name(position, moves, index), name) != 0)
        index++;
    cr_assert_lt(index, bg_moves_count(moves), "%s is not legal", name);
    char *written = NULL;
    must(bg_move_write(position, moves, index, notation, &written, &error));
    cr_expect_str_eq(written, text, "%s is written %s, not %s", name, written, text);
    bg_text_free(written);
    bg_moves_free(moves);
}

void expect_refused(const char *text, bg_status status, const char *part)
{
    bg_error why = {0};
    cr_assert_eq(bg_position_play(position, text, &why), status, "%s: %s", text, why.cause);
    expect_contains(why.cause, part);
}

void expect_position(const char *text, const char *warning)
{
    char *written = NULL;
    must(bg_position_text(position, &written, &error));
    cr_expect_str_eq(written, text, "expected %s\nfound    %s", text, written);
    bg_text_free(written);
    if (*warning)
        expect_contains(bg_position_warnings(position), warning);
    else
        cr_expect_str_empty(bg_position_warnings(position), "%s", bg_position_warnings(position));
}
