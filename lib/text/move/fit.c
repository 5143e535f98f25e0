/* How well a text fits a move. Besides our own names, one grammar covers SAN, long algebraic, UCI,
 * USI and UCCI:
 *
 *     [symbol] [origin, or its file or rank] {[sign] cell on the way} [sign] cell [promotion] marks
 *     [symbol] [@ or *] cell marks
 *
 * Cells may have any names, so a text is not cut up beforehand. It is held against one move, whose
 * piece and cells say what each part would have to be. */
#include "text/move/parts.h"

/* A text being held against a move, with one of its mentions taken as the destination. */
typedef struct {
    const bg_position *position;
    const MoveText *text;
    const Move *move;
    Shape shape;
    Cell partner;
    Span tail; /* all after the destination */
    bool has_symbol, has_origin, has_whole_origin;
} Attempt;

/* What has been read between the origin and the destination. */
typedef struct {
    size_t cells, victims;
    bool marks_capture, after_sign;
} Way;

static int add_fits(int a, int b)
{
    return MIN(a | b, FIT_NONE);
}

/* In a game whose promoted pieces have a +, so has a promoting move. Only SAN means check by it. */
static bool plus_promotes(const Attempt *attempt)
{
    const bg_game *game = attempt->position->game;
    bool is_san = game->check && attempt->text->notation != BG_NOTATION_USI &&
                  (attempt->has_symbol || !attempt->has_whole_origin);
    for (int kind = 0; !is_san && kind < game->kind_count; kind++)
        if (*game->kinds[kind].symbol == '+')
            return true;
    return false;
}

static bool tail_fits(const Attempt *attempt)
{
    Span tail = attempt->tail;
    int promotion = attempt->shape.promotion;
    const Kind *kinds = attempt->position->game->kinds;
    if (promotion != BG_NONE && is_promotion(tail, &kinds[promotion]))
        return true;
    /* A pawn that turns into a wall may name the piece that it would have become. */
    if (promotion != BG_NONE && *kinds[promotion].symbol == '*' && span_length(tail) == 1 &&
        ascii_is_letter(*tail.at))
        return true;
    if (skip_sign(&tail, "+") && plus_promotes(attempt))
        return promotion != BG_NONE && *kinds[promotion].symbol == '+' && are_marks(tail);
    skip_sign(&tail, "="); /* a promotion declined */
    return (promotion == BG_NONE || *kinds[promotion].symbol == '*') && are_marks(tail);
}

static bool can_take_on_the_way(const Kind *kind)
{
    FOR_EACH (rule, &kind->rules)
        for (int i = 0; i < rule->clause_count; i++)
            if (rule->clauses[i].type == CLAUSE_RESULT &&
                rule->clauses[i].result.type == BG_RESULT_CAPTURE)
                return true;
    return false;
}

static bool are_neighbours(const bg_board *board, Cell a, Cell b)
{
    Vector p = grid_place(board, a), q = grid_place(board, b);
    return MAX(abs(p.x - q.x), abs(p.y - q.y)) == 1;
}

/* A piece that takes two steps may name the cell between them, though it finds nothing there. */
static bool may_step_over(const Attempt *attempt, Cell cell)
{
    const bg_game *game = attempt->position->game;
    const Shape *shape = &attempt->shape;
    return attempt->has_whole_origin && !attempt->position->slots[cell] &&
           board_is_grid(game->board) && are_neighbours(game->board, shape->from, cell) &&
           are_neighbours(game->board, cell, shape->to) && shape->kind != BG_NONE &&
           can_take_on_the_way(&game->kinds[shape->kind]);
}

static int fit_arrival(const Attempt *attempt, Way way)
{
    const Shape *shape = &attempt->shape;
    size_t victims = 0;
    for (size_t i = 0; i < attempt->move->count; i++)
        victims += attempt->move->effects[i].type == BG_RESULT_CAPTURE &&
                   move_takes_on_the_way(attempt->move, attempt->move->effects[i].cell);
    if ((way.cells || shape->type == SHAPE_STAYS) && way.victims != victims)
        return FIT_NONE;
    bool is_bare = !attempt->has_symbol && !attempt->has_origin;
    if ((way.marks_capture && !shape->captures) || !tail_fits(attempt))
        return FIT_NONE;
    if (shape->captures && !way.marks_capture && !way.victims)
        return is_bare ? FIT_NONE : FIT_CAPTURE_UNMARKED;
    return 0;
}

/* `lead` runs from the origin to the destination. */
static int fit_way(const Attempt *attempt, Span lead, Way way)
{
    if (lead.at == lead.end)
        return fit_arrival(attempt, way);
    int best = FIT_NONE;
    Span rest = lead;
    if (!way.after_sign && skip_sign(&rest, "xX:-")) {
        Way signed_way = {way.cells, way.victims, way.marks_capture || *lead.at != '-', true};
        best = fit_way(attempt, rest, signed_way);
    }
    FOR_EACH (mention, attempt->text) {
        if (mention->at != lead.at || mention->end > lead.end || way.cells > attempt->move->count)
            continue;
        bool takes = move_takes_on_the_way(attempt->move, mention->cell) &&
                     (attempt->has_whole_origin || way.marks_capture);
        if (!takes && (way.cells || !may_step_over(attempt, mention->cell)))
            continue;
        Way further = {way.cells + 1, way.victims + takes, way.marks_capture, false};
        int fit = fit_way(attempt, (Span){NULL, mention->end, lead.end}, further);
        best = MIN(best, fit);
    }
    return best;
}

static int fit_origin(Attempt *attempt, Span lead)
{
    const bg_game *game = attempt->position->game;
    CellName scratch;
    Span name = cell_write(game->board, attempt->shape.from, attempt->text->notation, &scratch);
    const Span parts[] = {name, name_file(name), name_rank(name), span_of("")};
    bool names_piece = attempt->has_symbol || (attempt->shape.type != SHAPE_PASSES &&
                                               goes_without_symbol(game, attempt->shape.kind));
    int best = FIT_NONE;
    for (size_t i = 0; i < (names_piece ? COUNT_OF(parts) : 1); i++) {
        Span rest = lead;
        int fit = skip_word(&rest, parts[i]);
        attempt->has_whole_origin = i == 0;
        attempt->has_origin = span_length(parts[i]) > 0;
        if (fit != FIT_NONE)
            fit = add_fits(fit, fit_way(attempt, rest, (Way){0}));
        best = MIN(best, fit);
    }
    return best;
}

static int fit_drop(const Attempt *attempt, Span lead)
{
    const bg_game *game = attempt->position->game;
    int kind = attempt->shape.kind;
    bool is_marked = skip_sign(&lead, "@*");
    if (lead.at < lead.end || !are_marks(attempt->tail))
        return FIT_NONE;
    if (attempt->has_symbol ? !is_marked
                            : !goes_without_symbol(game, kind) && !is_only_drop(game, kind))
        return FIT_NONE;
    return is_marked ? 0 : FIT_DROP_UNMARKED;
}

/* `lead` is all before the destination. */
static int fit_lead(Attempt *attempt, Span lead)
{
    const Shape *shape = &attempt->shape;
    const Kind *kind = shape->kind == BG_NONE ? NULL : &attempt->position->game->kinds[shape->kind];
    int best = FIT_NONE;
    for (int spelling = 0; spelling < (kind ? 3 : 1); spelling++) {
        Span rest = lead;
        int fit = 0;
        attempt->has_symbol = spelling > 0;
        if (spelling)
            fit = skip_symbol(&rest, spelling == 1
                                         ? san_symbol(kind)
                                         : span_of(*kind->symbol ? kind->symbol : kind->name));
        if (fit == FIT_NONE)
            continue;
        if (spelling && attempt->partner != BG_NONE)
            fit |= FIT_CASTLING_AS_STEP;
        fit = add_fits(fit, shape->type == SHAPE_PUTS ? fit_drop(attempt, rest)
                                                      : fit_origin(attempt, rest));
        best = MIN(best, fit);
    }
    return best;
}

/* Equal results are one move, which has one origin though several pieces may make it. */
static bool piece_can_make(bg_position *position, Cell cell, const Move *move)
{
    bg_moves *own = moves_borrow(position);
    bg_status status = own ? bg_position_moves_from(position, cell, own, NULL) : BG_ERROR_MEMORY;
    bool can = !status && bg_moves_find(own, effects_key(move->effects, move->count)) != BG_NONE;
    moves_return(position, own);
    if (status != BG_OK)
        position->failure = status;
    return can;
}

/* A piece that stays, or passes, is written as going to its own cell. Engines write a pass that no
 * piece makes with any one cell twice. */
static int fit_staying(bg_position *position, Attempt attempt, Span lead, const Mention *mention)
{
    Cell cell = attempt.shape.from = attempt.shape.to = mention->cell;
    if (attempt.shape.type == SHAPE_PASSES &&
        span_same(lead, (Span){NULL, mention->at, mention->end}))
        return are_marks(attempt.tail) ? 0 : FIT_NONE;
    if (!position->slots[cell])
        return FIT_NONE;
    attempt.shape.kind = piece_kind(position->slots[cell]);
    int fit = fit_lead(&attempt, lead);
    bool is_its_move = fit != FIT_NONE &&
                       (cell == attempt.move->from || piece_can_make(position, cell, attempt.move));
    return is_its_move ? fit : FIT_NONE;
}

static int fit_mention(bg_position *position, Attempt *attempt, const Mention *mention)
{
    const Shape *shape = &attempt->shape;
    Span lead = {NULL, attempt->text->text.at, mention->at};
    attempt->tail = (Span){NULL, mention->end, attempt->text->text.end};
    if (shape->type == SHAPE_STAYS || shape->type == SHAPE_PASSES)
        return fit_staying(position, *attempt, lead, mention);
    if (mention->cell == shape->to)
        return fit_lead(attempt, lead);
    if (attempt->partner != BG_NONE &&
        (mention->cell == attempt->partner || mention->cell == attempt->move->to))
        return add_fits(FIT_CASTLING_AS_STEP, fit_lead(attempt, lead));
    return FIT_NONE;
}

static int fit_forms(bg_position *position, const Move *move, const MoveText *text)
{
    Attempt attempt = {position, text, move, .shape = move_shape(position, move),
                       .partner = castling_partner(position, move)};
    const Shape *shape = &attempt.shape;
    if (text->type == WORD_PASS && shape->type == SHAPE_PASSES)
        return FIT_FORM;
    if (attempt.partner != BG_NONE &&
        text->type == (castles_short(position->game->board, shape->from, attempt.partner)
                           ? WORD_SHORT_CASTLING
                           : WORD_LONG_CASTLING))
        return FIT_FORM;
    int best = FIT_NONE;
    for (int i = 0; shape->type != SHAPE_OTHER && i < text->count; i++) {
        const Mention *mention = &text->items[i];
        int fit = fit_mention(position, &attempt, mention);
        CellName scratch;
        if (fit != FIT_NONE)
            fit |= skip_word(
                &(Span){NULL, mention->at, mention->end},
                cell_write(position->game->board, mention->cell, text->notation, &scratch));
        best = MIN(best, fit);
    }
    return add_fits(FIT_FORM, best);
}

/* Whether the text is all of a name: 0, FIT_OTHER_CASE or FIT_NONE. Empties the name. */
static int fit_whole(Span text, Buffer *name)
{
    int fit = skip_word(&text, span_of(buffer_text(name)));
    name->bytes.count = 0;
    return text.at == text.end ? fit : FIT_NONE;
}

/* A long name is read in every notation, and a short one only where the cells are the board's. */
static int fit_names(bg_position *position, const Move *move, const MoveText *text)
{
    Buffer name = {0};
    int fit = FIT_NONE;
    if (has_own_cells(text->notation)) {
        move_write_short(position, move, &name);
        int whole = fit_whole(text->text, &name);
        if (whole != FIT_NONE)
            fit = whole ? FIT_NAME_IN_OTHER_CASE : FIT_SHORT_NAME;
    }
    if (fit == FIT_NONE && has_own_cells(text->notation) && move->count > 0 &&
        move_write_engine_name(position, move, &name) && fit_whole(text->text, &name) != FIT_NONE)
        fit = FIT_LONG_NAME;
    if (fit != FIT_SHORT_NAME && text->may_be_long) {
        move_write_long(position, move, &name);
        if (fit_whole(text->text, &name) == 0)
            fit = FIT_LONG_NAME;
    }
    if (name.failed)
        position->failure = BG_ERROR_MEMORY;
    buffer_destroy(&name);
    return fit;
}

static bool mentions(const MoveText *text, Cell cell)
{
    return cell == BG_NONE || text->cells >> (cell & 63) & 1;
}

/* Every form names the destination, or else the cell of one of the results. */
static bool may_fit(const Move *move, const MoveText *text)
{
    if (mentions(text, move->written) || !move->count)
        return true;
    if (move->count == 1 && move->effects->type == BG_RESULT_MOVE && !text->may_be_long)
        return false;
    for (size_t i = 0; i < move->count; i++)
        if (mentions(text, move->effects[i].cell))
            return true;
    return mentions(text, move->to);
}

int move_fit(bg_position *position, const Move *move, const MoveText *text)
{
    if (!may_fit(move, text))
        return FIT_NONE;
    int as_name = fit_names(position, move, text);
    int as_form = as_name < FIT_FORM ? FIT_NONE : fit_forms(position, move, text);
    return MIN(as_name, as_form);
}
