{# Says in this project's terms what DuckDB's more puzzling errors mean. #}
{% macro explain_failures(failed) %}
    {% set messages = failed | map(attribute='message') | select | join(' ') %}
    {% set bad_where = ('Check recaudit_where: it is a SQL condition' if not recaudit.setting('value')
        else 'Check recaudit_value, and any recaudit_where: each is SQL') ~ ' on the columns of the log, with text in single quotes.'
        if (recaudit.setting('where') or recaudit.setting('value')) and failed | selectattr('node.name', 'eq', 'base_recaudit__log') | list %}
    {% for sign, advice in [
        ('invalid state', 'An input file mixes Windows and Unix line ends. Save it with one kind, as dos2unix does.'),
        ('Malformed JSON', 'JSON must be UTF-8 without a byte-order mark: one object a line, or one array of objects.'),
        ('Out of Memory', 'DuckDB ran out of memory, or of room to spill to. Give it more, or fewer threads, as in '
            ~ "RECAUDIT_DUCKDB='{memory_limit: 16GB, threads: 4, temp_directory: /scratch}', and build again."),
        ('No space left', 'The disk is full. Free some room, or name a file on another disk in --db or RECAUDIT_DB, and build again.'),
        ('Binder Error', bad_where),
        ('Parser Error', bad_where),
    ] if advice and sign in messages %}
        {% do log(advice, info=true) %}
    {% endfor %}
{% endmacro %}
