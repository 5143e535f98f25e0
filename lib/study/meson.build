subdir('piece')
subdir('explain')
