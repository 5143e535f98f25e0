/* A game's tables. They hold an Entry for each side, kind, frame and origin.
 *
 * An entry begins as one program of all the kind's rules. Most of its leaves give a move that is
 * told by its origin, one target and a Form: a word. Words of one form make a Group, whose targets
 * are found as a set, and are amended as a set by Steps. The other leaves give compounds, and go
 * through the pipeline one by one.
 *
 * A set of cells is stored as `words` 64-bit words. Only the generator knows the width. */
#pragma once

#include "compile/program.h"
#include "play/evaluator.h"

#include <stdatomic.h>

enum {
    LOOKUP_WORDS = 4,
    MOST_OPTIONS = 24,
    MOST_FORMS = 4096,
    MOST_STEP_DEPTH = 96,
    MOST_STATES = 64
};

/* Targets, by the occupancy of some cells, on a board of up to LOOKUP_WORDS words. Each further
 * lookup of a chain adds its own. */
typedef struct Lookup {
    /* The second serves while every cell of the gate is empty. The first of a chain has no gate. On
     * a board of several words, one that would give nothing is NULL. */
    const uint64_t *tables[2];
    const struct Lookup *next;
    int shift;
    struct {
        uint64_t mask, gate;
        uint64_t factor; /* a multiplier; or where bits are gathered, their place in the index */
    } words[LOOKUP_WORDS];
} Lookup;

/* Only the `words` that a board has are stored, since a long chain must stay in the cache. */
static inline size_t lookup_size(int words)
{
    return sizeof(Lookup) - (size_t)(LOOKUP_WORDS - words) * sizeof((Lookup){0}.words[0]);
}

/* A set of targets: those of a lookup, if any, and those of a program. The caller takes its own
 * pieces out of what lookups and rays give. */
typedef struct {
    const Lookup *lookup;
    Program program;
    const struct Filter *filter; /* unless NULL, the lookup alone gives too many */
} Targets;

/* What routes ask beyond occupancy: one state of the target, and one of every piece on the way. */
typedef struct Filter {
    const Match *target, *screen; /* either may be NULL */
    const uint64_t *screens;      /* the cells on the way */
    const uint64_t *behind;       /* for each of them in turn, the targets whose way it is on */
} Filter;

/* What steps find, each a set of targets. An option's set follows the last. */
enum {
    FOUND_NOTHING,
    FOUND_ALLOWED,
    FOUND_FORBIDDEN,
    FOUND_NEEDS_OPTION,
    FOUND_COMPULSORY,
    FOUND_COMPOUND,
    FOUND_UNSURE, /* a deferred result may decide whether the move is legal */
    FOUND_OPTIONS
};

typedef enum {
    STEP_NODE,     /* one test that is the same for every target */
    STEP_SHIFT,    /* the cell whose number is the target's plus `number` holds the node's match */
    STEP_ATTACKED, /* that cell passes the node's test for an attack */
    STEP_SIGHT,    /* the node's sight, from each target */
    STEP_SET,      /* the target passes the node's test */
    STEP_AFTER,  /* the node's test, once the word of form `number` is made; with no cell, it is of
                    the target */
    STEP_CHECKS, /* the same, for a test of whether a plain move gives check */
    STEP_EMPTY_HAND, /* the slot `number` is 0 */
    STEP_FIND,       /* no test */
} StepType;

/* Steps are a program that runs on all targets at once. */
typedef struct {
    StepType type;
    int number;
    int state; /* of a shift, its place among the `states` */
    int found; /* the found set that the targets which pass it join */
    int depth; /* how many steps it is under */
    size_t under;
    const uint64_t *mask;    /* the targets that it is for */
    const uint64_t *seen_by; /* for a sight, by cell, the targets that see it */
    Node node;
} SetStep;

typedef struct {
    const SetStep *items;
    size_t count;
    const Match *const *states; /* those that its shifts read */
    size_t state_count;
} Steps;

/* How a word can leave the mover in check. */
typedef enum {
    CHANGE_MOVES, /* it empties its origin and fills its target, with no change of royalty */
    CHANGE_FILLS, /* it fills its target, and leaves no cell empty */
    CHANGE_OTHER, /* only making it can tell */
} WordChange;

typedef struct {
    uint16_t form;
    uint16_t change; /* a WordChange */
} Variant;

typedef struct {
    Variant variant;
    Targets targets; /* a drop has none: its steps find them */
    Steps steps;
    const Variant *options;
    int option_count;
    bool only_forbids; /* its steps find nothing else */
} Group;

/* What a capture needs beyond occupancy: all of some tests, and that no forbid holds. */
typedef struct {
    Program tests; /* with nothing under them */
    Program forbids;
    bool need_trial; /* where they hold, the rules must still be tried */
} Guards;

/* What a capture of a royal on one cell needs of the others' occupancy. */
typedef struct Threat {
    const uint64_t *empty, *occupied;
    const struct Threat *next; /* on the same cell */
    const Guards *guards;      /* unless NULL, what else it needs */
    bool is_exact;             /* it needs nothing else */
} Threat;

/* Where a piece could capture a royal. */
typedef struct {
    Targets targets; /* by the occupancy; all of them are attacked if `is_exact` */
    bool is_exact;
    bool tell_observing;   /* `targets` are just the cells that the piece observes */
    const uint64_t *cells; /* whatever the occupancy */
    const Threat *threats; /* the first on each of `cells`; NULL on a board without lookups */
    const Lookup *simple;  /* unless NULL, it gives just the cells that are attacked */
} Attacks;

/* Routes from one cell, of which any may hold. With a `lookup`, one holds just if a cell that it
 * gives holds `match`. */
typedef struct {
    Program program;
    const Lookup *lookup;
    const Match *match;
    const uint64_t *cells; /* that the lookup may give */
    bool reads_occupancy;  /* otherwise it always gives them all */
} Watch;

/* Why an entry may have more moves than its simple lookup gives. */
enum {
    MORE_WORDS = 1,
    MORE_COMPOUNDS = 2,
    MORE_AFTER_LAST_MOVE = 4, /* it has compounds, and each needs a last move that can be read */
    MORE_IF_CAPTURING = 8,    /* it has steps, which find nothing on an empty target */
    MORE_CHOICES = 16,        /* its words are of several forms, as its `choices` say */
    MORE_IF_RIVALS = 32,      /* its words do not move, so another piece's might equal them */
    MORE_BAR = 64,            /* it has no move at all while its `watch` holds */
    MORE_UNSURE =
        128, /* with MORE_IF_CAPTURING: the steps find only that every capture is unsure */
    MORE_IF_PROGRAM = 256, /* the program of its targets may give some more */
    MORE_FILTER = 512,     /* its lookup gives too many, as its group's filter says */
    MORE_FORBIDS = 1024,   /* it has steps that only forbid, captures or not */
    MORE_OPTIONS = 2048,   /* its steps choose among variants that are legal where no pin is */
};

/* A form, and the targets that have it whatever the position. */
typedef struct {
    Word form;
    const uint64_t *targets;
} Choice;

/* The name of a rule, and the targets of the words that it gives. */
typedef struct {
    const char *rule;
    const uint64_t *targets;
} Naming;

/* One result, for each of `cells` whose piece holds up to two quick matches. */
typedef struct {
    const Match *matches[2];
    const uint64_t *cells;
    Effect result;
} Spread;

ALWAYS_INLINE uint64_t spread_word(const Spread *spread, const uint64_t *sets, int words, int word)
{
    uint64_t pieces = sets[SET_OCCUPIED * words + word] & spread->cells[word];
    for (int i = 0; i < 2 && spread->matches[i]; i++)
        pieces &= match_pieces(spread->matches[i], sets, words, word);
    return pieces;
}

/* The results that a word defers. */
typedef struct {
    const Spread *spreads;
    size_t count;
    Program rest;
    bool only_captures;    /* there is no rest, and each spread captures */
    const uint64_t *cells; /* those of all the spreads */
} Added;

typedef struct {
    const Added *added[2]; /* if its target is empty, and if not; NULL for none */
    Frame turn;            /* of the frame, by its move */
} Deferral;

/* Those of an entry's words that move, or of those that do not, in the order of their targets. */
typedef struct {
    const uint64_t *targets;
    const Deferral *items;
} Deferrals;

/* What the first pass reads lies together, from the end of `attacks` on. */
typedef struct {
    Attacks attacks; /* with no `cells` if only trying the rules can tell */
    unsigned more;
    /* Without MORE_WORDS, `simple` gives all the words, which are of `form`. */
    Word form;
    Lookup simple; /* on a board without lookups, the one group has rays in its place */
    struct {
        const Choice *items;
        size_t count;
    } choices;
    /* Unless there are none, `simple` gives plain words that nothing amends: see hooked.h. */
    struct {
        const Naming *items;
        size_t count;
    } namings;
    const Watch *watch;         /* unless NULL, a piece's bar, or the rules of a cell's safety */
    const Deferrals *deferrals; /* by whether the word moves */

    const Group *groups;
    int group_count;
    bool is_walked;   /* the rules are too many to store, so the entry is otherwise empty */
    bool has_program; /* a large board keeps `all` only where something needs it */
    Program all;
    Program compounds;  /* the leaves of `all` that give no word */
    const Lookup *prey; /* unless NULL, each needs another side's piece on a cell that this gives */
    const uint64_t *prey_trees; /* with `prey`, those cells for each tree of `compounds` in turn */
} Entry;

/* Stands in the slot of an entry that is not yet compiled. */
extern const Entry uncompiled_entry;

/* One kind's drops. */
typedef struct {
    int kind;
    int takes;              /* unless 0, the slot of a hand that all of them take from */
    const QuickTest *guard; /* unless NULL, a test that all of them need */
    Entry *entries;         /* by cell; they have no groups of their own */
    const Group *groups;
    int group_count;
    const uint64_t *compound_cells; /* where an entry has compounds or is walked; or NULL */
    const Test
        *compound_guard; /* unless NULL, a test of a set that each of those cells must pass */
} Drop;

typedef struct {
    const uint16_t *items;
    size_t count;
} KindList;

static inline bool kind_list_has(KindList list, int kind)
{
    FOR_EACH (item, &list)
        if (*item == kind)
            return true;
    return false;
}

/* While the rule holds, these kinds have no moves. */
typedef struct {
    const Rule *rule;
    KindSet kinds;
} Gate;

/* The words of all the pieces of a kind at once, on a board of one word. In each lane, a target's
 * number is its origin's plus a constant. A shift is to the left and then to the right. */
enum { LANES = 4 };

typedef struct {
    int kind;
    bool only_quiet;     /* it does not serve a piece that can capture */
    uint64_t origins[2]; /* that it serves: without a last move that can be read, and with one */
    uint64_t left[LANES], right[LANES];
    uint64_t if_empty[LANES], if_occupied_differs[LANES]; /* the targets, by what they hold */
    /* For the targets in `lame`, these shifts bring there the one cell that must be empty. */
    uint64_t lame[LANES], lame_left[LANES], lame_right[LANES];
    Word words[LANES]; /* of target 0, if it had an origin */
} Shifts;

typedef _Atomic(const Entry *) EntrySlot;

/* What one side can do on its ply, with its own pieces and with neutrals. If rules test the number
 * of the ply, there is one for each ply in the pattern of turns, and those tests are compiled away.
 */
typedef struct Army {
    int side, turn;     /* the turn is BG_NONE if it is for all of the side's */
    EntrySlot *entries; /* by entry_index */
    EntrySlot *safety;  /* by cell, the game's `safe` rules */
    const Drop *drops;
    int drop_count;
    bool has_simple_drops; /* each is one group with no option, whose words only fill a cell, and
                            * with a piece that no other does */
    KindList idle;         /* kinds that have no rule to move by */
    KindList followers;    /* kinds that move only from the cell where the last move ended */
    struct {
        const Gate *items;
        size_t count;
    } gates;
    struct {
        const Shifts *items;
        size_t count;
    } shifts;
    /* Unless NULL, the origins of attacks by target and then kind; and likewise those of attacks
     * on the cells to which a royal can move from there. */
    const uint64_t *origins, *near_origins;
    /* Unless NULL, by target and then origin, the cells that any such attack needs empty. */
    const uint64_t *shields;

    /* An ordinary army has no gates. Its royals that must not be left attacked are in the set
     * `guarded`, and only `foe`, which has shields, can attack them. */
    bool is_ordinary;
    int guarded;
    const struct Army *foe;
} Army;

typedef struct {
    QuickTest test;
    uint64_t ending; /* its bit, as in `failing_endings` */
} EndingTest;

enum { MOST_ARMIES = MAX_SIDES };

typedef struct {
    Compiled head;
    int words;
    size_t row;          /* the kinds in a row of `origins`, with some to spare */
    size_t frame_stride; /* in `entries` */
    KindList royals;
    struct {
        const EndingTest *items;
        size_t count;
    } ending_tests;
    uint64_t endings_after_pass;
    uint64_t no_endings;         /* the bits that stand for none */
    const struct Stages *stages; /* or NULL: see stages.h */
    _Atomic bool defers_late;    /* some form does */
    _Atomic bool unrolls;        /* some leaf has taken in later stages */
    _Atomic bool absorbs;        /* some leaf has taken in the results of an `also` */
    bool fills_are_safe; /* a piece that cannot attack never gives check by filling a cell */
    /* Each army is ordinary, with no drops, followers, idle kinds or shifts that are only quiet;
     * and the game has no stages, no `safe` rule, and nothing to be done or asked after each ply.
     * The generator is built twice, and for such a game leaves out the tests of all that. */
    bool is_plain;
    bool has_last_stages;
    const uint64_t *observers; /* unless NULL, as an army's `origins`, for what any rules capture */
    struct Compiler *compiler;
    int army_count;
    Army all_armies[MOST_ARMIES];
    const Army *next_armies[MAX_TURNS][MAX_SIDES]; /* from a turn on, each side's first */
} Tables;

/* What the generator gives for one width of set and class of processor. */
typedef struct {
    Evaluator evaluator;
    bool (*make_form)(bg_position *position, Word word);
    uint64_t (*failing_endings)(const bg_position *position);
} Generator;

static inline const Tables *tables_of(const bg_position *position)
{
    return (const Tables *)position->game->compiled;
}

static inline const Army *army_of(const bg_position *position, int side)
{
    return tables_of(position)->next_armies[position_now(position)->turn][side];
}

ALWAYS_INLINE const Entry *slot_entry(EntrySlot *slot)
{
    return atomic_load_explicit(slot, memory_order_acquire);
}

/* How many members of a set have lower numbers. */
ALWAYS_INLINE int bits_below(const uint64_t *bits, int number)
{
    int count = count_bits(bits[number >> 6] & ((UINT64_C(1) << (number & 63)) - 1));
    for (int word = 0; word < number >> 6; word++)
        count += count_bits(bits[word]);
    return count;
}

ALWAYS_INLINE const Deferral *deferral_of(const Entry *entry, bool moves, Cell target)
{
    return &entry->deferrals[moves].items[bits_below(entry->deferrals[moves].targets, target)];
}

ALWAYS_INLINE size_t entry_index(const Tables *tables, int words, Piece piece, Cell cell)
{
    return piece_frame(piece) * tables->frame_stride +
           (size_t)piece_kind(piece) * 64 * (size_t)words + (size_t)cell;
}

/* These compile an entry if no thread has yet. If memory runs out they set the position's
 * `failure`, and give one that is walked. */
const Entry *tables_entry(bg_position *position, int side, Cell cell);
const Entry *tables_safety(bg_position *position, int side, Cell cell);
