/* A game: a board, sides, kinds of piece with their rules, and what is legal. Immutable once
 * loaded. All that it points to lives in its arenas, but for the board. */
#pragma once

#include "board/measure.h"
#include "rules/rule.h"

enum { MAX_TURNS = 64 };

/* An amendment is a rule that is tried on top of each move of a kind, and so multiplies the kind's
 * rules without their being written out. It measures from the same origin, with MARK_TO at the
 * move's destination, and is tried for each victim if it uses MARK_VICTIM. They apply in order: */
typedef enum {
    AMEND_ALSO,       /* its results join the move's */
    AMEND_OPTION,     /* the move with its results is one more move */
    AMEND_MUST,       /* the move may not be made without an option */
    AMEND_FORBID,     /* the move may not be made */
    AMEND_COMPULSORY, /* while such a move is legal, no other is */
    AMEND_TYPES,
} AmendmentType;

typedef struct {
    Rule rule;        /* first, so that a walk of it can find the rest */
    const char *only; /* the name of the rules that it amends, or NULL for all */
    bool per_victim;
    bool looks_ahead; /* as rule_looks_ahead */
    bool checking;    /* an `also` or `option` that counts in judging an attack */
} Amendment;

typedef struct {
    const Rule *items;
    size_t count;
} RuleList;

typedef struct {
    const Amendment *items;
    size_t count;
} AmendmentList;

/* A `then` statement: one way in which a move goes on. See play/stages.h. */
typedef struct {
    const char *name;
    const char *only;       /* the name of the rules that it follows, or NULL for any */
    uint64_t key, only_key; /* of those names */
    bool optional;
    bool chooses;      /* it says `each cell` */
    int number;        /* among all the game's */
    size_t first, end; /* among the kind's `stage_rules` */
    Where where;
} Stage;

typedef struct {
    const char *name;
    const char *symbol;   /* as the first side's piece is written in a FEN; may be empty */
    const char *alias;    /* the symbol that other programs and SAN have for it, or NULL */
    RuleList rules;       /* tried from each such piece */
    RuleList drops;       /* tried from each empty cell */
    RuleList first_moves; /* derived: those of `rules` that need the piece to be unmoved */
    RuleList stage_rules; /* tried from such a piece in the course of its move */
    struct {
        const Stage *items;
        size_t count;
    } stages;
    AmendmentList amendments[AMEND_TYPES];
    bool royal;
    bool mimic;
    bool resets_clock;
    bool amends_attacks; /* derived: it has a `checking` amendment */
    bool adds_attacks;   /* derived: one that may capture; or a later stage may */
    int captured_as;     /* the kind that it joins its captor's hand as, or BG_NONE */
    /* NULL unless the kind carries its frame. For each frame, the least that moves alike. */
    const Frame *carried;
} Kind;

typedef struct {
    const char *name;
    const uint8_t *sides;  /* per cell, a bit for each side whose zone it is in */
    const uint64_t *cells; /* derived: the same as a set of cells for each side in turn */
} Zone;

/* In a tally, the side with the most pieces wins. */
typedef enum { VERDICT_DRAW, VERDICT_WIN, VERDICT_LOSE, VERDICT_TALLY } Verdict;

/* The game ends, with `verdict` for a side, if `rule` holds with that side as the friend. The rule
 * has only tests of the whole position. */
typedef struct {
    Rule rule;
    Verdict verdict;
    const Formula *tallied; /* unless NULL, a tally counts its cells, and not pieces */
    bool claimed;           /* a draw that a player may claim */
    bool at_repetition; /* the rule must have held after each of the side's plies in a repetition */
    bg_end replaces;    /* unless BG_END_NONE, it is tried only at a checkmate, or a stalemate */
} Ending;

/* In a tally a side gets `points` for each of its `pieces`; or one `side` gets them once. */
typedef struct {
    double points;
    State pieces;
    int side; /* or BG_NONE */
} Score;

/* An ending by a count of repetitions or plies. Each figure is 0 where there is none. */
typedef struct {
    int claimed, automatic;
    Verdict verdict; /* of the automatic one, for the side to move; a claim is a draw */
} DrawLimit;

static inline int draw_limit(DrawLimit limit, bool with_claims)
{
    return with_claims && limit.claimed ? limit.claimed : limit.automatic;
}

enum { MAX_COUNTER = 1000000 };

typedef struct {
    const char *name;
    int start;
} Counter;

/* After a move, the mover's counter changes if `rule` holds. It stays from 0 to MAX_COUNTER. */
typedef struct {
    int counter, amount;
    bool sets; /* to the amount, and otherwise adds it */
    Rule rule;
} CounterUpdate;

typedef enum { MEASURE_LENGTH, MEASURE_CAPTURES, MEASURE_MOVER } Measure;

/* While `rule` holds for the mover, only the legal moves that measure most, or least, stay legal.
 * The rule has only tests of the whole position. */
typedef struct {
    Measure measure;
    bool least;
    State state; /* of the victims or the mover that count */
    Rule rule;
} Compulsion;

/* The fields of the game's FEN. */
typedef struct {
    char side_letters[MAX_SIDES + 1];
    bool reads_sfen; /* besides the FEN that it writes */
    bool rook_files; /* write castling rights as files, and not as KQ */
    bool unmoved;    /* the castling field has the files of all unmoved pieces on the first ranks */
    bool counting;   /* a number may stand in place of the en passant field */
    bool supply;     /* its hands also hold a piece to drop for each empty cell */
    int marker_kind; /* the kind whose capture a field marks, in place of castling and en passant */
} FenStyle;

/* What texts need to know of a game, besides its FEN. */
typedef struct {
    bool reads_usi, reads_ucci; /* moves, without being asked to */
    const char *origin;         /* the name that it was loaded by, or the label of its text */
    const char *board;          /* the name of the board, if that is not the definition's */
} TextStyle;

struct bg_game {
    Arena arena;
    bg_board *board;
    const char *name;
    const char *about;
    const char *warnings; /* a line each */
    int cell_count;
    size_t memory_limit;

    int side_count;
    const char *side_names[NEUTRAL + 1];
    int turn_count;
    uint8_t turns[MAX_TURNS];         /* whose each ply is, over and over */
    uint8_t turn_after[MAX_TURNS][2]; /* the index of the next turn, and its side */

    int kind_count;
    Kind *kinds;
    int zone_count;
    const Zone *zones;
    int formula_count;
    const Formula *last_formula; /* each points to the one before */
    bool has_stages;
    int stage_count;
    unsigned stage_uses; /* what stages read of those before them, as USES_ flags */

    bool check;      /* a move may not leave the mover's royal attacked */
    bool last_royal; /* a side's royals count only when it is down to one */
    RuleList safe;   /* a cell from which one of these holds is not attacked */
    struct {
        const Compulsion *items;
        size_t count;
    } compulsions;
    const Ending *endings;
    int ending_count;
    Verdict stalemate;   /* for the side that has no move and is not in check */
    bool forced_pass;    /* such a side passes instead, if another can move */
    RuleList pass_when;  /* unless empty, it passes if this rule holds, whoever can move */
    bool hands_by_owner; /* a side's own piece that it captures joins the other side's hand */
    struct {
        const Score *items;
        size_t count;
    } scores;
    DrawLimit repetitions; /* a draw when a position has stood so often */
    DrawLimit quiet_plies; /* a draw after so many plies with no capture or clock reset */
    struct {
        const Ending *items;
        size_t count;
    } adjudged; /* endings that only the outcome heeds */
    struct {
        const int *items;
        size_t count;
    } sufficient_kinds; /* while one is on the board, none holds but those at a repetition */

    /* What follows each move: see play/ply.h. Its rules have only tests of the whole position. */
    bool has_ply_rules;
    struct {
        const Counter *items;
        size_t count;
    } counters;
    struct {
        const CounterUpdate *items;
        size_t count;
    } counter_updates;
    RuleList turn_ends, turn_continues;
    int turn_growth; /* the plies by which each turn is longer than the last */
    struct {
        bool happens; /* a side that loses drops out, while two others are left */
        int kind;     /* that its pieces become, or BG_NONE if they leave */
    } dropout;

    FenStyle fen;
    TextStyle text;
    const struct Look *look;   /* NULL for the plain one */
    const struct Start *start; /* position text, read only when it is used; may be NULL */

    /* Each is NULL unless some rule needs it. */
    const Centre *centres;       /* by cell */
    const int16_t *const *homes; /* see game_home */

    /* Derived from the rules by game_finish. */
    int memory;      /* plies of history that a test can read */
    int period;      /* plies after which turns and ply tests repeat */
    bool has_hands;  /* some rule fills or reads a hand */
    bool has_mimics; /* some kind is a mimic */
    bool has_capturing_drops, has_alsos, has_capturing_options, has_compulsion;
    bool has_sends;
    bool has_capturing_stages; /* a later stage may capture a royal */
    int royal_kind;            /* the first, or BG_NONE */
    KindSet aged;              /* kinds whose having moved is read by more than first moves */
    struct {
        const int *items;
        size_t count;
    } kinds_with_rights; /* those, and the kinds whose having moved is read by first moves */
    /* By cell, whether a last move that some rule reads may begin there, and end there. If
     * `last_from` is NULL, any may. */
    const bool *last_from, *last_to;

    const struct Compiled *compiled; /* the compiled evaluator's tables, or NULL if none fit */
    void (*free_compiled)(const struct Compiled *compiled);
};

/* Appends a zone to a game that is being loaded, and gives its `sides`, zeroed, to fill in. */
bg_status game_add_zone(bg_game *game, const char *name, uint8_t **sides, bg_error *error);

/* Offers each kind's name, also to one who has typed its symbol. */
void game_offer_kinds(const bg_game *game, Suggestion *near);

/* Whether `matches` is true of any term of a formula. */
bool game_any_term(const bg_game *game, bool (*matches)(const Test *test, void *data), void *data);

/* Fills in the derived fields. */
bg_status game_finish(bg_game *game, bg_error *error);
bg_status game_find_recalled_moves(bg_game *game, bg_error *error);

/* Whether `matches` is true of any test anywhere in the game. */
bool game_any_test(const bg_game *game, bool (*matches)(const Test *test, void *data), void *data);
/* Likewise of those that belong to no kind. */
bool game_any_law_test(const bg_game *game, bool (*matches)(const Test *test, void *data),
                       void *data);

/* A piece in one word, 0 for none. Its frame is 0 unless its kind carries one. */
typedef uint32_t Piece;
enum { PIECE_PRESENT = 1 << 20, PIECE_UNMOVED = 1 << 21 };

static inline Piece piece_of(int side, int kind)
{
    return PIECE_PRESENT | (Piece)side << 16 | (Piece)kind;
}

static inline int piece_kind(Piece piece)
{
    return (int)(piece & 0xFFFF);
}

static inline int piece_side(Piece piece)
{
    return (int)(piece >> 16 & 0xF);
}

static inline Frame piece_frame(Piece piece)
{
    return (Frame)(piece >> 24);
}

/* The frame that a piece's rules are read in on `mover`'s ply; with no piece, that of drops. */
static inline Frame piece_facing(const bg_game *game, Piece piece, Cell cell, int mover)
{
    if (piece && game->kinds[piece_kind(piece)].carried)
        return piece_frame(piece);
    return board_forward(game->board, mover, cell);
}

/* A piece that has moved. It faces as `frame` says if its kind carries one. */
static inline Piece piece_facing_as(const bg_game *game, int side, int kind, Frame frame)
{
    const Frame *carried = game->kinds[kind].carried;
    return piece_of(side, kind) | (carried ? (Piece)carried[frame] << 24 : 0);
}

/* A position's slots are its cells, each holding a Piece, and then its hands, holding counts. In a
 * game with ply rules, three more sorts of number follow. */
static inline int hand_slot(const bg_game *game, int side, int kind)
{
    return game->cell_count + side * game->kind_count + kind;
}

static inline int counter_slot(const bg_game *game, int side, int counter)
{
    return hand_slot(game, game->side_count, 0) + side * (int)game->counters.count + counter;
}

/* 0 while the side plays, and then its place in the order of dropping out. */
static inline int dropped_slot(const bg_game *game, int side)
{
    return counter_slot(game, game->side_count, 0) + side;
}

/* The plies of a growing turn that have been made. */
static inline int made_slot(const bg_game *game)
{
    return dropped_slot(game, game->side_count);
}

static inline int game_slot_count(const bg_game *game)
{
    return game->has_ply_rules ? made_slot(game) + 1 : hand_slot(game, game->side_count, 0);
}

/* The slots past these hold 0 in every position. */
static inline int game_slots_in_use(const bg_game *game)
{
    return game->has_hands || game->has_ply_rules ? game_slot_count(game) : game->cell_count;
}

/* The start cell that a piece goes back to from a cell. While the start is read, it is the same. */
static inline Cell game_home(const bg_game *game, int side, int kind, Cell cell)
{
    return game->homes ? game->homes[side * game->kind_count + kind][cell] : cell;
}

/* Whether `who` covers a side, on `mover`'s ply. */
static inline bool who_covers(unsigned who, int side, int mover)
{
    return who & (1U << side | (side == mover ? WHO_FRIEND : WHO_ENEMY));
}

static inline bool state_matches(const State *state, Piece piece, int mover)
{
    if (!piece)
        return state->who & WHO_EMPTY;
    return who_covers(state->who, piece_side(piece), mover) &&
           (!state->kinds || kind_set_has(state->kinds, piece_kind(piece))) &&
           (state->age == AGE_ANY || (state->age == AGE_UNMOVED) == !!(piece & PIECE_UNMOVED));
}

/* Whether a TEST_ZONE's or TEST_COUNT's cell is in its zone, before negation. */
bool game_in_zone(const bg_game *game, int zone, unsigned who, Cell cell, int mover);

/* Copies a list of rules into the game, for good. */
bg_status game_keep_rules(bg_game *game, const Rules *rules, RuleList *out, bg_error *error);

/* Whether a test can hold only of a piece that is still unmoved. */
bool test_needs_unmoved(const Test *test);

/* How many plies of history a test reads. */
static inline int test_depth(const Test *test)
{
    return test->ago + test_reads(test, READS_LAST_MOVE);
}

static inline bool point_is(Point point, int mark)
{
    return point.mark == mark && vector_is_zero(point.offset) && point_is_simple(point);
}

/* Whether an amendment is tried on the moves of a rule. */
bool amendment_applies(const Amendment *amendment, const Rule *rule);

/* Whether a result of the rule has one of these traits. */
bool rule_has_result(const Rule *rule, unsigned traits);

/* Whether an amendment of a type is tried in judging an attack. */
static inline bool amendment_judges_attacks(const Amendment *amendment, AmendmentType type)
{
    return !amendment->looks_ahead && (type != AMEND_ALSO || amendment->checking);
}

/* The rules of one of a kind's `then` statements; or with NULL, its drops or its other rules. */
static inline RuleList kind_rules(const Kind *kind, bool dropping, const Stage *stage)
{
    if (stage)
        return (RuleList){&kind->stage_rules.items[stage->first], stage->end - stage->first};
    return dropping ? kind->drops : kind->rules;
}

/* Whether a rule has a test that an attack test must ignore, lest it recurse. */
bool rule_looks_ahead(const Rule *rule);
