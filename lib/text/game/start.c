/* What a game's rules take from its start position: homes, and the cells where a kind starts,
 * which `own-start` and XBetza's `ii` ask for. */
#include "text/game/reader.h"
#include "text/position/position.h"

#include <stdio.h>

enum { LONGEST_ZONE_NAME = 96 };

static void narrow_zone(const bg_position *start, const StartZone *wanted)
{
    const bg_game *game = bg_position_game(start);
    uint8_t *sides = (uint8_t *)game->zones[wanted->zone].sides;
    for (Cell cell = 0; cell < game->cell_count; cell++) {
        const bg_piece piece = bg_position_piece(start, cell);
        const bool counts = piece.kind == wanted->kind && piece.side != NEUTRAL;
        sides[cell] = (uint8_t)(counts ? 1U << piece.side : 0);
    }
}

bg_status own_start_zone(Reader *reader, Span word, int *out)
{
    bg_game *game = reader->game;
    const int kind = (int)(reader->own_kind - game->kinds);
    FOR_EACH (known, &reader->start_zones)
        if (known->kind == kind) {
            *out = known->zone;
            return BG_OK;
        }
    char name[LONGEST_ZONE_NAME];
    snprintf(name, sizeof name, "%s:start", reader->own_kind->name);
    *out = game->zone_count;
    uint8_t *sides;
    TRY(game_add_zone(game, name, &sides, reader->error));
    memset(sides, UINT8_MAX, (size_t)game->cell_count);
    reader->first_start = reader->first_start.at ? reader->first_start : word;
    return array_push(&reader->start_zones, (StartZone){*out, kind, word})
               ? BG_OK
               : fail_memory(reader->error);
}

/* XBetza is only warned of. */
static bg_status refuse_missing_start(Reader *reader)
{
    const Span word = reader->first_home.at ? reader->first_home : reader->first_start;
    if (word.at)
        return scan_fail(word, reader->error, "'%.*s' needs a start position for this board",
                         SPAN_ARGS(word));
    warn_at(reader, reader->start_zones.items->term,
            "the 'ii' of %.*s needs a start position for this board",
            SPAN_ARGS(reader->start_zones.items->term));
    return BG_OK;
}

bg_status learn_from_start(Reader *reader)
{
    if (!reader->start_zones.count && !reader->first_home.at)
        return BG_OK;
    Buffer ignored = {0};
    Setup setup = {.warnings = &ignored};
    TRY(position_create(reader->game, &setup.position, reader->error));
    bg_position_set_evaluator(setup.position, BG_EVALUATOR_REFERENCE);
    bg_status status = start_read(&setup);
    FOR_EACH (wanted, &reader->start_zones)
        narrow_zone(setup.position, wanted);
    if (is_shortage(status))
        status = fail_memory(reader->error);
    else if (status != BG_OK)
        status = refuse_missing_start(reader);
    else if (reader->first_home.at)
        status = find_homes(reader, setup.position);
    bg_position_free(setup.position);
    buffer_destroy(&ignored);
    return status;
}
