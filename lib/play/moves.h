/* Move lists. `words` is the list. The moves that fit no word are kept whole in `compounds`, where
 * equal sets of results are merged; a compound is in the list once a word points to it. */
#pragma once

#include "play/evaluator.h"

typedef struct {
    uint64_t key;
    uint32_t first_effect, effect_count;
    uint32_t precedence; /* among the rules that give this move, the least names its mover */
    int kind;
    Cell from, to, written;
    bool compulsory;
    Answer legal;
} Compound;

typedef ARRAY(Word) Words;

struct bg_moves {
    Words words;
    ARRAY(Stem) stems;
    Words spare_words; /* for first stages */
    ARRAY(Compound) compounds;
    Effects effects;
    ARRAY(uint32_t) index; /* of a long list's compounds, by key: open addressing, 0 for free */
    bool merged_movers;    /* some compound was given by two pieces, or with two destinations */

    /* The position that it was filled in. */
    const bg_game *game;
    uint64_t serial;
    int side;
    /* Whether some word may have results that moves_get cannot give, until moves_complete turns it
     * into a compound. Deferred results are then worked out in `snapshot`, a copy of the position.
     */
    bool is_abridged;
    bool failed; /* memory ran out in that */
    bg_position *snapshot;
    uint64_t snapshot_game; /* the serial of its game's tables */

    /* Filled when first asked for. */
    char *text;
    ARRAY(size_t) names; /* offsets into `text` */
    ARRAY(bg_change) changes;
};

static inline void moves_clear(bg_moves *moves, const bg_position *position)
{
    moves->words.count = moves->compounds.count = moves->effects.count = 0;
    moves->index.count = moves->names.count = moves->stems.count = 0;
    moves->is_abridged = moves->failed = moves->merged_movers = false;
    moves->game = position->game;
    moves->serial = position_now(position)->serial;
    moves->side = position_now(position)->side;
}

/* The precedence of a kind's rule. Its drops come after its other rules. */
static inline uint32_t precedence_of(const bg_game *game, int kind, bool dropping, size_t rule)
{
    return (uint32_t)kind << 22 | (uint32_t)(rule + (dropping ? game->kinds[kind].rules.count : 0));
}

/* Adds a compound, or merges it with its equal. False if memory runs out. */
bool moves_merge(bg_moves *moves, const Move *move, uint32_t precedence, bool compulsory);
bool moves_has_compound(const bg_moves *moves, const Move *move);

static inline Move compound_move(const bg_moves *moves, const Compound *c)
{
    return (Move){&moves->effects.items[c->first_effect],
                  c->effect_count,
                  c->kind,
                  c->from,
                  c->to,
                  c->written};
}

static inline const Stem *moves_stem(const bg_moves *moves, Word word)
{
    return &moves->stems.items[(word & ~WORD_STEM) >> 16];
}

/* The word of a stem's first stage; any other word is given back. */
static inline Word moves_first_stage(const bg_moves *moves, Word word)
{
    return word & WORD_STEM ? moves_stem(moves, word)->first : word;
}

/* Lets a list that the position has just filled give its moves' results later, by itself. */
void moves_keep_position(bg_moves *moves, bg_position *position);
/* Turns each word that is abridged into a compound, in the position that filled the list. */
void moves_complete(bg_moves *moves, bg_position *position);

/* The move of a word in a list that is not abridged. `scratch` may come to hold its results. */
Move moves_get(const bg_moves *moves, Word word, Effect *scratch);

/* Likewise for any word that defers nothing, in any list, with STEM_RESULTS of scratch. */
Move moves_whole(const bg_moves *moves, Word word, Effect *scratch);

/* Likewise by index, in any list. Past the end, it has no results and no cells. */
Move moves_at(const bg_moves *moves, size_t index, Effect scratch[SCRATCH_RESULTS]);

/* Fails unless the list was filled in this position and has such an index. */
bg_status moves_check(const bg_moves *moves, const bg_position *position, size_t index,
                      bg_error *error);

/* Makes the move of a word. False, with the position's `failure` set, if memory runs out. */
bool moves_make(bg_position *position, const bg_moves *moves, Word word);

/* A list for a while, from the position's own. NULL, with `failure` set, if memory runs out. */
bg_moves *moves_borrow(bg_position *position);
void moves_return(bg_position *position, bg_moves *moves);
