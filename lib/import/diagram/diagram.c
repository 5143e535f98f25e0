#include "import/diagram/model.h"

enum { MOST_NAMED = 12 };

bool diagram_detect(Span text)
{
    Items items = items_begin(text);
    for (Span item = items_next(&items); span_length(item); item = items_next(&items))
        if (item_is_piece(item))
            return true;
    return false;
}

static bool is_first_of_its_name(const Diagram *diagram, const Unknown *unknown)
{
    for (const Unknown *earlier = diagram->unknown.items; earlier < unknown; earlier++)
        if (span_same(earlier->name, unknown->name))
            return false;
    return true;
}

static bg_status refuse_unknown(const Diagram *diagram)
{
    Buffer names = {0};
    int count = 0;
    for (size_t i = 0; i < diagram->unknown.count && count < MOST_NAMED; i++)
        if (is_first_of_its_name(diagram, &diagram->unknown.items[i]))
            buffer_printf(&names, "%s'%.*s'", count++ ? ", " : "",
                          SPAN_ARGS(diagram->unknown.items[i].name));
    Suggestion near;
    const Unknown first = diagram->unknown.items[0];
    bg_status status =
        names.failed ? fail_memory(diagram->error)
                     : scan_fail(first.place, diagram->error,
                                 "cannot translate %s (`import --lenient` goes on without %s)%s",
                                 buffer_text(&names), count > 1 ? "them" : "it",
                                 diagram_suggest_setting(first.name, &near));
    buffer_destroy(&names);
    return status;
}

/* Each name is noted once, and the definition keeps a reminder of it. */
static bg_status note_unknown(const Diagram *diagram, Buffer *definition)
{
    int count = 0;
    FOR_EACH (unknown, &diagram->unknown) {
        const Span *name = &unknown->name;
        if (!is_first_of_its_name(diagram, unknown))
            continue;
        if (++count > MAX_KINDS)
            return fail_at(diagram->error, BG_ERROR_LIMIT, span_where(*name),
                           "an import is limited to leaving out %d settings", MAX_KINDS);
        buffer_printf(diagram->notes, "line %d: '%.*s' is left out\n", span_where(*name).line,
                      SPAN_ARGS(*name));
        buffer_printf(definition, "# The Diagram's '%.*s' is left out.\n", SPAN_ARGS(*name));
    }
    return BG_OK;
}

static bg_status translate(Diagram *diagram, DiagramOptions options, Buffer *definition)
{
    TRY(page_clean(&diagram->arena, diagram->text, &diagram->text, diagram->error));
    Span page = diagram->text, element;
    page_next_diagram(&page, &element);
    if (page_next_diagram(&page, &element))
        return scan_fail(element, diagram->error,
                         "a second Diagram begins here; keep only one in the file");
    TRY(diagram_read_items(diagram));
    TRY(diagram_read_types(diagram));
    TRY(diagram_read_setup(diagram));
    TRY(options.shuffled ? diagram_shuffle(diagram, options.seed) : BG_OK);
    TRY(diagram_check_royalty(diagram));
    if (diagram->unknown.count && !options.lenient)
        return refuse_unknown(diagram);
    TRY(note_unknown(diagram, definition));
    diagram_write(diagram, definition);
    return definition->failed || diagram->notes->failed ? fail_memory(diagram->error) : BG_OK;
}

bg_status diagram_translate(Span text, DiagramOptions options, Buffer *definition, Buffer *notes,
                            bg_error *error)
{
    Diagram diagram = {.text = text, .notes = notes, .error = error};
    bg_status status = translate(&diagram, options, definition);
    arena_destroy(&diagram.arena);
    array_destroy(&diagram.settings);
    array_destroy(&diagram.holes);
    array_destroy(&diagram.unknown);
    array_destroy(&diagram.types);
    array_destroy(&diagram.choices);
    return status;
}
