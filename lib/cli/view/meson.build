cli_sources += files('draw.c', 'play.c', 'prompt.c', 'saved.c', 'show.c', 'view.c')
commands += ['show', 'draw', 'play']
