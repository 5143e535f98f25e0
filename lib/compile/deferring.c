/* Which results of `also` can wait until a word's move is made. One can if it cannot make the move
 * impossible, or equal to another word, and if no other amendment would see it. */
#include "compile/compiler.h"

static bool reads_move(Program program)
{
    for (const Node *node = program.nodes; node && node < program.nodes + program.count; node++)
        if (node->type == NODE_VICTIM ||
            (node->type == NODE_TEST && test_reads(node->question->test, READS_MOVE)))
            return true;
    return false;
}

/* How many results of a program have the type of this one, and its cell unless it has none. */
static int count_alike(Program program, const Effect *result, bool only_unequal)
{
    int count = 0;
    for (const Node *node = program.nodes; node && node < program.nodes + program.count; node++)
        for (uint32_t i = 0; node->type == NODE_LEAF && i < node->leaf->count; i++) {
            const Effect *other = &node->leaf->results[i];
            count += other->type == result->type &&
                     (other->cell == result->cell || !result_has(result->type, RESULT_ON_CELL)) &&
                     (!only_unequal || other->side != result->side || other->kind != result->kind);
        }
    return count;
}

/* Whether the word's own results, or an option's, do the same sort of thing to its mover. */
static bool changes_mover_twice(const Leaf *leaf, const Effect *result)
{
    const Node own = {NODE_LEAF, .leaf = leaf};
    return count_alike((Program){&own, 1}, result, false) ||
           count_alike(leaf->amendments->of_type[AMEND_OPTION], result, false);
}

static Deferring deferring_on_cell(const Compiler *compiler, const Subject *subject,
                                   const Leaf *leaf, const Form *form, const Effect *result)
{
    const bg_game *game = compiler->game;
    const Program *programs = leaf->amendments->of_type;
    const bool captures = result->type == BG_RESULT_CAPTURE;
    if (!result_has(result->type, RESULT_NEEDS_PIECE) || result->type == BG_RESULT_MOVE ||
        (result_has(result->type, RESULT_HAS_SIDE | RESULT_HAS_KIND) &&
         count_alike(programs[AMEND_ALSO], result, true)) ||
        (result->cell == leaf->target && !captures))
        return DEFER_NOT;
    if (result->cell == subject->origin && result->cell != leaf->target &&
        (!form->moves || changes_mover_twice(leaf, result)))
        return DEFER_NOT;
    for (int type = 0; captures && type < AMEND_TYPES; type++)
        if (type != AMEND_ALSO && reads_move(programs[type]))
            return DEFER_NOT;
    const bool matters =
        captures ? game->royal_kind != BG_NONE : game->check && result->type != BG_RESULT_TOUCH;
    return matters ? DEFER_UNSURE : DEFER_FREELY;
}

static bool hand_can_wait(const Compiler *compiler, const Subject *subject, const Leaf *leaf,
                          const Form *form, const Effect *result)
{
    return side_meant(result->side, subject->side) < compiler->game->side_count &&
           (result->type != BG_RESULT_FROM_HAND ||
            (!form->takes &&
             count_alike(leaf->amendments->of_type[AMEND_ALSO], result, false) < 2));
}

Deferring deferring_of(const Compiler *compiler, const Subject *subject, const Leaf *leaf,
                       const Form *form, const Leaf *also)
{
    if (compiler->tables->has_last_stages)
        return DEFER_NOT; /* the stage must see them */
    Deferring all =
        form->moves || form->results[0].type == BG_RESULT_PUT ? DEFER_FREELY : DEFER_NOT;
    for (uint32_t i = 0; i < also->count && all != DEFER_NOT; i++) {
        const Effect *result = &also->results[i];
        Deferring one = DEFER_NOT;
        if (result_has(result->type, RESULT_IS_LOCAL) && result_has(result->type, RESULT_ON_CELL))
            one = deferring_on_cell(compiler, subject, leaf, form, result);
        else if (result_has(result->type, RESULT_IS_LOCAL) &&
                 hand_can_wait(compiler, subject, leaf, form, result))
            one = DEFER_FREELY;
        all = one == DEFER_FREELY ? all : one;
    }
    return all;
}

/* Every word of an entry that has one target, and likewise moves or not, has the same amendments.
 */
void list_deferrals(Compiler *compiler, Entry *entry)
{
    Deferral *list = compiler_alloc(compiler, &compiler->scratch, entry->all.count, sizeof *list);
    size_t count = 0;
    for (size_t i = 0; list && i < entry->all.count; i++) {
        const Leaf *leaf = entry->all.nodes[i].type == NODE_LEAF ? entry->all.nodes[i].leaf : NULL;
        if (leaf && leaf->is_word && compiler->forms[leaf->form].defers)
            list[count++] = (Deferral){leaf->target, compiler->forms[leaf->form].moves, leaf};
    }
    if (count) {
        entry->deferrals = arena_copy(&compiler->arena, list, count, sizeof *list);
        compiler_has_room(compiler, entry->deferrals);
    }
}
