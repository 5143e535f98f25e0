#include "stroll.h"

#include <stdio.h>

#include "invent.h"

enum { MANY_MOVES = 100 };

int effort(void)
{
    const char *text = getenv("BOARDGRAPH_EFFORT");
    return text ? (int)strtol(text, NULL, 10) : 1;
}

int roll(uint64_t *random, int sides)
{
    *random = hash_mix(*random, 0);
    return (int)(*random % (uint64_t)sides);
}

bg_game *load_game(const char *name, const char *board)
{
    bg_board *own = NULL;
    bg_game *game;
    if (board)
        must(bg_board_load(board, &own, &error));
    must(bg_game_load(name, &(bg_game_options){.board = own}, &game, &error));
    bg_board_free(own);
    return game;
}

bg_game *parse_game(const char *text)
{
    bg_game *game;
    must(bg_game_parse(text, "test.bg", NULL, &game, &error));
    return game;
}

bg_position *position_of(const bg_game *game, const char *text)
{
    bg_position *position;
    must(bg_position_new(game, text, &position, &error));
    return position;
}

bg_moves *moves_of(bg_position *position)
{
    bg_moves *moves;
    must(bg_moves_new(&moves, &error));
    must(bg_position_moves(position, moves, &error));
    return moves;
}

const char *move_name(bg_position *position, bg_moves *moves, size_t index)
{
    const char *name;
    must(bg_move_text(position, moves, index, &name, &error));
    return name;
}

void stroll_fail(const Stroll *stroll, const char *what, const char *detail)
{
    char *text = NULL;
    bg_position_text(stroll->position, &text, NULL);
    fprintf(stderr, "%s\non %s, in the position\n%s\n", stroll->label,
            bg_board_name(bg_game_board(stroll->game)), text ? text : "that cannot be written");
    cr_assert_fail("%s: %s", what, detail);
}

static void place(Stroll *stroll, int side, int kind)
{
    bg_piece piece = {side, kind, roll(&stroll->random, 2), BG_NONE};
    Cell cell = roll(&stroll->random, stroll->game->cell_count);
    must(bg_position_set_piece(stroll->position, cell, piece, &error));
}

/* Mostly one royal a side, and other pieces of every kind, with now and then a neutral. */
static void scatter(Stroll *stroll)
{
    const bg_game *game = stroll->game;
    uint64_t *random = &stroll->random;
    stroll->position = position_of(game, "empty");
    int kinds = roll(random, 2) ? game->kind_count : 1 + roll(random, game->kind_count);
    bool neutrals = roll(random, 4) == 0;
    for (int n = 3 + roll(random, MIN(game->cell_count / 2, 30) + 1); n > 0; n--) {
        int side = roll(random, game->side_count), kind = roll(random, kinds);
        if (game->has_hands && game->kinds[kind].drops.count && roll(random, 4) == 0)
            must(bg_position_set_hand(stroll->position, side, kind, 1, &error));
        else if (!game->kinds[kind].royal || roll(random, 12) == 0)
            place(stroll, neutrals && roll(random, 5) == 0 ? BG_NEUTRAL : side, kind);
    }
    for (int side = 0; side < game->side_count && game->royal_kind != BG_NONE; side++)
        place(stroll, side, game->royal_kind);
    must(bg_position_set_side(stroll->position, roll(random, game->side_count), &error));
}

/* A ply with very many moves counts as several. */
static void play_out(Stroll *stroll, int plies, Property *check)
{
    for (int ply = 0; ply < plies; ply++) {
        must(bg_position_moves(stroll->position, stroll->moves, &error));
        check(stroll);
        int count = (int)bg_moves_count(stroll->moves);
        if (!count)
            return;
        ply += count / MANY_MOVES;
        must(bg_position_make(stroll->position, stroll->moves, (size_t)roll(&stroll->random, count),
                              &error));
    }
}

void stroll_through(const bg_game *game, const char *label, int games, int plies, Property *check)
{
    Stroll stroll = {.label = label, .game = game};
    for (const char *letter = label; *letter; letter++)
        stroll.random = hash_mix(stroll.random, (uint64_t)*letter);
    must(bg_moves_new(&stroll.moves, &error));
    for (int i = 0; i < games; i++) {
        bool from_start =
            i % 4 == 0 && bg_position_new(game, NULL, &stroll.position, NULL) == BG_OK;
        if (!from_start)
            scatter(&stroll);
        play_out(&stroll, from_start ? plies : plies / 3, check);
        bg_position_free(stroll.position);
    }
    bg_moves_free(stroll.moves);
}

void stroll_catalogue(int plies, Property *check)
{
    for (int i = 0; bg_builtin_game(i); i++) {
        bg_game *game = load_game(bg_builtin_game(i), NULL);
        stroll_through(game, bg_builtin_game(i), 4 * effort(), plies, check);
        bg_game_free(game);
    }
}

void stroll_boards(int plies, Property *check)
{
    static const char *const cases[][2] = {
        {"chess", "square 1x1"},
        {"chess", "torus 2x3"},
        {"chess", "cylinder 8x8"},
        {"chess", "torus 8x8"},
        {"chess", "moebius 8x8"},
        {"chess", "klein 8x8"},
        {"chess", "projective 8x8"},
        {"chess", "torus 7x9"},
        {"chess", "moebius 11x10"},
        {"chess", "cube 3"},
        {"chess", "klein 13x12"},
        {"chess", "torus 20x21"},
        {"chess", "three-player"},
        {"chess", "omega"},
        {"fairy", "projective 8x8"},
        {"fairy", "moebius 8x8"},
        {"fairy", "cylinder 9x9"},
        {"fairy", "square 17x17"},
        {"glinski", "hex 6"},
        {"shogi", "moebius 9x9"},
        {"xiangqi", "cylinder 9x10"},
        {"atomic", "projective 6x6"},
        {"crazyhouse", "torus 17x17"},
        {"chu", "klein 5x9"},
        {"fairy", "tiling 7x3x2"},
        {"atomic", "triangle 7"},
        {"chess+anticirce", NULL},
        {"neutral+circe+madrasi", NULL},
        {"fairy+madrasi", "torus 17x17"},
        {"glinski+andernach+maximummer", NULL},
        {"four-player+knockout", NULL},
        {"fairy", "zamma"},
        {"chess", "tiling 3x5x9"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bg_game *game = load_game(cases[i][0], cases[i][1]);
        stroll_through(game, cases[i][0], 4 * effort(), plies, check);
        bg_game_free(game);
    }
}

void stroll_family(const char *family, int count, int plies, Property *check)
{
    int loaded = 0;
    count *= effort();
    for (int seed = 0; seed < count; seed++) {
        char text[INVENTION_SIZE];
        invent_game(family, (uint64_t)seed, text);
        bg_game *game;
        if (bg_game_parse(text, "invention", NULL, &game, NULL) != BG_OK)
            continue;
        loaded++;
        stroll_through(game, text, 6, plies, check);
        bg_game_free(game);
    }
    cr_assert_geq(loaded, count * 3 / 4, "only %d of %d inventions load", loaded, count);
}

void stroll_inventions(int count, int plies, Property *check)
{
    stroll_family("<game>", count, plies, check);
}
