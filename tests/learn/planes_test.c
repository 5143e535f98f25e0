/* Positions as planes, and boards as edges. */
#include <stdio.h>
#include <string.h>

#include "../play/stroll.h"
#include "boardgraph-learn.h"

/* The cells of a plane that are not 0; or its one number, if it has the same throughout. */
static const char *describe(const bg_board *board, const float *plane)
{
    static char text[512];
    int same = 0, used = 0;
    for (bg_cell cell = 0; cell < bg_board_cell_count(board); cell++)
        same += plane[cell] == *plane;
    snprintf(text, sizeof text, "%g", *plane);
    for (bg_cell cell = 0; same < bg_board_cell_count(board) && cell < bg_board_cell_count(board);
         cell++)
        if (plane[cell] != 0)
            used += sprintf(text + used, "%s%s", used ? " " : "", bg_board_cell_name(board, cell));
    return text;
}

/* Unless `move` is NULL, its first action has been taken. */
static const char *plane_of(const char *name, const char *start, const char *move,
                            const char *plane)
{
    bg_game *game = load_game(name, NULL);
    bg_position *position = position_of(game, start);
    bg_moves *legal = moves_of(position);
    bg_encoding *encoding;
    must(bg_encoding_new(game, &encoding, &error));
    int32_t taken[BG_MAX_ACTIONS] = {0};
    size_t index = 0, count;
    while (move && strcmp(move_name(position, legal, index), move) != 0)
        index++;
    must(bg_encode_move(encoding, position, legal, index, taken, &count, &error));
    const int planes = bg_encoding_plane_count(encoding);
    float *numbers = malloc((size_t)planes * (size_t)game->cell_count * sizeof *numbers);
    const uint64_t key = bg_position_key(position);
    must(bg_encode_position(encoding, position, legal, taken, move != NULL, numbers, &error));
    cr_expect_eq(bg_position_key(position), key);
    const char *text = "absent";
    for (int i = 0; i < planes; i++)
        if (strcmp(bg_encoding_plane_name(encoding, i), plane) == 0)
            text = describe(game->board, &numbers[i * game->cell_count]);
    free(numbers);
    bg_encoding_free(encoding);
    bg_moves_free(legal);
    bg_position_free(position);
    bg_game_free(game);
    return text;
}

Test(planes, show_all_that_the_rules_read)
{
    static const char ending[] = "4k3/8/8/8/8/8/8/R3K2R w K - 25 40";
    static const char *const cases[][5] = {
        {"chess", ending, NULL, "side white", "a1 e1 h1"},
        {"chess", ending, NULL, "kind king", "e1 e8"},
        {"chess", ending, NULL, "unmoved", "e1 h1 e8"},
        {"chess", ending, NULL, "clock", "0.25"},
        {"chess", ending, NULL, "hand white pawn", "absent"},
        {"chess", "startpos moves e4", NULL, "last from", "e2"},
        {"chess", "startpos moves e4", NULL, "turn black", "1"},
        {"chess", "startpos moves e4", NULL, "turn white", "0"},
        {"chess", "startpos moves Nf3 Nf6 Ng1", NULL, "repeated", "0"},
        {"chess", "startpos moves Nf3 Nf6 Ng1 Ng8", NULL, "repeated", "1"},
        {"crazyhouse", "4k3/8/8/8/8/8/8/4K3[nn] w", NULL, "hand black knight", "2"},
        {"three-check", "startpos moves e4 d5 Bb5", NULL, "counter white checks", "2"},
        {"progressive", "startpos moves e4 e5 d5 d4", NULL, "phase", "2"},
        {"amazons", "startpos moves d1d7/g7", NULL, "side neutral", "g7"},
        {"amazons", NULL, "d1d7/g7", "side white", "g1 a4 j4 d7"},
        {"amazons", NULL, "d1d7/g7", "side neutral", "0"},
        {"amazons", NULL, "d1d7/g7", "last to", "d7"},
        {"amazons", NULL, "d1d7/g7", "actions", "1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *const *row = cases[i], *found = plane_of(row[0], row[1], row[2], row[3]);
        cr_expect_str_eq(found, row[4], "%s of %s is '%s'", row[3], row[0], found);
    }
}

Test(edges, join_the_cells_of_every_sort_of_board_both_ways)
{
    static const struct {
        const char *board;
        size_t count;
    } cases[] = {{"square 8x8", 224}, {"torus 4x4", 64}, {"moebius 8x8", 240}, {"hex 2", 24},
                 {"morris", 64},      {"triangle 2", 6}, {"cube 2", 96}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bg_board *board;
        bg_edge edges[256];
        must(bg_board_load(cases[i].board, &board, &error));
        cr_assert_eq(bg_board_edges(board, NULL, 0), cases[i].count, "%s", cases[i].board);
        const size_t count = bg_board_edges(board, edges, COUNT_OF(edges));
        size_t back = 0;
        for (const bg_edge *a = edges; a < edges + count; a++)
            for (const bg_edge *b = edges; b < edges + count; b++)
                back += a->from == b->to && a->to == b->from;
        cr_expect_eq(back, count, "%s", cases[i].board);
        bg_board_free(board);
    }
}
