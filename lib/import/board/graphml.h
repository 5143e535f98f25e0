/* What the readers of GraphML's lattices, meshes and line boards share. */
#pragma once

#include "import/board/formats.h"
#include "import/board/xml.h"

typedef struct {
    const char *id;
    Vertex vertex;
} Id;

typedef struct {
    Document document;
    bg_builder *builder;
    Id *ids; /* sorted */
    bg_error *error;
} Loader;

/* An element, and how a message speaks of it. */
typedef struct {
    const Element *element;
    const char *from, *to; /* NULL where they do not apply */
} Subject;

Subject node_subject(const Loader *loader, Vertex vertex);
/* Finds an edge's two nodes. */
bg_status edge_subject(const Loader *loader, const Element *edge, Vertex ends[2], Subject *out);

bg_status subject_fail(const Loader *loader, Subject subject, const char *problem);
/* Says whose fault an error of the builder is. */
bg_status blame(const Loader *loader, Subject subject, bg_status status);

/* Gives the label's text, which is empty if it is missing and not `required`. */
bg_status label_of(const Loader *loader, Subject subject, LabelType type, bool required, Span *out);
/* Each of these leaves `out` as it is if the label is missing. */
bg_status choice_of(const Loader *loader, Subject subject, LabelType type, bool required,
                    const char *const *choices, int *out);
bg_status frame_of(const Loader *loader, Subject subject, LabelType type, bool required,
                   Frame *out);
bg_status number_of(const Loader *loader, Subject subject, LabelType type, int least, int most,
                    int *out);
/* Whether a node's label is a number, and which. */
bool real_of(const Loader *loader, Vertex vertex, LabelType type, double *out);

/* Each adds a vertex for every node, in order. */
bg_status load_lattice(Loader *loader);
bg_status load_mesh(Loader *loader);
bg_status load_lines(Loader *loader);
bg_status load_plain_graph(Loader *loader);
