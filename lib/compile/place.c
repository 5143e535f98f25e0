/* The evaluator of a game that only places. A plain first stage and its placing make one word. Any
 * other first stage goes on as in every game. */
#include "compile/placing.h"
#include "compile/run.h"
#include "play/cells.h"
#include "play/legal.h"
#include "play/make.h"
#include "play/ply.h"
#include "play/stages.h"

static const Evaluator *first_stages(const bg_position *position)
{
    return tables_of(position)->placings->first_stages;
}

/* ---- The cells for one first stage, which is on the board ---- */

static void add_shots(const Piece *slots, Shots shots, uint64_t *cells)
{
    for (const Shot *shot = shots.items, *end = shot + shots.count; shot < end;)
        if (slots[shot->cell]) {
            shot += shot->skip;
        } else {
            cells[shot->cell >> 6] |= (uint64_t)shot->is_target << (shot->cell & 63);
            shot++;
        }
}

/* Finds the cells of each `each cell` of a stage. False if its tests leave none. */
static bool choose_cells(const Asker *asker, const Rule *stage, int words, Bitset chosen[2])
{
    for (int i = 0; i < words; i++)
        chosen[0][i] = chosen[1][i] = UINT64_MAX;
    for (const Clause *clause = stage->clauses; clause < stage->clauses + stage->clause_count;
         clause++) {
        const Test *test = &clause->test;
        if (clause->type != CLAUSE_TEST)
            continue;
        if (!test_reads_cell(test)) {
            if (!test_passes(asker, test, (Spot){0}))
                return false;
            continue;
        }
        int which = test->point.mark - MARK_FIRST_LINE;
        Bitset cells;
        test_cells(asker, test, cells);
        for (int i = 0; i < words; i++)
            chosen[which][i] &= cells[i];
        if (bitset_is_empty(chosen[which], words))
            return false;
    }
    return true;
}

/* The word of moving the one piece in a set, if that cannot move by itself; or else 0. */
static Word word_of_moving(const bg_position *position, const uint64_t *pieces)
{
    const int words = bitset_words(position->game);
    int word = 0;
    while (word < words && !pieces[word])
        word++;
    if (word == words || pieces[word] & (pieces[word] - 1) ||
        !bitset_is_empty(pieces + word + 1, words - word - 1))
        return 0;
    Cell cell = 64 * word + __builtin_ctzll(pieces[word]);
    Piece piece = position->slots[cell];
    return piece && !position->game->kinds[piece_kind(piece)].rules.count ? word_that_shifts(cell)
                                                                          : 0;
}

static Word word_of_putting(const Result *put, int mover)
{
    return word_that_puts(side_meant(put->side, mover), put->kind);
}

/* Writes the cells, and says in `placing` what goes there. False if no one word can say that. */
static bool find_cells(const Asker *asker, int kind, Word *placing, uint64_t *cells)
{
    const bg_position *position = asker->position;
    const bg_game *game = position->game;
    const Shots *shots = tables_of(position)->placings->shots[kind];
    const RuleList stages = game->kinds[kind].stage_rules;
    const int words = bitset_words(game);
    for (int i = 0; i < words; i++)
        cells[i] = 0;
    if (shots) {
        add_shots(position->slots, shots[asker->side * game->cell_count + asker->origin], cells);
        *placing = word_of_putting(placing_result(stages.items), asker->side);
        return true;
    }
    FOR_EACH (stage, &stages) {
        Bitset chosen[2];
        if (!choose_cells(asker, stage, words, chosen))
            continue;
        const Result *result = placing_result(stage);
        const bool puts = result->type == BG_RESULT_PUT;
        Word word = puts ? word_of_putting(result, asker->side)
                         : word_of_moving(position, chosen[result->point.mark - MARK_FIRST_LINE]);
        if (!word || (*placing && *placing != word))
            return false;
        *placing = word;
        const bool is_second = (puts ? result->point : result->to).mark != MARK_FIRST_LINE;
        for (int i = 0; i < words; i++)
            cells[i] |= is_second ? chosen[1][i] : chosen[0][i];
    }
    return true;
}

/* Gives the word that a plain first stage and a cell make, less that cell; or 0 if there is none.
 */
static Word place_after(bg_position *position, Word first, uint64_t *cells)
{
    const Cell from = word_origin(first), to = word_target(first);
    const Piece mover = position->slots[from], victim = position->slots[to];
    const Piece moved = mover & ~(Piece)PIECE_UNMOVED;
    const Asker asker = {position, position_now(position)->side, to, .attacking = false};
    replace_piece(position, position->words, from, mover, 0);
    replace_piece(position, position->words, to, victim, moved);
    position->edits++;
    Word placing = 0;
    bool fits = find_cells(&asker, piece_kind(mover), &placing, cells);
    replace_piece(position, position->words, to, moved, victim);
    replace_piece(position, position->words, from, 0, mover);
    position->edits++;
    return fits && placing && !bitset_is_empty(cells, bitset_words(position->game))
               ? first | placing
               : 0;
}

/* ---- Lists ---- */

static void add_words(bg_position *position, Word word, const uint64_t *cells, bg_moves *moves)
{
    if (!array_reserve(&moves->words, position->game->cell_count)) {
        position->failure = BG_ERROR_MEMORY;
        return;
    }
    Word *out = moves->words.items + moves->words.count;
    for (int i = 0; i < bitset_words(position->game); i++)
        for (uint64_t bits = cells[i]; bits; bits &= bits - 1)
            *out++ = word_with_place(word, 64 * i + __builtin_ctzll(bits));
    moves->words.count = (size_t)(out - moves->words.items);
}

static void add_by_search(bg_position *position, const bg_moves *firsts, Word first,
                          bg_moves *moves)
{
    Effect scratch[SCRATCH_RESULTS];
    Move move = moves_get(firsts, first, scratch);
    const bool dropping = move.from == BG_NONE;
    move.kind = dropping ? move.kind : piece_kind(position->slots[move.from]);
    Trial trial;
    trial_begin(&trial, position, moves->side, move.kind, dropping ? move.to : move.from, moves,
                BG_NONE);
    trial.dropping = dropping;
    stages_accept(&trial, &move, false);
    trial_end(&trial);
}

/* Only a compound that moves a piece, and does one thing more, could equal a word. */
static bool is_listed(const bg_moves *moves, const Compound *compound)
{
    const Move move = compound_move(moves, compound);
    if (move.count != 2 || move.effects[0].type != BG_RESULT_MOVE ||
        !result_has(move.effects[1].type, RESULT_MAY_CAPTURE))
        return false;
    FOR_EACH (word, &moves->words) {
        Effect scratch[SCRATCH_RESULTS];
        if (word_place(*word) == effect_target(&move.effects[0]) ||
            word_place(*word) == effect_target(&move.effects[1]))
            if (effects_equal(placing_move(*word, scratch).effects, move.effects, 2))
                return true;
    }
    return false;
}

static void list_first_stages(bg_position *position, bg_moves *firsts)
{
    const bg_moves *outer = position->first_stages;
    position->first_stages = firsts;
    first_stages(position)->list_all(position, firsts);
    moves_complete(firsts, position);
    position->first_stages = outer;
}

/* Gives the count of legal moves. Unless it `lists`, the list is scratch. */
static size_t find_moves(bg_position *position, bg_moves *moves, bool lists)
{
    bg_moves *firsts = moves_borrow(position);
    if (!firsts)
        return 0;
    list_first_stages(position, firsts);
    size_t count = 0;
    FOR_EACH (first, &firsts->words) {
        Bitset cells;
        Word word = word_form(*first) == FORM_PLAIN ? place_after(position, *first, cells) : 0;
        if (!word)
            add_by_search(position, firsts, *first, moves);
        else if (lists)
            add_words(position, word, cells, moves);
        else
            count += (size_t)bitset_count(cells, bitset_words(position->game));
    }
    moves_return(position, firsts);
    if (!lists && moves->compounds.count) {
        moves_clear(moves, position);
        return find_moves(position, moves, true);
    }
    FOR_EACH (compound, &moves->compounds)
        compound->legal = is_listed(moves, compound) ? NO : YES;
    admit_compounds(position, moves, false);
    return count + moves->words.count;
}

/* ---- The evaluator's calls. A hook must see whole moves, so it gets no words. ---- */

static void list_all(bg_position *position, bg_moves *moves)
{
    if (position->hook)
        first_stages(position)->list_all(position, moves);
    else
        find_moves(position, moves, true);
}

/* Each first stage gives at least one move, whether or not it can go on. */
static bool has_move(bg_position *position, bg_moves *moves)
{
    if (position->hook)
        return first_stages(position)->has_move(position, moves);
    const bg_moves *outer = position->first_stages;
    position->first_stages = moves;
    bool has = first_stages(position)->has_move(position, moves);
    position->first_stages = outer;
    return has;
}

static size_t count_moves(bg_position *position, bg_moves *scratch)
{
    moves_clear(scratch, position);
    if (!position->hook && !position->game->forced_pass)
        return position_has_ended(position) ? 0 : find_moves(position, scratch, false);
    position_generate(position, scratch);
    return scratch->words.count;
}

static uint64_t count_replies(bg_position *position, const bg_moves *moves, bg_moves *scratch)
{
    uint64_t total = moves ? 0 : count_moves(position, scratch);
    for (size_t i = 0; moves && i < moves->words.count; i++) {
        if (!ply_play(position, moves, moves->words.items[i]))
            break;
        total += count_moves(position, scratch);
        position_undo(position);
    }
    return total;
}

static size_t find_attackers(bg_position *position, Cell target, int side, Cell *out, size_t most)
{
    return first_stages(position)->find_attackers(position, target, side, out, most);
}

const Evaluator placing_evaluator = {list_all,      list_all,       has_move,
                                     count_replies, find_attackers, run_piece,
                                     run_deferred,  run_capture,    NULL};
