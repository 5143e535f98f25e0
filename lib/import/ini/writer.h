/* Writing a variant as a definition.
 *
 * Statements are put together from phrases, which live as long as the writer. A phrase of tests is
 * "" if they always hold, and NULL if they never do: a statement with such tests is not written.
 * The first failure is kept in the writer, so most functions return none. */
#pragma once

#include "import/ini/gait.h"
#include "import/ini/start.h"

enum { BOTH_SIDES = 1 << WHITE | 1 << BLACK };

/* A kind of the definition. A type has several where a captured piece must show what it was. */
typedef struct {
    const char *name, *symbol;
    int type; /* that it moves as */
    Origin origin;
    int former; /* the type that it had before it turned */
} IniKind;

typedef struct {
    const char *name;
    Regions regions;
} IniZone;

/* How extinctionPseudoRoyal, or a loss by extinction, is said. */
typedef enum {
    ROYALS_KING,    /* only a king is royal, if there is one */
    ROYALS_ALL,     /* all of the extinction types are royal too */
    ROYALS_LAST,    /* they are, once a side is down to one */
    ROYALS_CAPTURE, /* likewise, but without check */
    ROYALS_TESTED,  /* each move is tested for leaving one attacked */
} Royals;

/* The files of one way to castle. */
typedef struct {
    bool exists;
    int king, rook, goal;
} Castle;

typedef struct {
    const Import *import;
    const Variant *variant;
    IniStart start;
    Gait gaits[TYPE_COUNT];
    Region board; /* without its holes */
    bool has_walls;
    Royals royals;
    Castle castles[2][2]; /* by side and wing */
    Regions passant;      /* where each side may capture en passant */
    IniKind kinds[3 * TYPE_COUNT];
    int kind_count;

    Arena arena;
    ARRAY(IniZone) zones;
    Buffer laws, sets, pieces;
    const char *heading; /* of a block of pieces that has no statement yet */
    bg_status status;
} IniWriter;

#define FOR_EACH_KIND(kind, writer)                                                                \
    for (const IniKind *kind = (writer)->kinds; /* NOLINT: declares a name */                      \
         (kind) < (writer)->kinds + (writer)->kind_count; (kind)++)

/* ---- phrases.c ---- */

const char *phrase(IniWriter *w, const char *format, ...) PRINTF_LIKE(2);
/* Takes a buffer's text, and destroys the buffer. */
const char *phrase_from(IniWriter *w, Buffer *buffer);
/* The tests of one phrase, and then those of another. */
const char *both(IniWriter *w, const char *first, const char *second);
/* The test that it is the turn of one of the sides. */
const char *turn_of(unsigned sides);

/* Write "HEAD when TESTS TAIL", for the game or for the pieces of the last heading. */
void write_law(IniWriter *w, const char *head, const char *tests);
void write_rule(IniWriter *w, const char *head, const char *tests, const char *tail);
void write_set(IniWriter *w, const char *name, const char *what);
/* Refuses a key that cannot be translated as the variant uses it, unless the import is lenient. */
void decline_key(IniWriter *w, const char *key, const char *case_of_it);
void warn_of_key(const IniWriter *w, const char *key, const char *what);

/* ---- zones.c ---- */

/* The name of a zone of these cells, which is `name` unless they have one. NULL if there are none.
 */
const char *zone_of(IniWriter *w, const char *name, Regions regions);
/* The test that a point is in these cells; or that it is not, with a name for them. */
const char *in_zone(IniWriter *w, const char *point, const char *name, Regions regions);
const char *not_in_zone(IniWriter *w, const char *point, const char *name, Regions regions);
/* The same as a term of a set: " and in NAME". */
const char *and_in_zone(IniWriter *w, const char *name, Regions regions);
void write_cells(Region region, Buffer *out);
/* Writes those zones that some statement names. */
void write_zones(const IniWriter *w, Buffer *out);

/* ---- kinds.c ---- */

void find_kinds(IniWriter *w);
const IniKind *kind_with(const IniWriter *w, int type, Origin origin);
/* The kind that a type turns into, and the kind of a pawn that has promoted to a type. */
const IniKind *turned_kind(const IniWriter *w, int former);
const IniKind *promoted_kind(const IniWriter *w, int type);
/* The variant's own types among these, where '*' is all. */
Types types_meant(const IniWriter *w, Types types);
/* The names of the kinds of these types, or NULL if there are none. */
const char *kinds_of(IniWriter *w, Types types);
/* A state, such as "friend rook", or "friend" alone where that says as much; or NULL. */
const char *state_of(IniWriter *w, const char *who, Types types);
/* The sides for which a key's types have this one. */
unsigned sides_with(const Types types[2], int type);
/* Begins statements that the kinds of these types share. False if there are none. */
bool open_pieces(IniWriter *w, Types types);
/* The types that can capture. */
Types capturing_types(const IniWriter *w);

/* ---- Each of the rest writes one sort of rule. ---- */

/* moves.c */
void find_passant(IniWriter *w);
Regions mobility_of(const IniWriter *w, int type);
/* The cells from which a type could never move, if the variant bars it from them. */
Regions dead_cells(const IniWriter *w, int type);
void write_moves(IniWriter *w, const IniKind *kind);
void write_passes(IniWriter *w);

/* promotions.c: the sides whose pieces of a type promote as pawns do. */
unsigned promoting_sides(const IniWriter *w, int type);
void write_ini_promotions(IniWriter *w, const IniKind *kind);

/* drops.c */
bool uses_hands(const IniWriter *w);
void write_drops(IniWriter *w, const IniKind *kind);
void write_shared_drops(IniWriter *w);

/* castling.c */
void find_castles(IniWriter *w);
const char *start_rights(IniWriter *w);
void write_castling(IniWriter *w, const IniKind *kind);
void write_castling_endings(IniWriter *w);

/* captures.c */
Types petrifying_types(const IniWriter *w);
void write_capture_effects(IniWriter *w);

/* walls.c */
bool needs_wall_piece(const IniWriter *w);
bool leaves_trails(const IniWriter *w);
void write_walls(IniWriter *w);

/* royals.c */
void find_royals_form(IniWriter *w);
bool is_royal_type(const IniWriter *w, int type);
void write_royalty(IniWriter *w);

/* endings.c */
void write_endings(IniWriter *w);

/* write.c */
bg_status ini_write(const Import *import, const Variant *variant, Buffer *out);
