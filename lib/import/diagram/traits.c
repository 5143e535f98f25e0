/* The settings that speak of types, which are read once all the types are known. */
#include "import/diagram/model.h"

enum { TRADE_GROUPS = 4 };

/* Gives a trait to the types that a value names: by their numbers, or by their ids. */
static bg_status mark_types(Diagram *diagram, Span value, unsigned trait)
{
    int type = 0;
    const bool numbered = span_integer(value, &type);
    do {
        if (numbered)
            TRY(scan_integer(&value, 1, diagram->listed, "a type's number", &type, diagram->error));
        else
            type = 1 + diagram_scan_id(diagram, &value);
        if (!type)
            return diagram_refuse_id(diagram, value);
        diagram->types.items[type - 1].traits |= trait;
        scan_char(&value, ',');
    } while (!scan_done(&value));
    return BG_OK;
}

/* After a piece's line, a number is a group for that piece, and no longer a type. */
static bg_status read_anti_trade(Diagram *diagram, const Setting *setting)
{
    int group = 0;
    if (setting->last_type == BG_NONE || !span_integer(setting->value, &group))
        return mark_types(diagram, setting->value, TRAIT_TRADE);
    const unsigned place = 1 + (unsigned)group % TRADE_GROUPS;
    diagram->types.items[setting->last_type].traits |= (unsigned)TRAIT_TRADE << place;
    return BG_OK;
}

static bg_status read_baring(Diagram *diagram, Span value)
{
    if (!span_is(value, "0"))
        return mark_types(diagram, value, TRAIT_COMPANY);
    FOR_EACH (type, &diagram->types)
        type->traits |= type->traits & TRAIT_ROYAL ? 0 : TRAIT_COMPANY;
    return BG_OK;
}

/* The Diagram compares its own estimates of what pieces are worth. Lists go from weak to strong. */
static bg_status read_threshold(Diagram *diagram, Span value)
{
    if (span_is(value, "0"))
        return BG_OK;
    TRY(mark_types(diagram, value, TRAIT_THRESHOLD));
    bool above = false;
    FOR_EACH (type, &diagram->types) {
        type->traits |= above && !(type->traits & TRAIT_PROTECTED) ? TRAIT_VALUABLE : 0;
        above = above || type->traits & TRAIT_THRESHOLD;
    }
    buffer_printf(diagram->notes,
                  "line %d: the types that are listed after tradeThreshold's count as worth more\n",
                  span_where(value).line);
    return BG_OK;
}

static bg_status read_setting(Diagram *diagram, const Setting *setting)
{
    switch (setting->key) {
    case RULE_ROYAL:
        return mark_types(diagram, setting->value, TRAIT_ROYAL);
    case RULE_IRON:
        return mark_types(diagram, setting->value, TRAIT_IRON);
    case RULE_PROTECTED:
        return mark_types(diagram, setting->value, TRAIT_PROTECTED);
    case RULE_COUNTER_STRIKE:
        return mark_types(diagram, setting->value, TRAIT_COUNTER_STRIKE);
    case RULE_ANTI_TRADE:
        return read_anti_trade(diagram, setting);
    case RULE_THRESHOLD:
        return read_threshold(diagram, setting->value);
    case RULE_BARING:
        return read_baring(diagram, setting->value);
    case RULE_MORPH:
        return diagram_read_morph(diagram, setting);
    case RULE_MATRIX:
        return diagram_read_matrix(diagram, setting);
    case RULE_SHUFFLE:
    case RULE_SETTINGS:
        break;
    }
    return BG_OK;
}

bg_status diagram_read_traits(Diagram *diagram)
{
    if (!diagram_setting(diagram, RULE_ROYAL))
        diagram->types.items[diagram->listed - 1].traits = TRAIT_ROYAL;
    for (RuleSetting key = RULE_ROYAL; key < RULE_SETTINGS; key++)
        FOR_EACH (setting, &diagram->settings)
            TRY(setting->key == key ? read_setting(diagram, setting) : BG_OK);
    return BG_OK;
}
