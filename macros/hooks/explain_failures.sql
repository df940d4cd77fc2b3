{# Says in this project's terms what DuckDB's more puzzling errors mean. #}
{% macro explain_failures(failed) %}
    {% set messages = failed | map(attribute='message') | select | join(' ') %}
    {% for sign, advice in [
        ('invalid state', 'An input file probably mixes Windows and Unix line ends. Save it with one kind, as dos2unix does.'),
        ('Out of Memory', 'DuckDB ran out of memory, or of room to spill to. Give it more, or fewer threads, as in '
            ~ "RECAUDIT_DUCKDB='{memory_limit: 16GB, threads: 4, temp_directory: /scratch}', and build again."),
        ('No space left', 'The disk is full. Free some room, or name a file on another disk in RECAUDIT_DB, and build again.'),
    ] if sign in messages %}
        {% do print('\n' ~ advice ~ '\n') %}
    {% endfor %}
{% endmacro %}
