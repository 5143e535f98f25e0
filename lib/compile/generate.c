/* Generating and counting moves from the tables. Plain moves come as sets of destinations. */
#include "compile/unusual.h"
#include "play/legal.h"

/* Where plain moves go: they are written from `words` on, or if that is NULL only counted. */
typedef struct {
    Word *words;
    size_t count;
} Sink;

ALWAYS_INLINE Sink emit(Sink sink, Word word, Set cells)
{
    if (!sink.words)
        return (Sink){NULL, sink.count + (size_t)set_count(cells)};
    FOR_EACH_BIT (to, cells)
        sink.words[sink.count++] = word | (Word)to;
    return sink;
}

/* Of some moves that may be legal, those that are. */
OUT_OF_LINE Set try_out(const Job *job, Word word, const Set *cells)
{
    Set legal = NO_CELLS;
    FOR_EACH_BIT (to, *cells)
        if (make_word(job->position, WORDS, word | (Word)to)) {
            if (last_ply_was_legal(job->position, job->view.side))
                legal |= set_of(to);
            undo_ply(job->position, WORDS);
        }
    return legal;
}

ALWAYS_INLINE Sink emit_sorted(const Job *job, Sink sink, Word word, Sorted sorted)
{
    if (set_any(sorted.unsure)) {
        Set unsure = sorted.unsure;
        sorted.legal |= try_out(job, word, &unsure);
    }
    return emit(sink, word, sorted.legal);
}

ALWAYS_INLINE Sorted sorted_within(Sorted sorted, Set cells)
{
    return (Sorted){sorted.legal & cells, sorted.unsure & cells};
}

/* The moves of a piece that has an extra, is bound, or can capture something touchy. To capture a
 * royal may be legal whatever it leaves attacked. */
ALWAYS_INLINE Sink emit_carefully(Job *job, Sink sink, Cell from, const Extra *extra, Set cells)
{
    const View *view = &job->view;
    if (extra || set_any(cells & job->touchy))
        cells = settle_moves(job, from, extra, cells);
    Set spared = cells & ~job->royals;
    Sorted sorted = from == job->bonds.royal ? sort_for_royal(view, from, spared)
                                             : sort_by_bonds(&job->bonds, from, spared);
    sorted.unsure |= cells & job->royals;
    if (extra && extra->amended) {
        Sorted promoting = sorted_within(sorted, by_mode(extra->promoting, view->occupied));
        for (uint64_t kinds = extra->options; kinds; kinds &= kinds - 1)
            sink = emit_sorted(job, sink, word_of(from, 0, __builtin_ctzll(kinds)), promoting);
        sorted = sorted_within(sorted, ~by_mode(extra->must, view->occupied));
    }
    return emit_sorted(job, sink, word_of(from, 0, BG_NONE), sorted);
}

/* The moves of those pieces that need no more than their lookups. The rest join `careful`. */
ALWAYS_INLINE Sink emit_freely(const Job *job, Sink sink, Set movers, Set touchy, Set *careful)
{
    const Entry *entries = job->view.layout->armies[job->view.side].entries;
    const Piece *slots = job->position->slots;
    const Set occupied = job->view.occupied, open = ~job->view.own;
    FOR_EACH_BIT (from, movers) {
        const Entry *entry = &entries[(size_t)piece_kind(slots[from]) * CELLS + (size_t)from];
        Set cells =
            __builtin_expect(!entry->extra, 1) ? look_up(&entry->chain, occupied) & open : touchy;
        if (__builtin_expect(entry->extra || set_any(cells & touchy), 0))
            *careful |= set_of(from);
        else
            sink = emit(sink, word_of(from, 0, BG_NONE), cells);
    }
    return sink;
}

ALWAYS_INLINE Sink emit_pieces(Job *job, Sink sink, Set movers)
{
    const Entry *entries = job->view.layout->armies[job->view.side].entries;
    const Piece *slots = job->position->slots;
    const Set occupied = job->view.occupied, open = ~job->view.own;
    Set careful = movers & job->bonds.bound;
    sink = set_any(job->touchy) ? emit_freely(job, sink, movers & ~careful, job->touchy, &careful)
                                : emit_freely(job, sink, movers & ~careful, NO_CELLS, &careful);
    FOR_EACH_BIT (from, careful) {
        const Entry *entry = &entries[piece_kind(slots[from]) * CELLS + from];
        sink =
            emit_carefully(job, sink, from, entry->extra, look_up(&entry->chain, occupied) & open);
    }
    return sink;
}

ALWAYS_INLINE Set shadowed(const View *view, Shadows shadows)
{
    Set cells = NO_CELLS;
    if (shadows.state)
        FOR_EACH_BIT (cell, pieces_of_kinds(view->position, shadows.state->kinds->words[0]))
            if (state_matches(shadows.state, view->position->slots[cell], view->side))
                cells |= shadows.cells[cell];
    return cells;
}

static Sink emit_drop(Job *job, Sink sink, const Drop *drop)
{
    const View *view = &job->view;
    Set cells = drop->plain & ~(view->occupied | shadowed(view, drop->barred));
    cells &= ~drop->doubtful;
    Set doubtful = cells & shadowed(view, drop->alarmed);
    FOR_EACH_BIT (cell, drop->doubtful & ~view->occupied)
        if (!run_trie(job, &(Mover){.from = cell}, &drop->tries[cell]))
            doubtful |= set_of(cell);
    FOR_EACH_BIT (cell, doubtful) {
        reference_drop(job->position, drop->kind, cell, job->moves);
        job->walked = true;
    }
    if (!job->position->slots[hand_slot(job->position->game, view->side, drop->kind)])
        return sink;
    return emit_sorted(job, sink, WORD_DROP | word_of(0, 0, drop->kind),
                       sort_by_bonds(&job->bonds, BG_NONE, cells & ~doubtful));
}

/* Whether a move that fits a word comes from a rule of some other piece, or of another drop. */
static bool is_foreign(const Compound *compound, const Move *move)
{
    if (!effects_fit_word(move->effects, move->count))
        return false;
    const Effect *first = move->effects;
    if (first->type == BG_RESULT_MOVE)
        return first->cell != compound->from;
    return compound->from != BG_NONE || first->kind != compound->kind;
}

/* Adds the legal compounds to `count` plain moves. SIZE_MAX if one may be among those. */
OUT_OF_LINE size_t add_compounds(Job *job, size_t count)
{
    bg_moves *moves = job->moves;
    for (size_t i = 0; i < moves->compounds.count; i++) {
        Compound *compound = &moves->compounds.items[i];
        Move move = compound_move(moves, compound);
        if (job->walked && is_foreign(compound, &move))
            return SIZE_MAX;
        compound->legal = judge_compound(&job->view, &job->bonds, &move, job->royals);
    }
    count -= moves->words.count;
    bool compelled = admit_compounds(job->position, moves);
    return (compelled ? 0 : count) + moves->words.count;
}

/* Counts the legal moves, and if `write` is true lists them. SIZE_MAX if it cannot tell them. */
ALWAYS_INLINE size_t find_moves(bg_position *position, bg_moves *moves, bool write)
{
    const bg_game *game = position->game;
    Job job;
    job.view = view_of(position, position_now(position)->side);
    job.position = position;
    job.moves = moves;
    job.walked = false;
    const Layout *layout = job.view.layout;
    const Army *army = &layout->armies[job.view.side];
    if (set_any(pieces_of_kinds(position, layout->untabled_kinds)))
        return SIZE_MAX;
    Set movers = job.view.own | set_at(position, SET_SIDES + NEUTRAL);
    job.royals = pieces_of_kinds(position, layout->royal_kinds);
    job.touchy = pieces_of_kinds(position, layout->touchy_kinds);
    find_bonds(&job.view, job.royals & job.view.own, movers, &job.bonds);

    size_t most =
        (size_t)set_count(movers) * layout->most_moves + (size_t)army->drop_count * CELLS + 1;
    if (write && (!array_reserve(&moves->words, most) || !moves->words.items)) {
        position->failure = BG_ERROR_MEMORY;
        return 0;
    }
    Sink sink = emit_pieces(&job, (Sink){write ? moves->words.items : NULL, 0}, movers);
    for (const Drop *drop = army->drops; drop < army->drops + army->drop_count; drop++)
        if (!drop->from_hand || position->slots[hand_slot(game, job.view.side, drop->kind)])
            sink = emit_drop(&job, sink, drop);
    if (write)
        moves->words.count = sink.count;
    return moves->compounds.count ? add_compounds(&job, sink.count) : sink.count;
}

static bool generate(bg_position *position, bg_moves *moves)
{
    return find_moves(position, moves, true) != SIZE_MAX;
}

static size_t count_moves(bg_position *position, bg_moves *moves)
{
    if (position_has_ended(position))
        return 0;
    moves_clear(moves, position);
    size_t count = find_moves(position, moves, false);
    if (count != SIZE_MAX && (count || !position->game->forced_pass))
        return count;
    position_generate(position, moves);
    return moves->words.count;
}

static uint64_t perft(bg_position *position, int depth, bg_moves *const *lists)
{
    bg_moves *moves = lists[depth];
    if (depth == 1)
        return count_moves(position, moves);
    position_generate(position, moves);
    uint64_t total = 0;
    FOR_EACH (word, &moves->words) {
        if (!(*word & WORD_COMPOUND ? moves_make(position, moves, *word)
                                    : make_word(position, WORDS, *word)))
            break;
        total += depth == 2 ? count_moves(position, lists[1]) : perft(position, depth - 1, lists);
        undo_ply(position, WORDS);
    }
    return total;
}

static Answer attacked(const bg_position *position, Cell cell, int side)
{
    View view = view_of(position, side);
    if (!view.layout->armies[side].origins ||
        set_any(pieces_of_kinds(position, view.layout->untabled_kinds)))
        return MAYBE;
    return is_threatened(&view, cell, (Shift){0});
}

const Generator PER_WIDTH(GENERATOR) = {generate, attacked, perft};
