#include "rules/compose.h"

typedef struct {
    Track *items;
    size_t count;
    const Piece *slots;
} Tracks;

/* The track of the piece that stands on a cell. */
static Track *track_at(Tracks *tracks, Cell cell)
{
    FOR_EACH (track, tracks)
        if (track->at == cell)
            return track;
    Piece piece = tracks->slots[cell];
    tracks->items[tracks->count] =
        (Track){cell, cell, piece, piece, {.type = BG_RESULT_TOUCH}, false};
    return &tracks->items[tracks->count++];
}

static Piece changed(Piece piece, int side, int kind, Frame frame)
{
    return piece_of(side == BG_NONE ? piece_side(piece) : side,
                    kind == BG_NONE ? piece_kind(piece) : kind) |
           (Piece)frame << 24;
}

/* Notes all that a result does to a piece, but for taking it away from its cell. */
static void note_change(Tracks *tracks, const Effect *effect)
{
    Track *track = track_at(tracks, effect->cell);
    if (effect->type == BG_RESULT_MOVE)
        track->last = *effect;
    track->is = changed(track->is, effect->type == BG_RESULT_CONVERT ? effect->side : BG_NONE,
                        effect->type == BG_RESULT_BECOME ? effect->kind : BG_NONE,
                        effect->type == BG_RESULT_MOVE ? effect->frame : piece_frame(track->is));
}

static Track new_track(const Effect *effect)
{
    if (effect->type != BG_RESULT_PUT)
        return (Track){BG_NONE, BG_NONE, .last = *effect, .is_other = true};
    return (Track){BG_NONE, effect->cell, 0, piece_of(effect->side, effect->kind), *effect, false};
}

/* A result such as `untouch`, which speaks of a cell as its stage leaves it, lapses once a later
 * stage changes that cell. */
static void drop_lapsed(Tracks *tracks, const Effect *effect)
{
    for (size_t i = tracks->count; i--;) {
        const Track *track = &tracks->items[i];
        if (track->is_other && track->last.cell != BG_NONE &&
            (track->last.cell == effect->cell || track->last.cell == effect_target(effect)))
            tracks->items[i] = tracks->items[--tracks->count];
    }
}

size_t tracks_follow(Track *items, size_t count, const Piece *slots, const Effect *effects,
                     size_t effect_count)
{
    Tracks tracks = {items, count, slots};
    for (size_t i = 0; i < effect_count; i++)
        drop_lapsed(&tracks, &effects[i]);
    for (size_t i = 0; i < effect_count; i++)
        if (result_has(effects[i].type, RESULT_NEEDS_PIECE))
            note_change(&tracks, &effects[i]);
    for (size_t i = 0; i < effect_count; i++) {
        Cell victim = effects_victim(slots, effects, effect_count, i);
        if (victim != BG_NONE)
            track_at(&tracks, victim)->at = BG_NONE;
    }
    FOR_EACH (track, &tracks)
        if (track->at != BG_NONE && track->last.type == BG_RESULT_MOVE)
            track->at = track->last.to;
    for (size_t i = 0; i < effect_count; i++)
        if (!result_has(effects[i].type, RESULT_NEEDS_PIECE))
            tracks.items[tracks.count++] = new_track(&effects[i]);
    return tracks.count;
}

/* The turn that takes the piece from the way it faced to the way it faces. */
static Frame turn_of(const bg_game *game, int mover, const Track *track)
{
    if (!game->kinds[piece_kind(track->is)].carried)
        return 0;
    const Lattice *lattice = board_lattice(game->board);
    int side = piece_side(track->is) == NEUTRAL ? mover : piece_side(track->is);
    return frame_compose(lattice, piece_frame(track->is),
                         frame_inverse(lattice, piece_facing(game, track->was, track->from, side)));
}

static size_t effects_of_piece(const bg_game *game, int mover, const Track *track, Effect *out)
{
    size_t count = 0;
    if (piece_kind(track->is) != piece_kind(track->was))
        out[count++] =
            (Effect){BG_RESULT_BECOME, .kind = (int16_t)piece_kind(track->is), .cell = track->from};
    if (piece_side(track->is) != piece_side(track->was))
        out[count++] =
            (Effect){BG_RESULT_CONVERT, (uint8_t)piece_side(track->is), .cell = track->from};
    if (count && track->last.type == BG_RESULT_TOUCH)
        return count;
    out[count] = track->last;
    out[count].cell = track->from;
    out[count].frame = turn_of(game, mover, track);
    return count + 1;
}

size_t tracks_effects(const bg_game *game, int mover, const Track *tracks, size_t count,
                      Effect *out)
{
    Effect *end = out;
    for (const Track *track = tracks; track < tracks + count; track++) {
        if (track->is_other) {
            *end++ = track->last;
        } else if (track->at == BG_NONE) {
            if (track->from != BG_NONE)
                *end++ = (Effect){BG_RESULT_CAPTURE, .cell = track->from};
        } else if (track->from == BG_NONE) {
            *end = track->last;
            end->type = BG_RESULT_PUT;
            end->side = (uint8_t)piece_side(track->is);
            end->kind = (int16_t)piece_kind(track->is);
            end++->cell = track->at;
        } else {
            end += effects_of_piece(game, mover, track, end);
        }
    }
    return (size_t)(end - out);
}

uint64_t tracks_key(const Track *tracks, size_t count)
{
    uint64_t key = 0;
    for (const Track *track = tracks; track < tracks + count; track++) {
        uint64_t cells = (uint64_t)(track->from + 1) << 48 | (uint64_t)(track->at + 1) << 32;
        if (track->is_other)
            key += effects_key(&track->last, 1);
        else if (cells)
            key += hash_mix(0, cells | (track->at == BG_NONE ? 0 : track->is));
    }
    return key;
}

bool tracks_cancel(const Track *tracks, size_t count)
{
    for (const Track *track = tracks; track < tracks + count; track++)
        if (track->is_other || track->at != track->from ||
            (track->at != BG_NONE && (track->is ^ track->was) & ~(Piece)PIECE_UNMOVED))
            return false;
    return true;
}
