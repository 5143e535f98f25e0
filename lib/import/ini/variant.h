/* A variant as Fairy-Stockfish sees it: the value of each key, once inheritance is done.
 *
 * A piece's type is one of a fixed list, and some rules belong to a type, whatever its letter or
 * its moves. Files and ranks count from 0. */
#pragma once

#include "base/buffer.h"
#include "import/ini/region.h"
#include "text/scan.h"

/* The types that some rule singles out. The rest are in types.c. */
enum {
    NO_TYPE, /* in some keys, any type */
    TYPE_PAWN,
    TYPE_KNIGHT,
    TYPE_BISHOP,
    TYPE_ROOK,
    TYPE_QUEEN,
    TYPE_FERS,
    TYPE_BERS = 11,
    TYPE_SHOGI_PAWN = 19,
    TYPE_JANGGI_CANNON = 28,
    TYPE_SOLDIER,
    TYPE_HORSE,
    TYPE_JANGGI_ELEPHANT = 32,
    TYPE_WAZIR = 34,
    TYPE_COMMONER,
    FIRST_CUSTOM_TYPE = 37,
    TYPE_KING = FIRST_CUSTOM_TYPE + 25,
    TYPE_COUNT,
};

/* A bit for each type. That of NO_TYPE is a key's '*'. */
typedef uint64_t Types;

static inline Types type_bit(int type)
{
    return UINT64_C(1) << type;
}

#define FOR_EACH_TYPE(type, types)                                                                 \
    for (int type = TYPE_PAWN; (type) < TYPE_COUNT; (type)++) /* NOLINT: declares a name */        \
        if ((types)&type_bit(type))

typedef struct {
    char letter, synonym; /* capitals, or 0 */
    Span betza;           /* of a custom type, or of a king that has its own */
    Regions mobility;     /* empty for the whole board */
    int limit;            /* no promotion gives a side more than so many; 0 for no limit */
    int promoted;         /* the type that it turns into, as in shogi */
} PieceType;

/* Each is in the order of its words in keys.c. */
enum { VALUE_NONE, VALUE_WIN, VALUE_LOSS, VALUE_DRAW };
enum { MATERIAL_NONE, MATERIAL_JANGGI, MATERIAL_UNWEIGHTED, MATERIAL_WHITE, MATERIAL_BLACK };
enum { WALLS_NONE, WALLS_ARROW, WALLS_DUCK, WALLS_EDGE, WALLS_PAST, WALLS_STATIC };
enum {
    ENCLOSING_NONE,
    ENCLOSING_REVERSI,
    ENCLOSING_ATAXX,
    ENCLOSING_QUADWRANGLE,
    ENCLOSING_SNORT,
    ENCLOSING_ANYSIDE,
    ENCLOSING_TOP,
};

enum { KINGSIDE, QUEENSIDE };

typedef struct {
    int last_rank, last_file;
    Span start;
    Types types;
    PieceType pieces[TYPE_COUNT];
    bool wazir_king; /* it moves along diagonal lines as a wazir does */
    Region diagonal_lines;
    int soldier_rank;
    bool cambodian_moves, gating, seirawan_gating;
    bool pass[2], pass_on_stalemate[2];

    struct {
        bool double_step;
        Regions double_region, triple_region, passant_region;
        Types passant_types[2];
    } pawns;
    struct {
        Regions region;
        int main_pawn[2];
        Types pawns[2], choices[2];
        bool sittuyin, on_capture, pawns_must, pieces_must, demotion;
    } promotion;
    struct {
        bool allowed, shuffled, dropped, opposite;
        int rank, king_file, goal_files[2], rook_files[2]; /* by wing */
        int king[2];
        Types rooks[2];
        int wins; /* a bit for each of K, Q, k and q */
    } castling;
    struct {
        bool allowed, unlimited, from_captures, loop, two_boards, promoted, must, checks;
        bool first_rank_pawns, promotion_zone_pawns, first_rank_rooks, opposite_bishops;
        int must_type, no_doubled, doubled_count, enclosing;
        Regions region;
        Region enclosing_start;
    } drops;
    struct {
        bool must, blast, petrify_blast;
        Types blast_immune, mutually_immune, petrified;
        int flip;
    } captures;
    struct {
        int rule;
        Regions region;
        bool or_move;
    } walls;
    bool checking, check_counting, immobility_illegal, makpong, flying_general, bikjang;

    struct {
        int value, count, opponent_count;
        Types types;
        bool claim, pseudo_royal, duple_check;
    } extinction;
    struct {
        int piece[2], count;
        Regions region;
        bool blocked_win, extra_move, safe;
    } flag;
    struct {
        int row, square, collinear, value;
        Types types;
        bool horizontal, vertical, diagonal;
        Regions from, to;
    } connect;
    struct {
        int stalemate, checkmate, material, counting, chasing;
        bool piece_count, full_board, drop_mate_illegal, shatar_mate;
        int moves, repetitions, repetition_value;
        Types resetting[2];
        bool repetition_absolute, perpetual_illegal, move_repetition_illegal;
    } end;
} Variant;

/* ---- sections.c ---- */

typedef struct {
    Span name, parent;
    Span header, body;
    bool is_builtin;
} Section;

typedef ARRAY(Section) Sections;

typedef struct {
    Span key, value;
    bool used;
} Entry;

typedef ARRAY(Entry) Entries;

/* What is being translated, and what has been found wrong with it. */
typedef struct {
    bool lenient;
    Sections lineage; /* the variant's own section, and then those that it inherits from */
    Buffer *notes;
    bg_error *error;
} Import;

bg_status sections_read(Span text, Sections *out, bg_error *error);
/* Moves on to the next line of a body that is no comment. A line without '=' is all key, and has
 * no value, not even an empty one. */
bool section_next_entry(const Section *section, Span *rest, Entry *out);
/* The line that last set a key whose name begins so, or else the variant's header. */
Span import_place(const Import *import, const char *key);
void import_warn(const Import *import, Span place, const char *format, ...) PRINTF_LIKE(3);
/* Refuses what stands at a place; or, if lenient, warns that it is left out. */
bg_status import_decline(const Import *import, Span place, const char *format, ...) PRINTF_LIKE(3);

/* ---- builtins.c ---- */

/* What holds before any section. */
extern const char ini_defaults[];
bool builtin_section(Span name, Section *out);
void builtins_offer(Suggestion *near);

/* ---- types.c ---- */

typedef struct {
    const char *key, *name, *betza;
} TypeRow;

/* The rows up to FIRST_CUSTOM_TYPE are those types. The rest, up to a NULL name, have no key: they
 * name custom pieces that move so. */
extern const TypeRow type_rows[];

/* ---- keys.c ---- */

bg_status variant_apply(const Import *import, const Section *section, Variant *variant);
/* The type that has a letter, in either case; or NO_TYPE. */
int variant_type_of(const Variant *variant, char letter);

/* ---- values.c: each is false if the value has not its form. ---- */

bool value_number(Span value, int least, int most, int *out);
bool value_file(Span value, int *out);
bool value_word(Span value, const char *const *words, int *out);
bool value_region(Span value, Region *out);
bool value_rights(Span value, int *out);
/* Gives the types up to the first letter that is no piece's, and the last of them. */
bool value_types(const Variant *variant, Span value, Types *out, int *last);
