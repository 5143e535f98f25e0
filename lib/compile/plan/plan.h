/* Working out a game's tables. Each rule is walked with every test assumed that cannot be told in
 * advance, and each instance that the walk finds is filed as a move, a threat or a drop. */
#pragma once

#include "compile/forecast.h"
#include "compile/layout.h"

#define plan_tables PER_WIDTH(plan_tables)
#define plan_alloc PER_WIDTH(plan_alloc)
#define plan_match PER_WIDTH(plan_match)
#define plan_node PER_WIDTH(plan_node)
#define plan_doubts PER_WIDTH(plan_doubts)
#define add_leaf PER_WIDTH(add_leaf)
#define finish_trie PER_WIDTH(finish_trie)
#define finish_drop PER_WIDTH(finish_drop)
#define plan_settle PER_WIDTH(plan_settle)
#define begin_entry PER_WIDTH(begin_entry)
#define file_move PER_WIDTH(file_move)
#define finish_entry PER_WIDTH(finish_entry)
#define plan_chain PER_WIDTH(plan_chain)
#define file_threats PER_WIDTH(file_threats)
#define finish_attacks PER_WIDTH(finish_attacks)
#define finish_nearby PER_WIDTH(finish_nearby)
#define finish_threats PER_WIDTH(finish_threats)
#define file_drop PER_WIDTH(file_drop)

/* A test that was assumed on the way to an instance. */
typedef struct {
    const Test *test;
    Spot at;
    int depth;
    Demand demand;
    Set empty, occupied; /* what it and those before it need */
} Step;

enum { MOST_HURDLES = 4 };

/* An instance that the occupancy of some cells decides, of which few need be occupied. */
typedef struct {
    Set empty, occupied;
    Cell to;
    uint32_t rule;
    int group;
} Route;

typedef ARRAY(Route) Routes;

/* Routes that share a lookup. */
typedef struct {
    Set gate, mask;
    int merged_into;
    int guest; /* a gated group that shares this ungated one's lookup, or BG_NONE */
    bool is_guest;
} Group;

typedef struct {
    uint32_t index;
    const Test *test;
} OpenNode;

typedef struct {
    uint64_t key;
    const Set *table;
} KnownTable;

typedef struct {
    Threat threat;
    int next; /* of the same target */
} ChainedThreat;

typedef struct {
    Walk walk;
    Premise premise;
    bg_game *game;
    Layout *layout;
    bool wants_threats;
    bg_status status;        /* BG_ERROR_CANCELLED while a kind is being given up */
    size_t work, work_limit; /* of the entry or drop in hand */
    size_t spent[MOST_TABLED_KINDS];
    Piece *full; /* slots with every cell and hand filled */

    /* The instance. */
    uint32_t precedence;
    ARRAY(Step) steps;
    Effects walked, settled;

    /* The entry. */
    Routes routes, attack_routes;
    ARRAY(Group) groups;
    ARRAY(Node) nodes;
    ARRAY(OpenNode) open_nodes; /* the tests on the way to the last leaf */
    Extra extra;
    Set reached[MODES];
    Set doubtful_targets;
    ARRAY(Set) rule_cells;
    bool in_doubt;

    /* The origin. */
    bool frugal;
    ARRAY(KnownTable) known_tables;
    ARRAY(ChainedThreat) chained;
    int chains[CELLS];

    ARRAY(Threat) threats[MAX_SIDES];
    ARRAY(Proviso) provisos;
    Set royal_steps[CELLS]; /* where a royal can go from each cell */
    Drop *drop;
} Plan;

bg_status plan_tables(bg_game *game, Tables **out);

/* Notes a failure, unless `room` is true, and returns `room`. */
static inline bool plan_has_room(Plan *plan, bool room)
{
    if (!room)
        plan->status = BG_ERROR_MEMORY;
    return room;
}

/* Leaves the kind in hand without tables, because they would cost too much. */
static inline void plan_give_up(Plan *plan)
{
    if (plan->status == BG_OK)
        plan->status = BG_ERROR_CANCELLED;
}

/* Zeroed memory in the tables, or a copy of `items`. NULL, with `status` set, on failure. */
void *plan_alloc(Plan *plan, const void *items, size_t count, size_t size);

/* Settles the instance's results into `settled`, as they would be with no cell or hand empty. */
bool plan_settle(Plan *plan);

/* Whether the instance's move ends on a cell, and is written so. */
static inline bool plan_ends_on(Plan *plan, Cell cell)
{
    const Rule *rule = plan->walk.rule;
    return walk_point(&plan->walk, rule->to).spot.cell == cell &&
           walk_point(&plan->walk, rule->written).spot.cell == cell;
}

/* Whether a step asks only that its cell be empty, or only that it be occupied. */
static inline bool step_is_occupancy(const Step *step)
{
    Demand demand = step->demand;
    return demand.friend != MAYBE && demand.friend == demand.enemy;
}

/* Takes the instance's needs from its last step. */
static inline Threat plan_needs(const Plan *plan)
{
    const Step *last = plan->steps.count ? &plan->steps.items[plan->steps.count - 1] : NULL;
    return (Threat){last ? last->empty : NO_CELLS, last ? last->occupied : NO_CELLS, .exact = true};
}

Match plan_match(const Plan *plan, const Test *test);
Node plan_node(const Plan *plan, const Test *test, Spot at);
/* Appends a leaf under the instance's steps, sharing those that led to the last leaf too. */
void add_leaf(Plan *plan, Node leaf);
/* Stores the nodes, and empties the array. */
Trie finish_trie(Plan *plan);

void begin_entry(Plan *plan);
void file_move(Plan *plan);
void finish_entry(Plan *plan, Army *army);
/* Comes after the entry's own trie is finished. */
const Doubts *plan_doubts(Plan *plan);

/* Tabulates some routes, and empties the array. */
Chain plan_chain(Plan *plan, Routes *routes);

void file_threats(Plan *plan);
void finish_attacks(Plan *plan, Attacks *attacks);
void finish_threats(Plan *plan);
void finish_nearby(Plan *plan, Army *army);

void file_drop(Plan *plan);
void finish_drop(Plan *plan);
