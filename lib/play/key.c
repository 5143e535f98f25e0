/* A key for searches. It adds to the record's incremental key whatever else a rule might read, and
 * never asks whether one does: that is the work of the hash. */
#include "play/position.h"

static uint64_t key_of_ages(const bg_position *position)
{
    uint64_t key = 0;
    FOR_EACH (kind, &position->game->kinds_with_rights)
        FOR_EACH_CELL (cell, position, SET_KINDS + *kind)
            if (position->slots[cell] & PIECE_UNMOVED)
                key += slot_key(cell, PIECE_UNMOVED);
    return key;
}

static uint64_t key_of_ply(const bg_position *position, const Record *record)
{
    uint64_t cells = (uint64_t)(uint16_t)record->from << 16 | (uint16_t)record->to;
    uint64_t key = hash_mix(record->passed, cells << 32 | record->mover);
    for (size_t i = record->first_change; i < position_changes_end(position, record); i++) {
        const Change *change = &position->changes.items[i];
        key += hash_mix(slot_key(change->slot, change->before), change->captured);
    }
    return key;
}

static uint64_t key_of_history(const bg_position *position)
{
    uint64_t key = 0;
    for (int ago = 0; ago < position->game->memory; ago++) {
        const Record *record = position_record(position, ago);
        if (record && last_move_may_be_read(position->game, record))
            key = hash_mix(key, key_of_ply(position, record));
    }
    return key;
}

uint64_t bg_position_key(const bg_position *position)
{
    uint64_t key = position_now(position)->key + key_of_ages(position) + key_of_history(position);
    return hash_mix(key, position_phase(position));
}
