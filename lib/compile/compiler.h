/* What the steps of compiling share: memory, a budget, and the storing of equal things once.
 *
 * A step that fails sets `status` and carries on harmlessly, so that its caller need only look at
 * the end. BG_ERROR_LIMIT means that the entry in hand is too large, and is no error of the game.
 */
#pragma once

#include "compile/tables.h"

#include <pthread.h>

typedef struct Memo Memo;

typedef struct Compiler {
    pthread_mutex_t lock; /* held while an entry is compiled during play */
    const bg_game *game;
    Tables *tables;
    Form *forms;
    size_t form_count;
    bool multiplies; /* lookups are indexed by multiplying, and not by gathering bits */
    bool wants_attacks, has_observers;

    Arena arena;   /* the tables */
    Arena scratch; /* emptied after each entry */
    Memo *memos;
    size_t memo_count, memo_capacity;
    size_t most_bytes;
    size_t work, work_limit;
    bg_status status;
    KindSet too_large; /* kinds of which an entry has passed the limit on work */

    const Match *occupancy[2]; /* of an empty cell, and of any piece */
    Piece *slots;              /* empty, but for full hands */
    Effects walked, settled;
    Trie rule_trie, inner_trie;
} Compiler;

/* Whose rules are being compiled. */
typedef struct {
    int side, kind; /* BG_NONE for the kind means the game's `safe` rules */
    Cell origin;
    Piece piece;        /* 0 for a drop */
    const Stage *stage; /* unless NULL, the rules are those of this statement */
    const Army *army;   /* or NULL, if they may be tried on any ply */
    bool has_bar;       /* the forbids that are bars have been taken care of */
} Subject;

static inline const Rule *leaf_rule(const Compiler *compiler, const Subject *subject,
                                    const Leaf *leaf)
{
    const Kind *kind = &compiler->game->kinds[subject->kind];
    return &kind_rules(kind, !subject->piece, subject->stage).items[leaf->rule];
}

static inline Node occupancy_node(const Compiler *compiler, Cell cell, bool empty)
{
    return (Node){empty ? NODE_EMPTY : NODE_OCCUPIED, .cell = (int16_t)cell,
                  .match = compiler->occupancy[!empty]};
}

static inline bool compiler_is_ok(const Compiler *compiler)
{
    return compiler->status == BG_OK;
}

/* Each sets `status` if its condition fails, and says whether all is still well. */
bool compiler_has_room(Compiler *compiler, bool room);
bool compiler_is_within(Compiler *compiler, bool within_limit);
bool compiler_spend(Compiler *compiler, size_t work);

/* Zeroed memory in one of the two arenas, or NULL. */
void *compiler_alloc(Compiler *compiler, Arena *arena, size_t count, size_t size);
/* The one lasting copy of these bytes, whose padding must be zero; or NULL. */
const void *compiler_keep(Compiler *compiler, const void *bytes, size_t size);
const uint64_t *compiler_keep_set(Compiler *compiler, const uint64_t *set);
Program compiler_keep_program(Compiler *compiler, Trie *trie);
/* The same, in `scratch`. */
Program compiler_finish_program(Compiler *compiler, Trie *trie);
/* What has been remembered under a key, or NULL. Keys for different purposes must differ. */
const void *compiler_recall(const Compiler *compiler, const void *key, size_t size);
void compiler_remember(Compiler *compiler, const void *key, size_t size, const void *value);
size_t compiler_size(const Compiler *compiler);
/* Frees what only compiling needs. */
void compiler_release(Compiler *compiler);

/* tables.c: slots of entries that are not yet compiled; and the entry of one, which is compiled if
 * no thread has done so yet. */
EntrySlot *new_slots(Compiler *compiler, size_t count);
const Entry *entry_in(bg_position *position, const Subject *subject, EntrySlot *slot);

/* ---- The steps, in order ---- */

/* resolve.c: the program of all the subject's rules. It and its leaves are in `scratch`. */
Program resolve_rules(Compiler *compiler, const Subject *subject);
const Match *resolve_match(Compiler *compiler, const State *state, bool negated, int side);

/* absorb.c: adds to `rule_trie` a route of a rule. `path` has room for three more nodes. */
void add_rule_route(Compiler *compiler, const Subject *subject, Node *path, int depth,
                    const Leaf *leaf);

/* unroll.c: a piece's program with its later stages made part of its routes; or else as it is. */
Program unroll_stages(Compiler *compiler, const Subject *subject, Program all);
/* Likewise, with routes that may capture more than the stages can. Their leaves are not settled. */
Program bound_stages(Compiler *compiler, const Subject *subject, Program all);
/* False if nothing in the game can be unrolled. */
bool may_unroll(const Compiler *compiler);
/* stages.c: whether a stage may follow a leaf's move, as its rule gives it or however `amended`. */
bool leaf_may_go_on(const Compiler *compiler, const Subject *subject, const Leaf *leaf,
                    bool amended);

/* forms.c: decides which leaves give words, and of which forms. */
void choose_forms(Compiler *compiler, const Subject *subject, Program all);
/* The variant of a word leaf's move with an option's results, or with NULL its own. False if that
 * is no word, or is no other than its own. */
bool variant_of(Compiler *compiler, const Subject *subject, const Leaf *leaf, const Leaf *option,
                Variant *out);

/* deferring.c: whether an `also` of a leaf that has this form can be left until the move is made.
 */
typedef enum { DEFER_NOT, DEFER_FREELY, DEFER_UNSURE /* it may decide legality */ } Deferring;
Deferring deferring_of(const Compiler *compiler, const Subject *subject, const Leaf *leaf,
                       const Form *form, const Leaf *also);
/* Whether the `also` of a leaf adds nothing to a move that does not capture. */
bool defers_only_on_capture(const Leaf *leaf);
bool has_late_also(const Leaf *leaf);
void list_deferrals(Compiler *compiler, Entry *entry);

/* armies.c: the armies, with all that the turn alone tells of them. */
void plan_armies(Compiler *compiler);
/* What a test gives on the ply of a side, and of an army unless that is NULL. */
Answer turn_answer(const bg_game *game, int side, const Army *army, const Test *test);
bool army_may_drop(const bg_game *game, const Army *army, int kind);
bool forbid_is_gate(const Amendment *forbid);
/* Whether the generator makes sure of a node's test, by the pieces that it picks to move. */
bool army_ensures(const Subject *subject, const Node *node);
KindList list_kinds_of(Compiler *compiler, const KindSet *kinds);

/* watch.c */
bool forbid_is_bar(const Amendment *forbid);
const Watch *plan_watch(Compiler *compiler, Cell origin, Program program);
/* NULL unless all the leaves of a piece have one bar. */
const Watch *plan_bar(Compiler *compiler, const Subject *subject, Program all);

/* quick.c: NULL if the test has no quick form. */
const QuickTest *resolve_quick_test(Compiler *compiler, const Test *test, int friend);
void plan_endings(Compiler *compiler);

/* groups.c: the groups of one piece's entry, or of a kind's drops on every cell. */
void plan_groups(Compiler *compiler, const Subject *subject, Entry *entry);
void plan_drop(Compiler *compiler, const Army *army, Drop *drop);
/* Writes the path of a route to a target, and gives its length, in the form that targets_add takes.
 */
int route_to_target(const Subject *subject, const Routes *route, Cell target, Node *path,
                    int *modes);

/* simple.c: what the generator's first pass can do for an entry, and for whole kinds by shifts. */
void plan_simple(Compiler *compiler, const Subject *subject, Entry *entry);
bool drops_are_simple(const Compiler *compiler, const Army *army);
void plan_shifts(Compiler *compiler, Army *army);

/* targets.c: collects routes, and gives the set of their targets. */
typedef struct TargetPlan TargetPlan;
TargetPlan *targets_begin(Compiler *compiler);
/* A route that has no `modes` is given whole. One that has lets the target be empty, or held by
 * another than the side, as they say; its path leaves that out. */
void targets_add(TargetPlan *plan, const Node *path, int depth, Cell target, int modes);
Targets targets_finish(TargetPlan *plan);

/* lookups.c: a chain that gives the targets of routes that read only occupancy; or NULL. */
typedef struct {
    uint64_t empty[LOOKUP_WORDS], occupied[LOOKUP_WORDS];
    Cell target;
} Need;
const Lookup *plan_lookups(Compiler *compiler, const Need *needs, size_t count);

/* threats.c */
void plan_attacks(Compiler *compiler, const Subject *subject, Entry *entry);
/* Indexes an army's attacks by their targets. An entry not yet compiled may attack any cell. */
void index_attacks(Compiler *compiler, Army *army);
/* Likewise all that the rules of any side might capture, for tests of observing. */
void index_observers(Compiler *compiler);
/* Whether all of an army's attacks are known to need some cells empty, and nothing more. */
bool attacks_need_only_room(const Compiler *compiler, const Army *army);
