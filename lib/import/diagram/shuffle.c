/* Shuffles the start position. The pieces of each group are dealt out over their own cells. */
#include "import/diagram/model.h"

/* A group whose demands cannot be met is given up after so many steps of work. */
enum { MOST_WORK = 1 << 24 };

typedef enum { DEAL_NOT, DEAL_FREELY, DEAL_BY_COLOUR, DEAL_MIRRORED } Deal;

typedef struct {
    Diagram *diagram;
    uint64_t state;
    size_t work;
    Deal deals[MAX_KINDS];
    int king, rook; /* the types that castle together, or BG_NONE */
    int count;
    int cells[MAX_GAME_CELLS], types[MAX_GAME_CELLS]; /* the cells in order, and what they get */
} Shuffle;

static int random_below(Shuffle *shuffle, int bound)
{
    shuffle->state = hash_mix(shuffle->state, 0);
    return (int)(shuffle->state % (uint64_t)bound);
}

static int files_of(const Shuffle *shuffle)
{
    return shuffle->diagram->numbers[SET_FILES];
}

static bg_status read_group(Shuffle *shuffle, Span group)
{
    memset(shuffle->deals, 0, sizeof shuffle->deals);
    while (!scan_done(&group)) {
        const Deal deal = scan_char(&group, '!')   ? DEAL_BY_COLOUR
                          : scan_char(&group, ':') ? DEAL_MIRRORED
                                                   : DEAL_FREELY;
        const int type = diagram_scan_id(shuffle->diagram, &group);
        if (type == BG_NONE)
            return diagram_refuse_id(shuffle->diagram, group);
        shuffle->deals[type] = deal;
    }
    return BG_OK;
}

/* A king that castles stays between its partners, if one type stands at both ends of its rank. */
static void find_castlers(Shuffle *shuffle, int cell)
{
    const Diagram *diagram = shuffle->diagram;
    const int king = content_type(diagram->cells[cell]), first = cell - cell % files_of(shuffle);
    const int corner = diagram->cells[first];
    const Type *type = &diagram->types.items[king];
    if (type->traits & TRAIT_ROYAL && item_count(type->betza, 'O') && corner > 0 &&
        corner == diagram->cells[first + files_of(shuffle) - 1] &&
        shuffle->deals[content_type(corner)] && content_type(corner) != king) {
        shuffle->king = king;
        shuffle->rook = content_type(corner);
    }
}

static void gather(Shuffle *shuffle, int side)
{
    const Diagram *diagram = shuffle->diagram;
    shuffle->king = shuffle->rook = BG_NONE;
    shuffle->count = 0;
    for (int cell = 0; cell < diagram_cell_count(diagram); cell++) {
        const int content = diagram->cells[cell];
        if (content <= 0 || content_side(content) != side || !shuffle->deals[content_type(content)])
            continue;
        find_castlers(shuffle, cell);
        shuffle->cells[shuffle->count] = cell;
        shuffle->types[shuffle->count++] = content_type(content);
    }
}

static int colour_of(const Shuffle *shuffle, int cell)
{
    return (cell / files_of(shuffle) + cell % files_of(shuffle)) % 2;
}

static bool is_balanced(const Shuffle *shuffle, int type)
{
    int balance = 0;
    for (int i = 0; i < shuffle->count; i++)
        if (shuffle->types[i] == type)
            balance += colour_of(shuffle, shuffle->cells[i]) ? 1 : -1;
    return abs(balance) <= 1;
}

/* Whether a piece of the type stands on one of these files. */
static bool has_on_file(const Shuffle *shuffle, int type, int least, int most)
{
    for (int i = 0; i < shuffle->count; i++) {
        const int file = shuffle->cells[i] % files_of(shuffle);
        if (shuffle->types[i] == type && file >= least && file <= most)
            return true;
    }
    return false;
}

static bool is_well_placed(Shuffle *shuffle, int index)
{
    const int type = shuffle->types[index], last = files_of(shuffle) - 1;
    const int file = shuffle->cells[index] % files_of(shuffle);
    shuffle->work += (size_t)shuffle->count;
    if (type == shuffle->king)
        return has_on_file(shuffle, shuffle->rook, 0, file - 1) &&
               has_on_file(shuffle, shuffle->rook, file + 1, last);
    if (shuffle->deals[type] == DEAL_MIRRORED)
        return has_on_file(shuffle, type, last - file, last - file);
    return shuffle->deals[type] != DEAL_BY_COLOUR || is_balanced(shuffle, type);
}

/* Deals at random until every demand is met, so that each array that meets them is as likely. */
static bool deal(Shuffle *shuffle)
{
    for (int placed = -1; placed < shuffle->count;) {
        shuffle->work += 1 + (size_t)shuffle->count;
        if (shuffle->work > MOST_WORK)
            return false;
        for (int i = shuffle->count - 1; i > 0; i--) {
            const int other = random_below(shuffle, i + 1), type = shuffle->types[i];
            shuffle->types[i] = shuffle->types[other];
            shuffle->types[other] = type;
        }
        for (placed = 0; placed < shuffle->count && is_well_placed(shuffle, placed);)
            placed++;
    }
    return true;
}

static bg_status shuffle_side(Shuffle *shuffle, Span group, int side)
{
    gather(shuffle, side);
    if (!deal(shuffle))
        return scan_fail(group, shuffle->diagram->error,
                         "no array was found that meets the demands of '%.*s'", SPAN_ARGS(group));
    for (int i = 0; i < shuffle->count; i++)
        diagram_put(shuffle->diagram, shuffle->cells[i], 1 + 2 * shuffle->types[i] + side);
    return BG_OK;
}

static bg_status shuffle_groups(Shuffle *shuffle, Span groups)
{
    while (!scan_done(&groups)) {
        const Span group = item_field(&groups, ',');
        TRY(read_group(shuffle, group));
        TRY(shuffle_side(shuffle, group, 0));
        if (shuffle->diagram->symmetry == SYMMETRY_NONE)
            TRY(shuffle_side(shuffle, group, 1));
    }
    return BG_OK;
}

bg_status diagram_shuffle(Diagram *diagram, uint64_t seed)
{
    const Setting *setting = diagram_setting(diagram, RULE_SHUFFLE);
    if (!setting)
        return scan_fail(diagram->text, diagram->error,
                         "this Diagram has no 'shuffle', so there is nothing for a seed to choose");
    Shuffle *shuffle = arena_alloc(&diagram->arena, 1, sizeof *shuffle);
    if (!shuffle)
        return fail_memory(diagram->error);
    shuffle->diagram = diagram;
    shuffle->state = seed;
    return shuffle_groups(shuffle, setting->value);
}
