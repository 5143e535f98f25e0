/* Applying a section's keys to a variant. They apply in a fixed order, whatever their order in the
 * file: the board, the pieces, and then the table. Of a key that is given twice, the last counts.
 */
#include "base/ascii.h"
#include "import/ini/variant.h"

#include <stdio.h>

enum { MOST_ENTRIES = 1024, MOST_COUNTED = 100000, LONGEST_KEY = 64 };

typedef enum {
    FORM_IGNORED, /* for display or evaluation */
    FORM_BOOL,
    FORM_NUMBER,
    FORM_RANK,
    FORM_FILE,
    FORM_WORD,
    FORM_TEXT,
    FORM_REGION,
    FORM_RIGHTS,
    FORM_TYPE,
    FORM_TYPES,
} Form;

typedef struct {
    const char *name;
    Form form;
    size_t offset;
    size_t stride; /* unless 0, the field is an array by side, and the name may end in a side */
    const char *const *words;
} Key;

static const char *const booleans[] = {"false", "true", NULL};
static const char *const values[] = {"none", "win", "loss", "draw", NULL};
static const char *const materials[] = {"none",          "janggi",        "unweighted",
                                        "whitedrawodds", "blackdrawodds", NULL};
static const char *const countings[] = {"none", "makruk", "cambodian", "asean", NULL};
static const char *const chasings[] = {"none", "axf", NULL};
static const char *const wallings[] = {"none", "arrow", "duck", "edge", "past", "static", NULL};
static const char *const enclosings[] = {"none",  "reversi", "ataxx", "quadwrangle",
                                         "snort", "anyside", "top",   NULL};

/* NOLINTBEGIN(bugprone-macro-parentheses): a field is no expression */
#define AT(field) .offset = offsetof(Variant, field)
#define SIDED(field) AT(field), .stride = sizeof((Variant *)NULL)->field / 2
/* NOLINTEND(bugprone-macro-parentheses) */

static const Key board_keys[] = {
    {"maxRank", FORM_RANK, AT(last_rank)},
    {"maxFile", FORM_FILE, AT(last_file)},
};

/* What Fairy-Stockfish's own variants have, and no file can say. */
static const Key builtin_keys[] = {
    {"wazirKing", FORM_BOOL, AT(wazir_king)},
    {"freeDrops", FORM_BOOL, AT(drops.unlimited)},
};

/* A key with several rows sets several fields. Older and broader names come first. */
static const Key keys[] = {
    {"variantTemplate", .form = FORM_IGNORED},
    {"pieceToCharTable", .form = FORM_IGNORED},
    {"pocketSize", .form = FORM_IGNORED},
    {"pieceValueMg", .form = FORM_IGNORED},
    {"pieceValueEg", .form = FORM_IGNORED},
    {"nnueAlias", .form = FORM_IGNORED},
    {"whiteFlag", FORM_REGION, AT(flag.region.of[WHITE])},
    {"blackFlag", FORM_REGION, AT(flag.region.of[BLACK])},
    {"whiteDropRegion", FORM_REGION, AT(drops.region.of[WHITE])},
    {"blackDropRegion", FORM_REGION, AT(drops.region.of[BLACK])},
    {"castlingRookPiece", FORM_TYPES, SIDED(castling.rooks)},
    {"pawnTypes", FORM_TYPE, SIDED(promotion.main_pawn)},
    {"pawnTypes", FORM_TYPES, SIDED(promotion.pawns)},
    {"pawnTypes", FORM_TYPES, SIDED(pawns.passant_types)},
    {"pawnTypes", FORM_TYPES, SIDED(end.resetting)},

    {"startFen", FORM_TEXT, AT(start)},
    {"diagonalLines", FORM_REGION, AT(diagonal_lines)},
    {"soldierPromotionRank", FORM_RANK, AT(soldier_rank)},
    {"cambodianMoves", FORM_BOOL, AT(cambodian_moves)},
    {"gating", FORM_BOOL, AT(gating)},
    {"seirawanGating", FORM_BOOL, AT(seirawan_gating)},
    {"pass", FORM_BOOL, SIDED(pass)},
    {"passOnStalemate", FORM_BOOL, SIDED(pass_on_stalemate)},

    {"doubleStep", FORM_BOOL, AT(pawns.double_step)},
    {"doubleStepRegion", FORM_REGION, SIDED(pawns.double_region)},
    {"tripleStepRegion", FORM_REGION, SIDED(pawns.triple_region)},
    {"enPassantRegion", FORM_REGION, SIDED(pawns.passant_region)},
    {"enPassantTypes", FORM_TYPES, SIDED(pawns.passant_types)},

    {"promotionRegion", FORM_REGION, SIDED(promotion.region)},
    {"promotionPawnTypes", FORM_TYPE, SIDED(promotion.main_pawn)},
    {"promotionPawnTypes", FORM_TYPES, SIDED(promotion.pawns)},
    {"promotionPieceTypes", FORM_TYPES, SIDED(promotion.choices)},
    {"sittuyinPromotion", FORM_BOOL, AT(promotion.sittuyin)},
    {"piecePromotionOnCapture", FORM_BOOL, AT(promotion.on_capture)},
    {"mandatoryPawnPromotion", FORM_BOOL, AT(promotion.pawns_must)},
    {"mandatoryPiecePromotion", FORM_BOOL, AT(promotion.pieces_must)},
    {"pieceDemotion", FORM_BOOL, AT(promotion.demotion)},

    {"castling", FORM_BOOL, AT(castling.allowed)},
    {"chess960", FORM_BOOL, AT(castling.shuffled)},
    {"castlingDroppedPiece", FORM_BOOL, AT(castling.dropped)},
    {"oppositeCastling", FORM_BOOL, AT(castling.opposite)},
    {"castlingRank", FORM_RANK, AT(castling.rank)},
    {"castlingKingFile", FORM_FILE, AT(castling.king_file)},
    {"castlingKingsideFile", FORM_FILE, AT(castling.goal_files[KINGSIDE])},
    {"castlingQueensideFile", FORM_FILE, AT(castling.goal_files[QUEENSIDE])},
    {"castlingRookKingsideFile", FORM_FILE, AT(castling.rook_files[KINGSIDE])},
    {"castlingRookQueensideFile", FORM_FILE, AT(castling.rook_files[QUEENSIDE])},
    {"castlingKingPiece", FORM_TYPE, SIDED(castling.king)},
    {"castlingRookPieces", FORM_TYPES, SIDED(castling.rooks)},
    {"castlingWins", FORM_RIGHTS, AT(castling.wins)},

    {"pieceDrops", FORM_BOOL, AT(drops.allowed)},
    {"capturesToHand", FORM_BOOL, AT(drops.from_captures)},
    {"dropLoop", FORM_BOOL, AT(drops.loop)},
    {"twoBoards", FORM_BOOL, AT(drops.two_boards)},
    {"dropPromoted", FORM_BOOL, AT(drops.promoted)},
    {"mustDrop", FORM_BOOL, AT(drops.must)},
    {"mustDropType", FORM_TYPE, AT(drops.must_type)},
    {"dropChecks", FORM_BOOL, AT(drops.checks)},
    {"firstRankPawnDrops", FORM_BOOL, AT(drops.first_rank_pawns)},
    {"promotionZonePawnDrops", FORM_BOOL, AT(drops.promotion_zone_pawns)},
    {"sittuyinRookDrop", FORM_BOOL, AT(drops.first_rank_rooks)},
    {"dropOppositeColoredBishop", FORM_BOOL, AT(drops.opposite_bishops)},
    {"dropNoDoubled", FORM_TYPE, AT(drops.no_doubled)},
    {"dropNoDoubledCount", FORM_NUMBER, AT(drops.doubled_count)},
    {"dropRegion", FORM_REGION, SIDED(drops.region)},
    {"enclosingDrop", FORM_WORD, AT(drops.enclosing), .words = enclosings},
    {"enclosingDropStart", FORM_REGION, AT(drops.enclosing_start)},

    {"mustCapture", FORM_BOOL, AT(captures.must)},
    {"blastOnCapture", FORM_BOOL, AT(captures.blast)},
    {"blastImmuneTypes", FORM_TYPES, AT(captures.blast_immune)},
    {"mutuallyImmuneTypes", FORM_TYPES, AT(captures.mutually_immune)},
    {"petrifyOnCaptureTypes", FORM_TYPES, AT(captures.petrified)},
    {"petrifyBlastPieces", FORM_BOOL, AT(captures.petrify_blast)},
    {"flipEnclosedPieces", FORM_WORD, AT(captures.flip), .words = enclosings},
    {"wallingRule", FORM_WORD, AT(walls.rule), .words = wallings},
    {"wallingRegion", FORM_REGION, SIDED(walls.region)},
    {"wallOrMove", FORM_BOOL, AT(walls.or_move)},

    {"checking", FORM_BOOL, AT(checking)},
    {"checkCounting", FORM_BOOL, AT(check_counting)},
    {"immobilityIllegal", FORM_BOOL, AT(immobility_illegal)},
    {"makpongRule", FORM_BOOL, AT(makpong)},
    {"flyingGeneral", FORM_BOOL, AT(flying_general)},
    {"bikjangRule", FORM_BOOL, AT(bikjang)},

    {"extinctionValue", FORM_WORD, AT(extinction.value), .words = values},
    {"extinctionPieceTypes", FORM_TYPES, AT(extinction.types)},
    {"extinctionPieceCount", FORM_NUMBER, AT(extinction.count)},
    {"extinctionOpponentPieceCount", FORM_NUMBER, AT(extinction.opponent_count)},
    {"extinctionClaim", FORM_BOOL, AT(extinction.claim)},
    {"extinctionPseudoRoyal", FORM_BOOL, AT(extinction.pseudo_royal)},
    {"dupleCheck", FORM_BOOL, AT(extinction.duple_check)},

    {"flagPiece", FORM_TYPE, SIDED(flag.piece)},
    {"flagRegion", FORM_REGION, SIDED(flag.region)},
    {"flagPieceCount", FORM_NUMBER, AT(flag.count)},
    {"flagPieceBlockedWin", FORM_BOOL, AT(flag.blocked_win)},
    {"flagMove", FORM_BOOL, AT(flag.extra_move)},
    {"flagPieceSafe", FORM_BOOL, AT(flag.safe)},

    {"connectN", FORM_NUMBER, AT(connect.row)},
    {"connectNxN", FORM_NUMBER, AT(connect.square)},
    {"collinearN", FORM_NUMBER, AT(connect.collinear)},
    {"connectValue", FORM_WORD, AT(connect.value), .words = values},
    {"connectPieceTypes", FORM_TYPES, AT(connect.types)},
    {"connectHorizontal", FORM_BOOL, AT(connect.horizontal)},
    {"connectVertical", FORM_BOOL, AT(connect.vertical)},
    {"connectDiagonal", FORM_BOOL, AT(connect.diagonal)},
    {"connectRegion1", FORM_REGION, SIDED(connect.from)},
    {"connectRegion2", FORM_REGION, SIDED(connect.to)},

    {"stalemateValue", FORM_WORD, AT(end.stalemate), .words = values},
    {"stalematePieceCount", FORM_BOOL, AT(end.piece_count)},
    {"checkmateValue", FORM_WORD, AT(end.checkmate), .words = values},
    {"shogiPawnDropMateIllegal", FORM_BOOL, AT(end.drop_mate_illegal)},
    {"shatarMateRule", FORM_BOOL, AT(end.shatar_mate)},
    {"materialCounting", FORM_WORD, AT(end.material), .words = materials},
    {"adjudicateFullBoard", FORM_BOOL, AT(end.full_board)},
    {"countingRule", FORM_WORD, AT(end.counting), .words = countings},
    {"chasingRule", FORM_WORD, AT(end.chasing), .words = chasings},
    {"nMoveRule", FORM_NUMBER, AT(end.moves)},
    {"nMoveRuleTypes", FORM_TYPES, SIDED(end.resetting)},
    {"nFoldRule", FORM_NUMBER, AT(end.repetitions)},
    {"nFoldValue", FORM_WORD, AT(end.repetition_value), .words = values},
    {"nFoldValueAbsolute", FORM_BOOL, AT(end.repetition_absolute)},
    {"perpetualCheckIllegal", FORM_BOOL, AT(end.perpetual_illegal)},
    {"moveRepetitionIllegal", FORM_BOOL, AT(end.move_repetition_illegal)},
};

static const char *const side_endings[] = {"White", "Black"};

typedef struct {
    const Import *import;
    Variant *variant;
    Entries entries;
    Suggestion *near; /* unless NULL, it is offered the name of each key that is looked for */
} Applier;

int variant_type_of(const Variant *variant, char letter)
{
    FOR_EACH_TYPE (type, variant->types)
        if (variant->pieces[type].letter == ascii_upper(letter))
            return type;
    return NO_TYPE;
}

/* The last entry of a key whose name is in two parts; or NULL. One with no value counts as none. */
static const Entry *take(const Applier *applier, const char *start, const char *end)
{
    char name[2 * LONGEST_KEY];
    const size_t length = strlen(start) + strlen(end);
    const Entry *found = NULL;
    memcpy(name, start, strlen(start) + 1);
    memcpy(name + strlen(start), end, strlen(end) + 1);
    if (applier->near)
        suggestion_offer(applier->near, name);
    FOR_EACH (entry, &applier->entries)
        if (span_length(entry->key) == length && memcmp(entry->key.at, name, length) == 0) {
            entry->used = true;
            found = span_length(entry->value) ? entry : found;
        }
    return found;
}

static bg_status decline_value(const Applier *applier, const Entry *entry, const char *expected)
{
    return import_decline(applier->import, entry->value, "%.*s needs %s, not '%.*s'",
                          SPAN_ARGS(entry->key), expected, SPAN_ARGS(entry->value));
}

static bool read_value(const Variant *variant, const Key *key, Span value, void *field)
{
    int number = 0;
    Types types = 0;
    switch (key->form) {
    case FORM_IGNORED:
        return true;
    case FORM_BOOL:
        return value_word(value, booleans, &number) && (*(bool *)field = number, true);
    case FORM_NUMBER:
        return value_number(value, 0, MOST_COUNTED, field);
    case FORM_RANK:
        return value_number(value, 1, LONGEST_SIDE, &number) && (*(int *)field = number - 1, true);
    case FORM_FILE:
        return value_file(value, field);
    case FORM_WORD:
        return value_word(value, key->words, field);
    case FORM_TEXT:
        *(Span *)field = value;
        return true;
    case FORM_REGION:
        return value_region(value, field);
    case FORM_RIGHTS:
        return value_rights(value, field);
    case FORM_TYPE:
        return value_types(variant, value, &types, field);
    case FORM_TYPES:
        break;
    }
    return value_types(variant, value, field, &number);
}

static bg_status apply_value(const Applier *applier, const Key *key, const Entry *entry,
                             void *field)
{
    static const char *const forms[] = {
        [FORM_BOOL] = "true or false",
        [FORM_NUMBER] = "a number from 0 to 100000",
        [FORM_RANK] = "a rank from 1 to 16",
        [FORM_FILE] = "a file from 1 to 16, or from a to p",
        [FORM_WORD] = "one of",
        [FORM_REGION] = "cells such as e4, ranks such as *8 or files such as a*",
        [FORM_RIGHTS] = "castling rights such as KQkq",
        [FORM_TYPE] = "the letter of one of the variant's pieces",
        [FORM_TYPES] = "letters of the variant's pieces",
    };
    if (!entry || read_value(applier->variant, key, entry->value, field))
        return BG_OK;
    char expected[128];
    size_t length = (size_t)snprintf(expected, sizeof expected, "%s", forms[key->form]);
    for (const char *const *word = key->words; word && *word; word++)
        length += (size_t)snprintf(expected + length, sizeof expected - length, "%s %s",
                                   word == key->words ? "" : ",", *word);
    return decline_value(applier, entry, expected);
}

static bg_status apply_keys(const Applier *applier, const Key *table, size_t count)
{
    for (const Key *key = table; key < table + count; key++) {
        char *field = (char *)applier->variant + key->offset;
        const Entry *shared = take(applier, key->name, "");
        TRY(apply_value(applier, key, shared, field));
        if (shared && key->stride)
            memcpy(field + key->stride, field, key->stride);
        for (size_t side = WHITE; key->stride && side <= BLACK; side++)
            TRY(apply_value(applier, key, take(applier, key->name, side_endings[side]),
                            field + side * key->stride));
    }
    return BG_OK;
}

/* ---- Pieces ---- */

static void remove_type(Variant *variant, int type)
{
    variant->types &= ~type_bit(type);
    for (int side = WHITE; side <= BLACK; side++)
        variant->promotion.choices[side] &= ~type_bit(type);
}

/* A piece takes its letter from the one that had it, even from itself, and so pawns no longer
 * promote to that one. */
static bg_status apply_piece(const Applier *applier, const Entry *entry, int type)
{
    Variant *variant = applier->variant;
    const Span value = entry->value;
    if (*value.at == '-') {
        remove_type(variant, type);
        return BG_OK;
    }
    const bool has_betza = span_length(value) > 1;
    if (!ascii_is_letter(*value.at) || (has_betza && ascii_is_letter(value.at[1])))
        return decline_value(applier, entry, "one letter, or '-'");
    if (type >= FIRST_CUSTOM_TYPE && type != TYPE_KING && !has_betza)
        TRY(decline_value(applier, entry, "a letter and its moves, as in c:WAD"));
    if (type < FIRST_CUSTOM_TYPE && has_betza)
        import_warn(applier->import, value, "only a custom piece or the king has its own moves");
    remove_type(variant, variant_type_of(variant, *value.at));
    PieceType *piece = &variant->pieces[type];
    variant->types |= type_bit(type);
    variant->wazir_king &= type != TYPE_KING;
    piece->letter = ascii_upper(*value.at);
    piece->synonym = 0;
    piece->betza = has_betza ? (Span){value.source, value.at + 2, value.end} : span_of("");
    if (type == TYPE_KING && !has_betza)
        piece->betza = span_of("K");
    if (type != TYPE_KING && memchr(piece->betza.at, 'e', span_length(piece->betza)))
        for (int side = WHITE; side <= BLACK; side++)
            variant->pawns.passant_types[side] |= type_bit(type);
    return BG_OK;
}

static bg_status apply_type(const Applier *applier, int type)
{
    static const char *const mobilities[] = {"mobilityRegionWhite", "mobilityRegionBlack"};
    static const Key region = {.form = FORM_REGION};
    char name[LONGEST_KEY];
    if (type >= FIRST_CUSTOM_TYPE && type != TYPE_KING)
        snprintf(name, sizeof name, "customPiece%d", type - FIRST_CUSTOM_TYPE + 1);
    else
        snprintf(name, sizeof name, "%s", type == TYPE_KING ? "king" : type_rows[type].key);
    const Entry *entry = take(applier, name, "");
    TRY(entry ? apply_piece(applier, entry, type) : BG_OK);
    *name = ascii_upper(*name);
    for (int side = WHITE; side <= BLACK; side++)
        TRY(apply_value(applier, &region, take(applier, mobilities[side], name),
                        &applier->variant->pieces[type].mobility.of[side]));
    return BG_OK;
}

typedef bool PairReader(Variant *variant, PieceType *piece, Span value);

static bool read_limit(Variant *variant, PieceType *piece, Span value)
{
    (void)variant;
    return value_number(value, 0, MOST_COUNTED, &piece->limit);
}

static bool read_promoted(Variant *variant, PieceType *piece, Span value)
{
    Types types;
    return span_length(value) == 1 && value_types(variant, value, &types, &piece->promoted);
}

static bool read_synonym(Variant *variant, PieceType *piece, Span value)
{
    (void)variant;
    piece->synonym = ascii_upper(*value.at);
    return true;
}

/* A value such as "q:1 r:2". */
static bg_status apply_pairs(const Applier *applier, const char *key, PairReader *read,
                             const char *expected)
{
    const Entry *entry = take(applier, key, "");
    Variant *variant = applier->variant;
    if (!entry)
        return BG_OK;
    for (Span rest = entry->value; !scan_done(&rest) && *rest.at != '-';) {
        const int type = variant_type_of(variant, *rest.at++);
        if (type == NO_TYPE || !scan_char(&rest, ':') || scan_done(&rest) ||
            !read(variant, &variant->pieces[type], scan_token(&rest)))
            return decline_value(applier, entry, expected);
    }
    return BG_OK;
}

/* ---- Keys of older versions, which later ones still read ---- */

static bg_status apply_old_keys(const Applier *applier)
{
    static const Key rank = {.form = FORM_RANK}, flag = {.form = FORM_BOOL};
    Variant *variant = applier->variant;
    const int ranks = variant->last_rank + 1;
    int promotion = BG_NONE, lowest = BG_NONE, highest = BG_NONE;
    bool on_top = false;
    TRY(apply_value(applier, &rank, take(applier, "promotionRank", ""), &promotion));
    TRY(apply_value(applier, &rank, take(applier, "doubleStepRank", ""), &highest));
    TRY(apply_value(applier, &rank, take(applier, "doubleStepRankMin", ""), &lowest));
    TRY(apply_value(applier, &flag, take(applier, "dropOnTop", ""), &on_top));
    if (promotion != BG_NONE)
        variant->promotion.region = regions_ranks(promotion, ranks - 1, ranks);
    if (highest != BG_NONE)
        variant->pawns.double_region = regions_ranks(1, highest, ranks);
    else if (lowest != BG_NONE)
        variant->pawns.double_region = regions_ranks(lowest, 1, ranks);
    if (highest != BG_NONE && lowest != BG_NONE && lowest != 1)
        import_warn(applier->import, take(applier, "doubleStepRankMin", "")->key,
                    "beside doubleStepRank, Fairy-Stockfish ignores this; use doubleStepRegion");
    if (on_top)
        variant->drops.enclosing = ENCLOSING_TOP;
    return BG_OK;
}

static bg_status apply_all(const Applier *applier, bool is_builtin)
{
    TRY(apply_keys(applier, board_keys, COUNT_OF(board_keys)));
    for (int type = TYPE_PAWN; type < TYPE_COUNT; type++)
        TRY(apply_type(applier, type));
    TRY(apply_old_keys(applier));
    TRY(apply_keys(applier, keys, COUNT_OF(keys)));
    TRY(apply_pairs(applier, "promotionLimit", read_limit,
                    "the variant's pieces with numbers, as in q:1 r:2"));
    TRY(apply_pairs(applier, "promotedPieceType", read_promoted,
                    "pairs of the variant's pieces, as in p:g s:g"));
    if (!is_builtin)
        return BG_OK;
    TRY(apply_pairs(applier, "synonyms", read_synonym, "pairs of letters"));
    return apply_keys(applier, builtin_keys, COUNT_OF(builtin_keys));
}

static bg_status decline_unknown(const Applier *applier, Span key)
{
    Suggestion near = suggestion_for(key.at, span_length(key));
    apply_all(&(Applier){applier->import, applier->variant, .near = &near}, false);
    return import_decline(applier->import, key, "cannot translate the key '%.*s'%s", SPAN_ARGS(key),
                          suggestion_text(&near));
}

static bg_status apply_section(Applier *applier, const Section *section)
{
    const Import *import = applier->import;
    Span rest = section->body;
    size_t lines = 0;
    for (Entry entry; section_next_entry(section, &rest, &entry);) {
        if (++lines > MOST_ENTRIES)
            return fail_at(import->error, BG_ERROR_LIMIT, span_where(entry.key),
                           "a variant is limited to %d keys", MOST_ENTRIES);
        if (!entry.value.at)
            TRY(import_decline(import, entry.key, "expected KEY = VALUE, found '%.*s'",
                               SPAN_ARGS(entry.key)));
        else if (!array_push(&applier->entries, entry))
            return fail_memory(import->error);
    }
    TRY(apply_all(applier, section->is_builtin));
    FOR_EACH (entry, &applier->entries)
        TRY(entry->used ? BG_OK : decline_unknown(applier, entry->key));
    return BG_OK;
}

bg_status variant_apply(const Import *import, const Section *section, Variant *variant)
{
    Applier applier = {import, variant, .near = NULL};
    const bg_status status = apply_section(&applier, section);
    array_destroy(&applier.entries);
    /* An heir that allows double steps again must say where. */
    if (!variant->pawns.double_step || regions_are_empty(variant->pawns.double_region)) {
        variant->pawns.double_step = false;
        variant->pawns.double_region = (Regions){0};
    }
    return status;
}
