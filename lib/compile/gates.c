/* A `forbid` that asks only of the whole position, and of every rule, bars all the moves of its
 * kind or none. It is asked once for the kinds that share it, and their steps leave it out. */
#include "compile/compiler.h"
#include "rules/formula.h"

static bool depends_on_move(const Test *test, void *data)
{
    (void)data;
    return test->after || test_reads(test, READS_CELL | READS_MOVE) ||
           test_uses(test) & USES_ORIGIN;
}

bool forbid_is_gate(const Amendment *forbid)
{
    for (int i = 0; i < forbid->rule.clause_count; i++)
        if (forbid->rule.clauses[i].type != CLAUSE_TEST)
            return false;
    return !forbid->only && !forbid->per_victim &&
           !rule_any_test(&forbid->rule, depends_on_move, NULL);
}

typedef ARRAY(Gate) Gates;

static void add_gate(Compiler *compiler, Gates *gates, const Rule *rule, int kind)
{
    const Vector *axes = board_lattice(compiler->game->board)->axes[0];
    Gate *gate = NULL;
    FOR_EACH (known, gates)
        if (rule_hash(known->rule, axes) == rule_hash(rule, axes))
            gate = known;
    if (!gate && compiler_has_room(compiler, array_push(gates, (Gate){rule, .kinds = {{0}}})))
        gate = &gates->items[gates->count - 1];
    if (gate)
        kind_set_add(&gate->kinds, kind);
}

void plan_gates(Compiler *compiler)
{
    const bg_game *game = compiler->game;
    Gates gates = {0};
    for (int kind = 0; kind < game->kind_count; kind++)
        FOR_EACH (forbid, &game->kinds[kind].amendments[AMEND_FORBID])
            if (forbid_is_gate(forbid) && compiler_spend(compiler, gates.count))
                add_gate(compiler, &gates, &forbid->rule, kind);
    compiler->tables->gates.items =
        compiler_keep(compiler, gates.items, gates.count * sizeof(Gate));
    compiler->tables->gates.count = gates.count;
    array_destroy(&gates);
}
