#include "boards.h"

#include <stdio.h>

const char *const sample_boards[] = {
    "board square 1x1",
    "board square 5x4\n hole b2 c2 e4",
    "board cylinder 1x3",
    "board torus 1x1",
    "board torus 5x2",
    "board moebius 4x5\n hole a2",
    "board klein 3x4",
    "board projective 1x1",
    "board projective 4x3",
    "board hex 1",
    "board hex 3\n hole c3",
    "board hex 5x1",
    "board hex 3x2x4\n ranks falling\n layout rows",
    "board hex-cylinder 4x3",
    "board hex-torus 2x1",
    "board hex-torus 4x3",
    "board hex-moebius 5x2",
    "board hex-klein 3x3",
    "board box 3x2x2\n hole Ab1",
    "board cube 1",
    "board cube 3",
    "board cube 2\n corners branch",
    "board circular",
    "board omega",
    "board shafran",
    "board three-player",
    "board square 4x4\n join d1..d4 east to a4..d4 north",
    "board square 4x4\n join d1..d3 east to a2..a4 west",
    "board square 4x2\n patch square 2x2\n ranks 3 4\n join a2..b2 north to a3..b3 south",
    (HEX_PROJECTIVE),
    (HEX_SPHERE),
    (HEX_PROJECTIVE "\n corners branch"),
    "board box 2x2x2\n join Ab1..Bb2 east to Aa2..Bb2 north",
    NULL,
};

static bg_board *kept[256];
static size_t kept_count;

const bg_board *parse(const char *text)
{
    bg_error error = {0};
    cr_assert_lt(kept_count, COUNT_OF(kept));
    bg_status status = bg_board_parse(text, "test.bg", &kept[kept_count], &error);
    cr_assert_eq(status, BG_OK, "%.200s\nline %d: %s", text, error.line, error.cause);
    return kept[kept_count++];
}

Cell cell_named(const bg_board *board, const char *name)
{
    Cell cell = board_find_cell(board, name, strlen(name));
    if (cell == BG_NONE)
        cr_assert_fail("%s has no cell %s", bg_board_name(board), name);
    return cell;
}

const char *leads_to(const bg_board *board, const char *from, Vector vector)
{
    static const char *const reasons[] = {"edge", "void", "stopped"};
    static char text[1024];
    bg_spot ends[16];
    size_t count = 0, length = 0;
    bg_spot start = {cell_named(board, from), 0};
    if (bg_board_resolve(board, start, vector, ends, COUNT_OF(ends), &count, NULL) != BG_OK)
        return "failed";
    for (const bg_spot *end = ends; end < ends + count; end++)
        length += (size_t)snprintf(
            text + length, sizeof text - length, "%s%s%s%s", length ? "|" : "",
            end->cell < 0 ? reasons[-end->cell - 1] : bg_board_cell_name(board, end->cell),
            end->frame ? " " : "", end->frame ? bg_board_frame_name(board, end->frame) : "");
    return text;
}

bool nth_vector(const bg_board *board, int reach, int number, Vector *out)
{
    const int span = 2 * reach + 1;
    const bool solid = board_lattice(board)->dimension == 3;
    *out = (Vector){number % span - reach, number / span % span - reach,
                    solid ? number / span / span - reach : 0};
    return number < span * span * (solid ? span : 1);
}

void expect_same_board(const bg_board *a, const bg_board *b)
{
    cr_assert_eq(bg_board_cell_count(a), bg_board_cell_count(b), "%s", bg_board_name(a));
    Vector v;
    for (Cell cell = 0; cell < bg_board_cell_count(a); cell++) {
        const char *name = bg_board_cell_name(a, cell);
        for (int i = 0; nth_vector(a, 5, i, &v); i++) {
            char expected[1024];
            snprintf(expected, sizeof expected, "%s", leads_to(a, name, v));
            if (strcmp(expected, leads_to(b, name, v)) != 0)
                cr_assert_fail("%s: (%d,%d,%d) from %s gives %s, not %s", bg_board_name(a), v.x,
                               v.y, v.z, name, leads_to(b, name, v), expected);
        }
    }
}

void expect_bad_board(const char *text, int line, const char *part)
{
    bg_board *board = NULL;
    bg_error error = {0};
    cr_assert_neq(bg_board_parse(text, "test.bg", &board, &error), BG_OK, "%s", text);
    cr_expect_null(board);
    cr_expect_str_eq(error.file, "test.bg");
    cr_expect_eq(error.line, line, "line %d: %s", error.line, error.cause);
    expect_contains(error.cause, part);
}
