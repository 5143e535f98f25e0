subdir('diagram')
