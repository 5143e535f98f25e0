/* Which boards to measure. Each is built once here, so that a slip is refused before any timing. */
#include <string.h>
#include <strings.h>

#include "bench.h"

enum { USUAL_CELLS = 64, LARGEST_USUAL_SIDE = 12, LONGEST_NAME = 128 };

/* The first topology that is named by the text's first word. */
static const bg_topology *topology_of(const char *text)
{
    size_t length = strcspn(text, " ");
    const bg_topology *topology = bg_topology_at(0);
    for (int i = 1;
         topology && (strncasecmp(topology->name, text, length) != 0 || topology->name[length]);
         i++)
        topology = bg_topology_at(i);
    return topology;
}

/* A topology's bare name. The library knows other spellings, and names a board by the usual one. */
static const bg_topology *find_topology(const char *name)
{
    if (strpbrk(name, " ./"))
        return NULL;
    char form[LONGEST_NAME];
    snprintf(form, sizeof form, "%.64s 5x5", name);
    bg_board *board = NULL;
    bool loaded = bg_board_load(form, &board, NULL) == BG_OK;
    const bg_topology *topology = topology_of(loaded ? bg_board_name(board) : name);
    bg_board_free(board);
    return topology;
}

static bg_status count_cells(const char *name, int *out, bg_error *error)
{
    bg_board *board = NULL;
    TRY(bg_board_load(name, &board, error));
    *out = bg_board_cell_count(board);
    bg_board_free(board);
    return BG_OK;
}

static bg_status add_board(Call *call, Bench *bench, const char *name, bool chosen, bg_error *error)
{
    Result *result = &bench->results[bench->count];
    TRY(count_cells(name, &result->cells, error));
    char *copy = open_array(call, strlen(name) + 1, 1);
    if (!copy)
        return fail_memory(error);
    result->board = memcpy(copy, name, strlen(name) + 1);
    result->chosen = chosen;
    bench->count++;
    return BG_OK;
}

/* The boards of a topology that differ only in the length of their sides. */
typedef struct {
    const bg_topology *topology;
    const char *shape; /* stands for a size's PxQ, which are no lengths; NULL if it has none */
} Family;

static const char shape_letters[] = "PxQx";

/* The usual shape is the least that gives the hyperbolic plane a chequer: 4 pentagons at a corner.
 */
static Family family_of(const bg_topology *topology)
{
    const bool has_shape =
        topology && strncmp(topology->size, shape_letters, strlen(shape_letters)) == 0;
    return (Family){topology, has_shape ? "5x4" : NULL};
}

/* A bare name, or a name with only the shape of its size. Otherwise `topology` is NULL. */
static Family find_family(const char *text)
{
    const char *space = strchr(text, ' ');
    if (!space)
        return family_of(find_topology(text));
    const Family family = family_of(topology_of(text));
    const char *by = strchr(space, 'x');
    return family.shape && by && !strchr(by + 1, 'x') ? (Family){family.topology, space + 1}
                                                      : (Family){0};
}

/* The family's board with every side this long. */
static void name_board(Family family, long side, char name[LONGEST_NAME])
{
    const char *lengths = family.topology->size + (family.shape ? strlen(shape_letters) : 0);
    int length = snprintf(name, LONGEST_NAME, "%.64s %.16s%s%ld", family.topology->name,
                          family.shape ? family.shape : "", family.shape ? "x" : "", side);
    for (const char *by = strchr(lengths, 'x'); by; by = strchr(by + 1, 'x'))
        length += snprintf(name + length, (size_t)(LONGEST_NAME - length), "x%ld", side);
}

/* The smallest of the family that has as many cells as a chessboard, so that one army fits all. */
static bg_status add_usual_size(Call *call, Bench *bench, Family family, bg_error *error)
{
    char name[LONGEST_NAME];
    for (long side = 1; side <= LARGEST_USUAL_SIDE; side++) {
        int cells = 0;
        name_board(family, side, name);
        if (count_cells(name, &cells, error) == BG_OK && cells >= USUAL_CELLS)
            break;
    }
    return add_board(call, bench, name, false, error);
}

static bg_status add_sizes(Call *call, Bench *bench, Family family, const char *sizes,
                           bg_error *error)
{
    do {
        char word[32];
        char name[LONGEST_NAME];
        size_t length = strcspn(sizes, ",");
        snprintf(word, sizeof word, "%.*s", (int)length, sizes);
        sizes += length;
        long side = 0;
        TRY(read_number(word, "each of --sizes", 1, 1000000, &side, error));
        name_board(family, side, name);
        bg_status status = add_board(call, bench, name, false, error);
        if (status == BG_ERROR_MEMORY)
            return status;
        if (status != BG_OK)
            warn("%s is left out: %s", name, error->cause);
    } while (*sizes++);
    return BG_OK;
}

static bg_status add_family(Call *call, Bench *bench, Family family, bg_error *error)
{
    const char *sizes = option_text(call, "--sizes");
    return sizes ? add_sizes(call, bench, family, sizes, error)
                 : add_usual_size(call, bench, family, error);
}

static bg_status add_operand(Call *call, Bench *bench, const char *name, bg_error *error)
{
    const Family family = find_family(name);
    if (family.topology)
        return add_family(call, bench, family, error);
    if (option_text(call, "--sizes"))
        return fail(error, BG_ERROR_INPUT,
                    "'--sizes' needs the bare name of a topology, such as torus, not '%s'", name);
    quote_in_errors(call, name);
    TRY(add_board(call, bench, name, true, error));
    quote_in_errors(call, NULL);
    return BG_OK;
}

/* No topology makes lines or links, so built-in boards stand for those. */
static bg_status add_if_unusual(Call *call, Bench *bench, const char *name, bg_error *error)
{
    bg_board *board = NULL;
    TRY(bg_board_load(name, &board, error));
    const bool unusual = bg_board_form(board) == BG_FORM_LINES || bg_board_link_name(board, 0);
    bg_board_free(board);
    return unusual ? add_board(call, bench, name, false, error) : BG_OK;
}

bg_status choose_boards(Call *call, Bench *bench, bg_error *error)
{
    int topologies = 0;
    while (bg_topology_at(topologies))
        topologies++;
    int boards = 0;
    while (bg_builtin_board(boards))
        boards++;
    int count = call->operand_count ? call->operand_count : topologies + boards;
    size_t sizes = 1;
    for (const char *at = option_text(call, "--sizes"); at && *at; at++)
        sizes += *at == ',';
    bench->results = open_array(call, (size_t)count * sizes, sizeof *bench->results);
    if (!bench->results)
        return fail_memory(error);
    for (int i = 0; i < call->operand_count; i++)
        TRY(add_operand(call, bench, call->operands[i], error));
    /* Where a name has several forms of size, the first stands for it. */
    for (int i = 0; i < topologies && !call->operand_count; i++)
        if (topology_of(bg_topology_at(i)->name) == bg_topology_at(i))
            TRY(add_family(call, bench, family_of(bg_topology_at(i)), error));
    for (int i = 0; i < boards && !call->operand_count && !option_text(call, "--sizes"); i++)
        TRY(add_if_unusual(call, bench, bg_builtin_board(i), error));
    return bench->count ? BG_OK : fail(error, BG_ERROR_INPUT, "no board is left to measure");
}
