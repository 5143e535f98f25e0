#include "text/game/merge.h"

#include "rules/rule.h"

#include <string.h>

enum { MOST_COMPARISONS = 1 << 26 };

static Span name_of(const Statement *statement)
{
    Span rest = statement->rest;
    Span word = scan_word(&rest);
    switch (statement->keyword) {
    case KEY_MAY:
    case KEY_MUST:
        return span_of("promote");
    case KEY_COMPEL:
        return scan_word(&rest);
    case KEY_DROP:
        return span_length(word) && !opens_rule_part(word) ? word : span_of("drop");
    case KEY_DRAW:
    case KEY_WIN:
    case KEY_LOSE:
    case KEY_TALLY:
        if (!is_count_ending(statement))
            return word;
        scan_word(&rest);
        return scan_word(&rest);
    case KEY_THEN:
        return span_is(word, "may") ? scan_word(&rest) : word;
    case KEY_PICTURE:
    case KEY_MARK:
    case KEY_COUNTER:
    case KEY_TURN:
    case KEY_ZONE:
    case KEY_SET:
    case KEY_GROUP:
    case KEY_SAFE:
    case KEY_RULE:
    case KEY_ALSO:
    case KEY_OPTION:
    case KEY_FORBID:
    case KEY_COMPULSORY:
        return word;
    default:
        return span_of(keyword_names[statement->keyword]);
    }
}

/* Keywords whose statements replace one another. */
static Keyword family_of(Keyword keyword)
{
    if (keyword == KEY_MAY || keyword == KEY_MUST)
        return KEY_PROMOTE;
    return keyword >= KEY_DRAW && keyword <= KEY_TALLY ? KEY_DRAW : keyword;
}

static bool is_shared(const Outline *outline, int block)
{
    return block != BG_NONE && outline->blocks.items[block].shared;
}

static bool is_same_slot(const Outline *outline, const Statement *a, const Statement *b)
{
    return family_of(a->keyword) == family_of(b->keyword) && span_same(a->name, b->name) &&
           (a->block == b->block || (is_shared(outline, a->block) && is_shared(outline, b->block)));
}

/* Removes the inherited statements in `like`'s slot; or, for KEY_WITHOUT, those that have its name
 * and are in its block, if it has one. Says whether there were any. */
static bool remove_inherited(Merger *merger, const Statement *like)
{
    Outline *outline = merger->outline;
    Statement *all = outline->statements.items;
    size_t at = 0, kept = 0, count = outline->statements.count;
    for (; at < count && all[at].level < like->level; at++) {
        const Statement *old = &all[at];
        bool hit = (like->keyword != KEY_WITHOUT
                        ? is_same_slot(outline, old, like)
                        : span_same(old->name, like->name) &&
                              (like->block == BG_NONE || like->block == old->block));
        if (!hit)
            all[kept++] = *old;
    }
    merger->comparisons += kept < at ? count : at;
    if (kept < at)
        memmove(all + kept, all + at, (count - at) * sizeof *all);
    outline->statements.count -= at - kept;
    return kept < at;
}

static bg_status check_comparisons(const Merger *merger, Where where)
{
    if (merger->comparisons <= MOST_COMPARISONS)
        return BG_OK;
    return fail_at(merger->error, BG_ERROR_LIMIT, where,
                   "a variant's statements times those that it inherits are limited to %d",
                   MOST_COMPARISONS);
}

static int find_piece(const Outline *outline, Span name)
{
    FOR_EACH (block, &outline->blocks)
        if (!block->shared && !block->removed && span_same(block->name, name))
            return (int)(block - outline->blocks.items);
    return BG_NONE;
}

static bg_status refuse_without(const Merger *merger, Span name)
{
    Suggestion near = suggestion_for(name.at, span_length(name));
    FOR_EACH (statement, &merger->outline->statements)
        offer_span(&near, statement->name);
    FOR_EACH (block, &merger->outline->blocks)
        if (!block->shared && !block->removed)
            offer_span(&near, block->name);
    return scan_fail(name, merger->error, "nothing named '%.*s' is inherited%s", SPAN_ARGS(name),
                     suggestion_text(&near));
}

bg_status merge_without(Merger *merger, Statement without)
{
    do {
        Span first = scan_until(&without.rest, ":,");
        if (!span_length(first))
            return scan_expected(without.rest, "the name of a piece or statement", merger->error);
        int piece = find_piece(merger->outline, first);
        bool within_piece = scan_char(&without.rest, ':');
        if (within_piece && piece == BG_NONE)
            return refuse_without(merger, first);
        without.block = within_piece ? piece : BG_NONE;
        without.name = within_piece ? scan_word(&without.rest) : first;
        if (!within_piece && piece != BG_NONE)
            merger->outline->blocks.items[piece].removed = true;
        else if (!remove_inherited(merger, &without))
            return refuse_without(merger, without.name);
        TRY(check_comparisons(merger, without.where));
        scan_char(&without.rest, ',');
    } while (!scan_done(&without.rest));
    return BG_OK;
}

bg_status merge_block(Merger *merger, Statement header)
{
    Block block = {.level = merger->outline->level, .shared = header.keyword == KEY_PIECES};
    block.first_level = block.level;
    block.name = block.shared ? scan_rest(&header.rest) : scan_word(&header.rest);
    block.symbol = scan_token(&header.rest);
    if (!span_length(block.name))
        return scan_expected(header.rest, "the name of a piece", merger->error);
    TRY(scan_end(&header.rest, merger->error));
    merger->block = block.shared ? BG_NONE : find_piece(merger->outline, block.name);
    if (merger->block == BG_NONE) {
        merger->block = (int)merger->outline->blocks.count;
        if (merger->block > 4 * MAX_KINDS)
            return fail_at(merger->error, BG_ERROR_LIMIT, header.where,
                           "a game is limited to %d kinds of piece", MAX_KINDS);
        return array_push(&merger->outline->blocks, block) ? BG_OK : fail_memory(merger->error);
    }
    Block *known = &merger->outline->blocks.items[merger->block];
    if (known->level == merger->outline->level)
        return scan_fail(block.name, merger->error,
                         "the piece '%.*s' is already defined, on line %d; write 'pieces %.*s' to "
                         "add to it",
                         SPAN_ARGS(block.name), span_where(known->name).line,
                         SPAN_ARGS(block.name));
    if (!span_length(block.symbol))
        block.symbol = known->symbol;
    block.first_level = known->first_level;
    *known = block;
    return BG_OK;
}

/* One condition may not undo a statement of another. */
static bg_status check_other_conditions(Merger *merger, const Statement *statement)
{
    const Outline *outline = merger->outline;
    merger->comparisons += outline->conditions.count * outline->statements.count;
    FOR_EACH (other, &outline->conditions)
        FOR_EACH (old, &outline->statements)
            if (old->level == other->level && old->level < statement->level &&
                is_same_slot(outline, old, statement))
                return scan_fail(statement->whole, merger->error, "%.*s also states '%.*s'",
                                 SPAN_ARGS(other->name), SPAN_ARGS(old->name));
    return BG_OK;
}

static bool replaces_inherited(const Statement *statement)
{
    Span whole = statement->whole;
    return statement->level && statement->keyword != KEY_ABOUT &&
           (statement->keyword != KEY_BOARD || scan_keyword(&whole, "board"));
}

bg_status merge_statement(Merger *merger, Statement statement, bool of_condition)
{
    if (statement.keyword >= KEY_BETZA && merger->block == BG_NONE)
        return scan_fail(statement.whole, merger->error,
                         "'%s' must follow a 'piece' or 'pieces' line",
                         keyword_names[statement.keyword]);
    if (statement.keyword < KEY_BETZA)
        merger->block = BG_NONE;
    statement.block = merger->block;
    statement.name = name_of(&statement);
    if (replaces_inherited(&statement)) {
        TRY(of_condition ? check_other_conditions(merger, &statement) : BG_OK);
        remove_inherited(merger, &statement);
    }
    TRY(check_comparisons(merger, statement.where));
    return array_push(&merger->outline->statements, statement) ? BG_OK : fail_memory(merger->error);
}

void merge_begin_level(Merger *merger)
{
    merger->outline->level++;
    merger->block = BG_NONE;
}

void merge_without_about(Merger *merger)
{
    const Statement about = {KEY_WITHOUT, .name = span_of("about"), .level = merger->outline->level,
                             .block = BG_NONE};
    remove_inherited(merger, &about);
}
