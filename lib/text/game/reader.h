/* Turning an outline into a game. */
#pragma once

#include "rules/formula.h"
#include "text/game/outline.h"

enum { MAX_ZONES = 1024, MAX_GROUPS = 1024, MAX_WARNINGS = 20 };

typedef struct {
    Span name;
    KindSet kinds;
    bool used;
} Group;

typedef struct {
    Span name;
    FormulaType type;
    const Formula *formula; /* NULL until it is read */
    bool being_read, used;
} NamedSet;

/* A zone that is to hold the cells where a kind starts, and the words that ask for it. */
typedef struct {
    int zone, kind;
    Span term;
} StartZone;

typedef struct {
    bg_game *game;
    Outline outline;
    ARRAY(Group) groups;
    ARRAY(NamedSet) sets;
    int set_depth; /* of the terms being read inside one another */
    bool counting; /* they stand in a `count` */
    ARRAY(StartZone) start_zones;
    const Kind *own_kind; /* the one whose statements are being read, or NULL */
    bool knows_royals;
    Span first_home, first_start, first_revive; /* where these words are first used, if at all */
    size_t directions;                          /* that every `each` so far has spelt out */
    Vector span;                                /* of the board, once an `each` has needed it */
    /* The lattice that the definition's vectors belong to; NULL until one is met on another board.
     */
    const Lattice *lattice;
    /* Statements of a lower level than this were written for another board. */
    int board_level;
    int warning_count;
    bg_error *error;
} Reader;

/* What a statement's tests may speak of. */
enum {
    MAY_CELLS = 1,
    MAY_TO = 2,    /* the destination */
    MAY_MOVE = 4,  /* the victims of a move, and whether it has any */
    MAY_AFTER = 8, /* the position after it */
    MAY_RESULTS = 16,
    MAY_EACH = 32,
    MAY_RIDE = 64,
    MAY_SHAPE = MAY_EACH | MAY_RIDE,
};

/* A rule as it is being read. */
typedef struct {
    Reader *reader;
    unsigned may;
    Clauses clauses;
    Span marks[MAX_MARKS]; /* their names */
    int mark_count;
    uint64_t cell_marks; /* a bit for each mark that `each cell` names */
    bool uses_victim;
} Sketch;

/* names.c */
/* A word, but for a comparison at its end, as in "queen<2". */
Span scan_name(Span *span);
bg_status keep_name(Reader *reader, Span name, const char **out);
/* Refuses a name that is empty, or that a test would take for something else. */
bg_status check_new_name(const Reader *reader, Span name, const char *what);
/* Each finder gives BG_NONE if there is none. */
int find_side(const bg_game *game, Span name);
int find_kind(const bg_game *game, Span name);
int find_zone(const bg_game *game, Span name);
bool names_piece_or_side(const Reader *reader, Span name);
/* Adds the kind or group of this name, if there is one. */
bool add_kinds_named(const Reader *reader, Span name, KindSet *kinds);
/* The same, but where no kind or group has the name, it may be `royals` or `own-kind`. */
bool add_kinds_meant(const Reader *reader, Span name, KindSet *kinds);
bg_status read_side(const bg_game *game, Span *span, int *out, bg_error *error);
bg_status read_kind(const bg_game *game, Span name, int *out, bg_error *error);
bg_status read_zone(Reader *reader, Span *span, int *out);
/* Reads kinds and groups up to the end, or to the next part of a rule. */
bg_status read_kinds(const Reader *reader, Span *span, KindSet *out);
bg_status refuse_unknown_state(const Reader *reader, Span word);

/* test.c */
bg_status read_vector(Reader *reader, Span *span, Vector *out);
bool opens_point(const Sketch *sketch, Span span);
bg_status read_point(Sketch *sketch, Span *span, Point *out);
bg_status read_state(const Reader *reader, Span *span, State *out);
/* Reads what is said of one point, joined by `and`; or a list of tests, joined by commas. */
bg_status read_predicates(Sketch *sketch, Span *span, Test base);
bg_status read_predicate(Reader *reader, Span *span, Test *test);
bg_status read_comparison(Span *span, Test *test, bg_error *error);
bg_status read_tests(Sketch *sketch, Span *span);
bg_status sketch_add(Sketch *sketch, Clause clause);

/* result.c */
bg_status read_results(Sketch *sketch, Span *span);
/* Refuses the rules of one statement if the results of every one conflict. */
bg_status check_results(const Reader *reader, const Rule *rules, size_t count);

/* rule.c: reads the parts of a rule, and appends it once for each of its directions. `rule` has the
 * name and place. The sketch may already hold clauses, which come first. */
bg_status read_rule(Sketch *sketch, Span span, Rule rule, Rules *out);
bool has_capital(Span word);
/* Whether the parts of a rule include `do`. */
bool states_results(Span span);
Sketch sketch_new(Reader *reader, unsigned may);
bg_status check_memory(const Reader *reader, Where where);

/* piece.c */
bg_status declare_kinds(Reader *reader);
bg_status read_pieces(Reader *reader);
/* Adds the kinds that a block speaks of. */
bg_status read_selection(const Reader *reader, const Block *block, KindSet *out);

/* set.c */
bg_status declare_sets(Reader *reader);
/* Reads those that no statement has needed so far. */
bg_status read_sets(Reader *reader);
/* Whether a word such as `beside` comes next; and whether the name of a set does. */
bool opens_formula(const Reader *reader, Span span);
bool names_set(const Reader *reader, Span span);
/* These read what those have found, and make `test` ask for its cells. */
bg_status read_formula(Reader *reader, Span *span, Test *test);
bg_status read_set_name(Reader *reader, Span *span, Test *test);
/* These make a count of either; and of the test's state in the named set that comes next. */
bg_status read_counted_set(Reader *reader, Span *span, Test *test);
bg_status read_set_of_count(Reader *reader, Span start, Span *span, Test *test);
/* Reads the "by SET" that may follow a tally's name, and takes it off the statement's `rest`. */
bg_status read_tallied_set(Reader *reader, Statement *ending, const Formula **out);
/* Refuses a test whose set needs an origin, where `may` gives none. */
bg_status check_has_origin(const Reader *reader, const Test *test, Span place, unsigned may);

/* stage.c: `selections` has the kinds of each block. */
bg_status read_stages(Reader *reader, Kind *kind, const KindSet *selections);
bg_status check_stages(const Reader *reader, Kind *kind);

/* zone.c */
bg_status read_zone_statement(Reader *reader, const Statement *statement);
/* Reads an optional side and a zone's terms, and writes a byte for each cell as a Zone has. */
bg_status read_zone_cells(Reader *reader, const Statement *statement, Span span, uint8_t *sides);

/* look.c */
bg_status read_look(Reader *reader);

/* measure.c */
bg_status need_centres(Reader *reader);
bg_status read_compulsions(Reader *reader);

/* turn.c */
int find_counter(const bg_game *game, Span name);
bg_status read_counter_name(const bg_game *game, Span name, int *out, bg_error *error);
bg_status declare_counters(Reader *reader);
bg_status read_ply_rules(Reader *reader);

/* score.c */
bg_status read_scores(Reader *reader);

/* ending.c */
bg_status read_endings_and_safety(Reader *reader);

/* home.c */
bg_status find_homes(Reader *reader, const bg_position *start);

/* start.c */
/* The zone of the cells on which the kind being read starts. It is filled in last. */
bg_status own_start_zone(Reader *reader, Span word, int *out);
bg_status learn_from_start(Reader *reader);

/* mistakes.c */
void warn_of_mistakes(Reader *reader);

/* warnings.c */
void warn_where(Reader *reader, Where where, const char *format, ...) PRINTF_LIKE(3);
/* Finding a place is slow, so it is not done for a warning that is past the limit. */
#define warn_at(reader, place, ...)                                                                \
    warn_where(reader, (reader)->warning_count < MAX_WARNINGS ? span_where(place) : (Where){0},    \
               __VA_ARGS__)
/* Looks the whole game over, and gives it all the warnings. */
bg_status finish_warnings(Reader *reader);

/* board.c: the board of a game that is named in place of one. */
bg_status open_game_board(const char *name, bg_board **out, bg_error *error);

/* game.c */
bg_status read_game(Reader *reader, const bg_board *board);
/* Reads a statement's "when TESTS", which may be left out, and which test the whole position. */
bg_status read_position_rule(Reader *reader, const Statement *statement, Span span, Rule *out);
/* Allocates an item in the game for each statement with this keyword. */
void *room_for_statements(Reader *reader, Keyword keyword, size_t size);
/* Builds the board that the definition states. */
bg_status read_own_board(const Reader *reader, bg_board **out);
