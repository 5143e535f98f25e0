/* A GraphML document's labels. */
#include <string.h>

#include "import/board/xml.h"

const char *const label_names[LABEL_COUNT] = {
    "title",    "lattice",  "corners",  "style",      "boardform", "valence",   "boardlinknames",
    "name",     "void",     "patch",    "x",          "y",         "z",         "ranks",
    "file",     "rank",     "outline",  "boardlinks", "forward1",  "forward2",  "forward3",
    "forward4", "forward5", "forward6", "forward7",   "forward8",  "direction", "turn",
    "line",     "step",     "family",
};

void document_destroy(Document *document)
{
    array_destroy(&document->nodes);
    array_destroy(&document->edges);
    arena_destroy(&document->arena);
}

const char *document_label(const Document *document, const Element *element, LabelType type)
{
    const Label *const lists[] = {element->labels, document->defaults.labels};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const Label *label = lists[i]; label; label = label->next)
            if (label->type == type && *label->value && strcmp(label->value, "None") != 0)
                return label->value;
    return NULL;
}
