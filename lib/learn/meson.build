sources += files('actions.c', 'batch.c', 'edges.c', 'encoding.c', 'label.c', 'planes.c',
                 'selection.c', 'survey.c', )
