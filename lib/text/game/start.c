/* What a game's rules take from its start position: XBetza's `ii` asks where a kind starts. */
#include "text/game/reader.h"
#include "text/position/position.h"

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

bg_status fill_start_zones(Reader *reader)
{
    if (!reader->start_zones.count)
        return BG_OK;
    Buffer ignored = {0};
    Setup setup = {.warnings = &ignored};
    TRY(position_create(reader->game, &setup.position, reader->error));
    bg_position_set_evaluator(setup.position, BG_EVALUATOR_REFERENCE);
    const bg_status status = start_read(&setup);
    FOR_EACH (wanted, &reader->start_zones)
        narrow_zone(setup.position, wanted);
    if (status != BG_OK)
        warn_at(reader, reader->start_zones.items->term,
                "the 'ii' of %.*s needs a start position for this board",
                SPAN_ARGS(reader->start_zones.items->term));
    bg_position_free(setup.position);
    buffer_destroy(&ignored);
    return status == BG_ERROR_MEMORY ? fail_memory(reader->error) : BG_OK;
}
