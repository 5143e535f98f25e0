#include "import/diagram/model.h"
#include "text/source.h"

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

/* The translation is not a file, and an error in it must not point into one. */
static const char translation_label[] = "translated diagram";

bg_status diagram_as_definition(Arena *arena, Span *text, Buffer *notes, bg_error *error)
{
    if (!diagram_detect(*text))
        return BG_OK;
    Buffer definition = {0};
    bg_status status = diagram_translate(*text, (DiagramOptions){0}, &definition, notes, error);
    if (status == BG_OK)
        status = source_from_text(arena, translation_label, buffer_text(&definition),
                                  definition.bytes.count, text, error);
    buffer_destroy(&definition);
    return status;
}

static bg_status import(Arena *arena, const char *path, DiagramOptions options, Buffer *definition,
                        Buffer *notes, bg_error *error)
{
    Span text;
    bg_game *game = NULL;
    TRY(source_from_file(arena, path, MAX_SOURCE_SIZE, &text, error));
    TRY(diagram_translate(text, options, definition, notes, error));
    TRY(bg_game_parse(buffer_text(definition), translation_label, NULL, &game, error));
    buffer_printf(notes, "%s", bg_game_warnings(game));
    bg_game_free(game);
    return BG_OK;
}

static bg_status import_as_text(const char *path, DiagramOptions options, char **definition,
                                char **notes, bg_error *error)
{
    Arena arena = {0};
    Buffer written = {0}, noted = {0};
    char *lines = NULL;
    bg_status status = import(&arena, path, options, &written, &noted, error);
    if (status == BG_OK)
        status = buffer_finish(&noted, &lines, error);
    if (status == BG_OK)
        status = buffer_finish(&written, definition, error);
    if (status == BG_OK)
        *notes = lines;
    else
        bg_text_free(lines);
    buffer_destroy(&written);
    buffer_destroy(&noted);
    arena_destroy(&arena);
    return status;
}

bg_status bg_diagram_import(const char *path, bool lenient, char **definition, char **notes,
                            bg_error *error)
{
    return import_as_text(path, (DiagramOptions){.lenient = lenient}, definition, notes, error);
}

bg_status bg_diagram_import_shuffled(const char *path, bool lenient, uint64_t seed,
                                     char **definition, char **notes, bg_error *error)
{
    return import_as_text(path, (DiagramOptions){lenient, true, seed}, definition, notes, error);
}
