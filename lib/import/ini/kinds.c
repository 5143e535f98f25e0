/* The definition's kinds of piece, and their names. */
#include "import/ini/writer.h"

#include "base/ascii.h"

static bool is_free(const IniWriter *w, const char *name)
{
    FOR_EACH_KIND (kind, w)
        if (strcmp(kind->name, name) == 0)
            return false;
    FOR_EACH_TYPE (type, w->variant->types)
        if (strcmp(type == TYPE_KING          ? "king"
                   : type < FIRST_CUSTOM_TYPE ? type_rows[type].name
                                              : "",
                   name) == 0)
            return false;
    return true;
}

/* A custom piece is named after a known one that moves alike, or else after its letter. */
static const char *name_custom(IniWriter *w, int type)
{
    const char letter = w->variant->pieces[type].letter;
    if (letter == 'P' && promoting_sides(w, type) && is_free(w, "pawn"))
        return "pawn";
    for (const TypeRow *row = type_rows + TYPE_PAWN; row->name; row++) {
        const Gait gait = gait_read(span_of(row->betza), NULL);
        if (memcmp(&gait, &w->gaits[type], sizeof gait) == 0 && is_free(w, row->name))
            return row->name;
    }
    return phrase(w, "piece-%c", ascii_lower(letter));
}

static const char *name_type(IniWriter *w, int type)
{
    const bool stands_for_king =
        w->variant->pieces[type].letter == 'K' && (type == TYPE_COMMONER || is_royal_type(w, type));
    if (type == TYPE_KING || (stands_for_king && is_free(w, "king")))
        return "king";
    if (type == TYPE_SHOGI_PAWN && is_free(w, "pawn"))
        return "pawn";
    return type < FIRST_CUSTOM_TYPE ? type_rows[type].name : name_custom(w, type);
}

static void add_kind(IniWriter *w, IniKind kind)
{
    w->kinds[w->kind_count++] = kind;
}

/* The types that some pawn can promote to, where it would then be captured as a pawn. */
static Types marked_promotions(const IniWriter *w)
{
    const Variant *variant = w->variant;
    Types types = 0;
    FOR_EACH_TYPE (type, variant->drops.from_captures && !variant->drops.loop ? variant->types : 0)
        for (int side = WHITE; side <= BLACK; side++)
            types |= promoting_sides(w, type) >> side & 1 ? variant->promotion.choices[side] : 0;
    return types & variant->types;
}

void find_kinds(IniWriter *w)
{
    const Variant *variant = w->variant;
    for (int pass = 0; pass < 2; pass++)
        FOR_EACH_TYPE (type, variant->types)
            if (is_royal_type(w, type) == (pass == 0))
                add_kind(w,
                         (IniKind){name_type(w, type),
                                   phrase(w, "%c", variant->pieces[type].letter), type, BORN, 0});
    FOR_EACH_TYPE (type, variant->types) {
        const IniKind *born = kind_with(w, type, BORN);
        const int turned = variant->pieces[type].promoted;
        if (variant->types & type_bit(turned))
            add_kind(w, (IniKind){phrase(w, "promoted-%s", born->name),
                                  phrase(w, "+%s", born->symbol), turned, TURNED, type});
    }
    const Types marked = marked_promotions(w);
    FOR_EACH_TYPE (type, marked) {
        const IniKind *born = kind_with(w, type, BORN);
        add_kind(w, (IniKind){phrase(w, "%s-from-pawn", born->name), phrase(w, "%s~", born->symbol),
                              type, FROM_PAWN, 0});
    }
}

const IniKind *kind_with(const IniWriter *w, int type, Origin origin)
{
    FOR_EACH_KIND (kind, w)
        if (kind->type == type && kind->origin == origin)
            return kind;
    return NULL;
}

const IniKind *turned_kind(const IniWriter *w, int former)
{
    FOR_EACH_KIND (kind, w)
        if (kind->origin == TURNED && kind->former == former)
            return kind;
    return NULL;
}

const IniKind *promoted_kind(const IniWriter *w, int type)
{
    const IniKind *marked = kind_with(w, type, FROM_PAWN);
    return marked ? marked : kind_with(w, type, BORN);
}

Types types_meant(const IniWriter *w, Types types)
{
    return types & type_bit(NO_TYPE) ? w->variant->types : types & w->variant->types;
}

const char *kinds_of(IniWriter *w, Types types)
{
    Buffer names = {0};
    FOR_EACH_KIND (kind, w)
        if (types_meant(w, types) & type_bit(kind->type))
            buffer_printf(&names, "%s%s", names.bytes.count ? " " : "", kind->name);
    const char *text = phrase_from(w, &names);
    return types_meant(w, types) ? text : NULL;
}

const char *state_of(IniWriter *w, const char *who, Types types)
{
    const bool excludes_walls = !w->has_walls || strstr(who, "friend");
    if (types_meant(w, types) == w->variant->types && excludes_walls)
        return who;
    const char *kinds = kinds_of(w, types);
    return kinds ? phrase(w, "%s %s", who, kinds) : NULL;
}

unsigned sides_with(const Types types[2], int type)
{
    return (unsigned)((types[WHITE] >> type & 1) << WHITE | (types[BLACK] >> type & 1) << BLACK);
}

bool open_pieces(IniWriter *w, Types types)
{
    types = types_meant(w, types);
    const Types others = w->variant->types & ~types;
    const char *wall = w->has_walls ? " wall" : "";
    if (!types)
        return false;
    if (!others)
        w->heading = w->has_walls ? "pieces except wall" : "pieces all";
    else if (__builtin_popcountll(others) < __builtin_popcountll(types))
        w->heading = phrase(w, "pieces except %s%s", kinds_of(w, others), wall);
    else
        w->heading = phrase(w, "pieces %s", kinds_of(w, types));
    return true;
}

Types capturing_types(const IniWriter *w)
{
    Types types = 0;
    FOR_EACH_TYPE (type, w->variant->types)
        types |= gait_has_use(&w->gaits[type], USE_CAPTURE) ? type_bit(type) : 0;
    return types;
}
