/* Reading `compel`: compulsion by a measure. */
#include "text/game/reader.h"

static bg_status find_centres(bg_game *game, bg_error *error)
{
    Centre *centres = arena_alloc(&game->arena, (size_t)game->cell_count, sizeof *centres);
    game->centres = centres;
    return centres ? board_centres(game->board, centres, error) : fail_memory(error);
}

bg_status need_centres(Reader *reader)
{
    return reader->game->centres ? BG_OK : find_centres(reader->game, reader->error);
}

static bg_status read_compulsion(Reader *reader, const Statement *statement, Compulsion *out)
{
    static const char *const extremes[] = {"most", "least", NULL};
    static const char *const measures[] = {"length", "captures", "mover", NULL};
    Span span = statement->rest;
    int extreme, measure;
    TRY(scan_choice(&span, extremes, "'most' or 'least'", &extreme, reader->error));
    TRY(scan_choice(&span, measures, "'length', 'captures' or 'mover'", &measure, reader->error));
    *out = (Compulsion){(Measure)measure, .least = extreme == 1, .state.who = WHO_OCCUPIED};
    if (measure == MEASURE_LENGTH)
        TRY(need_centres(reader));
    else if (measure == MEASURE_MOVER || !(scan_done(&span) || opens_rule_part(span)))
        TRY(read_state(reader, &span, &out->state));
    return read_position_rule(reader, statement, span, &out->rule);
}

bg_status read_compulsions(Reader *reader)
{
    bg_game *game = reader->game;
    Compulsion *all = room_for_statements(reader, KEY_COMPEL, sizeof *all);
    if (!all)
        return fail_memory(reader->error);
    game->compulsions.items = all;
    FOR_EACH (statement, &reader->outline.statements)
        if (statement->keyword == KEY_COMPEL)
            TRY(read_compulsion(reader, statement, &all[game->compulsions.count++]));
    return BG_OK;
}
