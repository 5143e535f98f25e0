/* Reading `figure`, and choosing the figure of a kind that states none. */
#include "text/game/look.h"

/* Other names that the pieces of these figures go by. */
static const struct {
    const char *name;
    FigureShape shape;
} synonyms[] = {
    {"general", FIGURE_KING},        {"shah", FIGURE_KING},
    {"chariot", FIGURE_ROOK},        {"courier", FIGURE_BISHOP},
    {"khon", FIGURE_BISHOP},         {"horse", FIGURE_KNIGHT},
    {"soldier", FIGURE_PAWN},        {"cardinal", FIGURE_ARCHBISHOP},
    {"princess", FIGURE_ARCHBISHOP}, {"marshal", FIGURE_CHANCELLOR},
    {"marshall", FIGURE_CHANCELLOR}, {"empress", FIGURE_CHANCELLOR},
    {"commoner", FIGURE_MAN},        {"met", FIGURE_FERZ},
    {"advisor", FIGURE_FERZ},        {"guard", FIGURE_FERZ},
    {"fers", FIGURE_FERZ},           {"alfil", FIGURE_ELEPHANT},
    {"pao", FIGURE_CANNON},
};

/* The whole name counts first, and then what follows each hyphen in it. */
static FigureShape shape_for_name(const char *name)
{
    for (const char *end = name; end; end = strchr(end + 1, '-')) {
        const Span word = span_of(end + (end > name));
        for (size_t i = 0; i < COUNT_OF(synonyms); i++)
            if (span_is(word, synonyms[i].name))
                return synonyms[i].shape;
        for (FigureShape shape = FIGURE_TOKEN; shape < FIGURES; shape++)
            if (span_is(word, figure_names[shape]))
                return shape;
    }
    return FIGURE_TOKEN;
}

/* Reads one word of a figure. `*shaped` is set if that is its shape. */
static bg_status read_word(Reader *reader, Span *span, Figure *figure, bool *shaped)
{
    static const char *const sizes[] = {"small", "medium", "large", NULL};
    Span ahead = *span;
    int choice;
    if (scan_char(&ahead, '"'))
        return read_texts(reader, span, &figure->texts);
    if (scan_choice(&ahead, sizes, "", &choice, NULL) == BG_OK) {
        figure->size = choice - 1;
        *span = ahead;
    } else if (scan_keyword(span, "wooden")) {
        figure->wooden = true;
    } else if (!scan_colour(span, &figure->colour)) {
        TRY(scan_choice(span, figure_names, "a figure, a colour, a size or a text in quotes",
                        &choice, reader->error));
        if (*shaped)
            return scan_fail(ahead, reader->error, "the figure already has a shape");
        figure->shape = (FigureShape)choice;
        *shaped = true;
    }
    return BG_OK;
}

/* Changes only what the statement speaks of. */
static bg_status read_figure(Reader *reader, const Statement *statement, Figure *figure,
                             KindSet *shaped, int kind)
{
    Span span = statement->rest;
    bool has_shape = false;
    do
        TRY(read_word(reader, &span, figure, &has_shape));
    while (!scan_done(&span));
    if (has_shape)
        kind_set_add(shaped, kind);
    if (statement->level >= reader->outline.own_level &&
        figure->texts.count > (size_t)reader->game->side_count)
        return scan_fail(statement->whole, reader->error, "there are more texts than the %d sides",
                         reader->game->side_count);
    return BG_OK;
}

/* Reads the statements of `pieces`, or those of single pieces. */
static bg_status read_blocks(Reader *reader, bool shared, Figure *figures, KindSet *shaped)
{
    const Statement *last = NULL;
    FOR_EACH (statement, &reader->outline.statements) {
        if (statement->keyword != KEY_FIGURE)
            continue;
        if (last && last->block == statement->block)
            return scan_fail(statement->whole, reader->error,
                             "'figure' is already stated, on line %d", last->where.line);
        last = statement;
        const Block *block = &reader->outline.blocks.items[statement->block];
        KindSet kinds = {0};
        if (block->shared == shared)
            TRY(read_selection(reader, block, &kinds));
        for (int kind = 0; kind < reader->game->kind_count; kind++)
            if (kind_set_has(&kinds, kind))
                TRY(read_figure(reader, statement, &figures[kind], shaped, kind));
    }
    return BG_OK;
}

/* A game in which pieces turn over, as a + in a symbol tells, is played with tiles. */
static bool has_tiles(const bg_game *game)
{
    for (int kind = 0; kind < game->kind_count; kind++)
        if (game->kinds[kind].symbol[0] == '+')
            return true;
    return false;
}

static void choose_shapes(const bg_game *game, Figure *figures, const KindSet *shaped)
{
    const bool tiles = has_tiles(game);
    for (int kind = 0; kind < game->kind_count; kind++) {
        Figure *figure = &figures[kind];
        if (!kind_set_has(shaped, kind))
            figure->shape = tiles ? FIGURE_TILE : shape_for_name(game->kinds[kind].name);
        if (figure->shape == FIGURE_TILE && game->kinds[kind].symbol[0] == '+' && !figure->colour)
            figure->colour = COLOUR_RED;
        figure->familiar = !figure_is_lettered(figure->shape) &&
                           (figure->shape <= FIGURE_PAWN || figure->shape >= FIGURE_STONE) &&
                           span_is(span_of(game->kinds[kind].name), figure_names[figure->shape]);
    }
}

/* A drawing that was chosen by name wears its symbol unless it is the first to stand for it. */
static bool needs_tag(const bg_game *game, const Figure *figures, const KindSet *shaped, int kind)
{
    if (kind_set_has(shaped, kind) || figures[kind].familiar)
        return false;
    if (strchr(game->kinds[kind].name, '-'))
        return true;
    for (int other = 0; other < game->kind_count; other++)
        if (figures[other].shape == figures[kind].shape &&
            (figures[other].familiar || kind_set_has(shaped, other) ||
             (other < kind && !figures[other].tagged)))
            return true;
    return false;
}

bg_status read_figures(Reader *reader, Look *look)
{
    const bg_game *game = reader->game;
    Figure *figures = arena_alloc(&reader->game->arena, (size_t)game->kind_count, sizeof *figures);
    if (!figures)
        return fail_memory(reader->error);
    look->figures = figures;
    KindSet shaped = {0};
    TRY(read_blocks(reader, true, figures, &shaped));
    TRY(read_blocks(reader, false, figures, &shaped));
    choose_shapes(game, figures, &shaped);
    for (int kind = 0; kind < game->kind_count; kind++)
        figures[kind].tagged = needs_tag(game, figures, &shaped, kind);
    return BG_OK;
}
