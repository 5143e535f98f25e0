/* The promises of the fuzz targets, on meshes and graphs that are made at random. */
#include "base/buffer.h"
#include "fuzz.h"
#include "support/program.h"

enum { BOARDS = 40, MOST_CELLS = 128 };

typedef struct {
    int width, height;
    bool joined, twisted, closed; /* the last column to the first; and the last row to the first */
} Sheet;

static int corner_at(Sheet sheet, int x, int y)
{
    if (sheet.joined && x == sheet.width) {
        x = 0;
        y = sheet.twisted ? sheet.height - y : y;
    }
    return 1 + x + (sheet.width + 1) * (sheet.closed ? y % sheet.height : y);
}

/* `path` has an x and a y for each corner. The face is wound either way. */
static void write_face(Sheet sheet, int x, int y, const char *path, uint64_t *state, Buffer *out)
{
    const size_t count = strlen(path) / 2, backward = fuzz_pick(state, 2);
    buffer_printf(out, "f");
    for (size_t i = 0; i < count; i++) {
        const char *at = path + 2 * (backward ? count - 1 - i : i);
        buffer_printf(out, " %d", corner_at(sheet, x + at[0] - '0', y + at[1] - '0'));
    }
    buffer_printf(out, "\n");
}

/* A grid, perhaps glued, whose squares are kept, split, or merged into pentagons and hexagons. */
static void write_mesh(uint64_t *state, Buffer *out)
{
    static const char *const tiles[][2] = {
        {"00101101"}, {"001011", "001101"}, {"0010201101", "202111"}, {"001020211101"}};
    Sheet sheet = {.width = 4 + (int)fuzz_pick(state, 3)};
    sheet.height = 3 + (int)fuzz_pick(state, 3);
    sheet.joined = fuzz_pick(state, 2);
    sheet.twisted = fuzz_pick(state, 2);
    sheet.closed = fuzz_pick(state, 2);
    buffer_printf(out, "random.obj\n");
    for (int y = 0; y <= sheet.height; y++)
        for (int x = 0; x <= sheet.width; x++)
            buffer_printf(out, "v %d %d.%d 0\n", x, y, (int)fuzz_pick(state, 3));
    for (int y = 0; y < sheet.height; y++) {
        for (int x = 0; x < sheet.width; x++) {
            const size_t tile = fuzz_pick(state, x + 1 < sheet.width ? 4 : 2);
            for (int i = 0; i < 2 && tiles[tile][i]; i++)
                write_face(sheet, x, y, tiles[tile][i], state, out);
            x += tile > 1;
        }
    }
}

static void write_edges(uint64_t *state, Buffer *out)
{
    const size_t count = 4 + fuzz_pick(state, 20);
    buffer_printf(out, "random.edges\n");
    for (size_t i = 0; i < 2 * count; i++)
        buffer_printf(out, "%zu %zu\n", i / 2, fuzz_pick(state, count));
}

/* Lines that wander, close, and cross themselves; some boards have a link, a hole or layers. */
static void write_lines(uint64_t *state, Buffer *out)
{
    static const char *const extras[] = {"", "layers 2", "hole b2", "link far a1 b2 with c3 a3"};
    buffer_printf(out, "random.bg\nboard square 4x4\nline diagonal a1..d4, a4..d1\n");
    for (int line = 0; line < 7; line++) {
        size_t point = fuzz_pick(state, 16);
        const size_t stride = 1 + fuzz_pick(state, 7), length = 2 + fuzz_pick(state, 4);
        buffer_printf(out, fuzz_pick(state, 3) ? "line" : "line diagonal");
        for (size_t i = 0; i < length; i++, point = (point + stride) % 16)
            buffer_printf(out, " %c%zu", (char)('a' + point % 4), 1 + point / 4);
        buffer_printf(out, "\n");
    }
    buffer_printf(out, "%s\n", extras[fuzz_pick(state, COUNT_OF(extras))]);
}

static void expect_reversible(const bg_board *board, const char *piece, const char *text)
{
    static bool reaches[MOST_CELLS][MOST_CELLS];
    const int count = bg_board_cell_count(board);
    bg_game *game = NULL;
    int kind = 0;
    cr_assert_leq(count, MOST_CELLS);
    cr_assert_eq(bg_piece_load(board, piece, &game, &kind, NULL), BG_OK, "%s on %s", piece, text);
    memset(reaches, 0, sizeof reaches);
    for (bg_cell from = 0; from < count; from++) {
        bg_cell cells[MOST_CELLS];
        size_t found = 0;
        cr_assert_eq(bg_piece_reach(game, kind, from, NULL, 0, NULL, 0, cells, &found, NULL),
                     BG_OK);
        while (found)
            reaches[from][cells[--found]] = true;
    }
    for (bg_cell from = 0; from < count; from++)
        for (bg_cell to = 0; to < count; to++)
            if (reaches[from][to] && !reaches[to][from])
                cr_assert_fail("%s goes from %s to %s, and not back, on %s", piece,
                               bg_board_cell_name(board, from), bg_board_cell_name(board, to),
                               text);
    bg_game_free(game);
}

static void try_boards(void (*write)(uint64_t *state, Buffer *out), size_t piece_count)
{
    static const char *const pieces[] = {"W", "R", "D", "H", "F", "B", "A", "N", "C", "Z"};
    for (uint64_t seed = 0; seed < BOARDS; seed++) {
        Buffer buffer = {0};
        uint64_t state = seed;
        write(&state, &buffer);
        const char *text = buffer_text(&buffer), *content = strchr(text, '\n') + 1;
        char *name = strndup(text, strcspn(text, "\n"));
        bg_board *board = NULL;
        bg_error error;
        cr_assert_eq(bg_board_parse(content, name, &board, &error), BG_OK, "%s%s", text,
                     error.cause);
        for (size_t i = 0; i < piece_count; i++)
            expect_reversible(board, pieces[i], text);
        fuzz("import", text);
        bg_board_free(board);
        free(name);
        buffer_destroy(&buffer);
    }
}

Test(random_boards, meshes_keep_every_promise_and_every_leap_can_be_reversed)
{
    try_boards(write_mesh, 10);
}

Test(random_boards, graphs_do_too)
{
    try_boards(write_edges, 4);
}

Test(random_boards, line_boards_do_too)
{
    try_boards(write_lines, 10);
}
