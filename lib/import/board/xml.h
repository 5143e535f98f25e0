/* A GraphML file, taken apart but not yet understood as a board. */
#pragma once

#include "board/board.h"
#include "text/scan.h"

/* The labels that mean something to a board, by their attr.name. Any others are the user's own. */
typedef enum {
    LABEL_TITLE,
    LABEL_LATTICE,
    LABEL_CORNERS,
    LABEL_STYLE,
    LABEL_FORM,
    LABEL_VALENCE,
    LABEL_LINK_NAMES,
    LABEL_NAME,
    LABEL_VOID,
    LABEL_PATCH,
    LABEL_X,
    LABEL_Y,
    LABEL_Z,
    LABEL_RANKS,
    LABEL_FILE,
    LABEL_RANK,
    LABEL_OUTLINE,
    LABEL_LINKS,
    LABEL_FORWARD,
    LABEL_DIRECTION = LABEL_FORWARD + MAX_SIDES,
    LABEL_TURN,
    LABEL_LINE,
    LABEL_STEP,
    LABEL_FAMILY,
    LABEL_COUNT
} LabelType;

extern const char *const label_names[LABEL_COUNT];

typedef struct Label {
    const struct Label *next;
    LabelType type;
    char value[];
} Label;

/* The graph, a node or an edge. */
typedef struct {
    int line, column;
    const char *id, *target; /* an edge's `id` is its source */
    const Label *labels;
} Element;

typedef ARRAY(Element) Elements;

typedef struct {
    const char *file;
    size_t size; /* of the file */
    Element graph, defaults;
    Element undirected; /* the first place that says so; its line is 0 if none does */
    Elements nodes, edges;
    Arena arena;
} Document;

/* The caller destroys `out`, even after a failure. */
bg_status document_read(const char *path, const char *bytes, size_t length, Document *out,
                        bg_error *error);
void document_destroy(Document *document);

/* The element's label or else the default, trimmed; NULL if there is none, or it is blank or
 * "None", as python-igraph writes a missing one. */
const char *document_label(const Document *document, const Element *element, LabelType type);

#define element_fail(document, element, error, ...)                                                \
    fail_at(error, BG_ERROR_INPUT,                                                                 \
            ((Where){(document)->file, (element)->line, (element)->column}), __VA_ARGS__)
