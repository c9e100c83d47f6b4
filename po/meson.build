catalogues = import('i18n').gettext('causeway', preset: 'glib', args: ['--no-location', '--no-wrap'])[0]
