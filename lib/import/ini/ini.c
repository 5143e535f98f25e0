/* Finding a variant and those that it inherits from. */
#include "import/ini/ini.h"

#include "import/ini/writer.h"

#include <stdio.h>

enum { MOST_ANCESTORS = 64, MOST_VARIANTS = 8192, WORK_OF_A_LINE = 1000 };

/* The first section of this name among the first `count`, or NULL. */
static const Section *find_section(const Sections *sections, size_t count, Span name)
{
    const Section *in_other_case = NULL;
    for (size_t i = 0; i < count; i++) {
        const Section *section = &sections->items[i];
        if (!span_same(section->name, name))
            continue;
        if (memcmp(section->name.at, name.at, span_length(name)) == 0)
            return section;
        in_other_case = in_other_case ? in_other_case : section;
    }
    return in_other_case;
}

static Suggestion nearest_variant(const Sections *sections, Span name)
{
    Suggestion near = suggestion_for(name.at, span_length(name));
    FOR_EACH (section, sections) {
        char text[96];
        snprintf(text, sizeof text, "%.*s", SPAN_ARGS(section->name));
        suggestion_offer(&near, text);
    }
    builtins_offer(&near);
    return near;
}

static bg_status refuse_parent(const Sections *sections, const Section *heir, bg_error *error)
{
    const Section *later = find_section(sections, sections->count, heir->parent);
    if (later == heir)
        return scan_fail(heir->parent, error, "'%.*s' inherits from itself", SPAN_ARGS(heir->name));
    if (later)
        return scan_fail(heir->parent, error, "'%.*s' must come before its heir, but is on line %d",
                         SPAN_ARGS(heir->parent), span_where(later->header).line);
    const Suggestion near = nearest_variant(sections, heir->parent);
    return scan_fail(heir->parent, error, "there is no variant '%.*s' to inherit from%s",
                     SPAN_ARGS(heir->parent), suggestion_text(&near));
}

static bg_status check_header(const Section *section, bg_error *error)
{
    if (!memchr(section->header.at, ']', span_length(section->header)))
        return scan_fail(section->header, error, "the '[' of this variant has no ']'");
    if (!span_length(section->name))
        return scan_fail(section->header, error, "this variant has no name");
    return BG_OK;
}

/* A parent stands earlier in the file, or else is built in. `section` may be NULL. */
static bg_status find_lineage(Import *import, const Sections *sections, const Section *section,
                              Span name)
{
    while (section) {
        TRY(check_header(section, import->error));
        if (import->lineage.count == MOST_ANCESTORS)
            return fail_at(import->error, BG_ERROR_LIMIT, span_where(section->header),
                           "inheritance is limited to a depth of %d", MOST_ANCESTORS);
        if (!array_push(&import->lineage, *section))
            return fail_memory(import->error);
        const Section *heir = section;
        name = heir->parent;
        if (!span_length(name))
            return BG_OK;
        section = find_section(sections, (size_t)(heir - sections->items), name);
        if (!section && !builtin_section(name, &(Section){0}))
            return refuse_parent(sections, heir, import->error);
    }
    for (Section builtin; builtin_section(name, &builtin); name = builtin.parent)
        if (!array_push(&import->lineage, builtin))
            return fail_memory(import->error);
    return BG_OK;
}

static void warn_of_namesakes(const Import *import, const Sections *sections, const Section *own)
{
    FOR_EACH (section, sections)
        if (section > own && find_section(sections, sections->count, section->name) == own &&
            span_same(section->name, own->name)) {
            import_warn(import, section->header, "'%.*s' is already defined, so this is not read",
                        SPAN_ARGS(own->name));
            break;
        }
    if (builtin_section(own->name, &(Section){0}))
        import_warn(import, own->header,
                    "Fairy-Stockfish has its own '%.*s', and would not read this one",
                    SPAN_ARGS(own->name));
}

static bg_status choose_variant(Import *import, const Sections *sections, Span text,
                                const char *name)
{
    const Where file = {text.source->name, 0, 0};
    if (!name && sections->count > 1)
        return fail_at(import->error, BG_ERROR_INPUT, file,
                       "the file has %zu variants; name one, as in FILE:%.*s", sections->count,
                       SPAN_ARGS(sections->items->name));
    const Span wanted = name ? span_of(name) : sections->items->name;
    const Section *section = find_section(sections, sections->count, wanted);
    if (section) {
        warn_of_namesakes(import, sections, section);
    } else if (*wanted.at == '(' || !builtin_section(wanted, &(Section){0})) {
        const Suggestion near = nearest_variant(sections, wanted);
        return fail_at(import->error, BG_ERROR_INPUT, file, "the file has no variant '%.*s'%s",
                       SPAN_ARGS(wanted), suggestion_text(&near));
    }
    return find_lineage(import, sections, section, wanted);
}

static bg_status inherit(const Import *import, Variant *variant)
{
    const Section defaults = {.body = span_of(ini_defaults), .is_builtin = true};
    TRY(variant_apply(import, &defaults, variant));
    variant->types = 0; /* the defaults have pieces only so as to speak of them */
    for (size_t i = import->lineage.count; i > 0; i--) {
        const Section *section = &import->lineage.items[i - 1];
        TRY(check_budget(WORK_OF_A_LINE * (100 + span_length(section->body) / 16), import->error));
        TRY(variant_apply(import, section, variant));
    }
    return BG_OK;
}

static bg_status read_variants(Span text, Sections *out, bg_error *error)
{
    TRY(sections_read(text, out, error));
    if (out->count > MOST_VARIANTS)
        return fail_at(error, BG_ERROR_LIMIT, span_where(out->items[MOST_VARIANTS].header),
                       "a file is limited to %d variants", MOST_VARIANTS);
    if (!out->count)
        return scan_fail(text, error, "the file has no variant, which begins with [NAME]");
    return BG_OK;
}

bg_status ini_translate(Span text, const char *name, bool lenient, Buffer *definition,
                        Buffer *notes, bg_error *error)
{
    Sections sections = {0};
    Import import = {.lenient = lenient, .notes = notes, .error = error};
    Variant *variant = calloc(1, sizeof *variant);
    bg_status status = variant ? read_variants(text, &sections, error) : fail_memory(error);
    if (status == BG_OK)
        status = choose_variant(&import, &sections, text, name);
    if (status == BG_OK)
        status = inherit(&import, variant);
    if (status == BG_OK)
        status = ini_write(&import, variant, definition);
    free(variant);
    array_destroy(&sections);
    array_destroy(&import.lineage);
    return status == BG_OK && (definition->failed || notes->failed) ? fail_memory(error) : status;
}

bg_status ini_list(Span text, Buffer *names, bg_error *error)
{
    Sections sections = {0};
    const bg_status status = read_variants(text, &sections, error);
    for (size_t i = 0; status == BG_OK && i < sections.count; i++) {
        const Span name = sections.items[i].name;
        if (span_length(name) && find_section(&sections, i + 1, name) == &sections.items[i])
            buffer_printf(names, "%.*s\n", (int)span_length(name), name.at);
    }
    array_destroy(&sections);
    return status;
}
