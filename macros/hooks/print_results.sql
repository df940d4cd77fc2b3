{# For those who run dbt themselves. Prints only what this build made from its own input, never an earlier one's tables. #}
{% macro print_results(built) %}
    {% for name, lines in [('answer', recaudit.answer_lines), ('leaderboard', recaudit.leaderboard_lines)]
        if recaudit.is_fresh('recaudit__' ~ name, built) %}
        {% do print(lines(graph.nodes['model.recaudit.recaudit__' ~ name].relation_name) | join('\n')) %}
    {% endfor %}
{% endmacro %}


{% macro answer_lines(answer) %}
    {% set lines = [] %}
    {% for section, sentence in run_query('select section, sentence from ' ~ answer ~ ' order by position').rows %}
        {% do lines.extend(['', section | capitalize] if loop.changed(section) else []) %}
        {% do lines.append('  ' ~ sentence | wordwrap(106, break_long_words=false, break_on_hyphens=false) | indent(4)) %}
    {% endfor %}
    {{ return(lines) }}
{% endmacro %}


{% macro leaderboard_lines(leaderboard) %}
    {% set rows = run_query(
        'select ' ~ recaudit.one_line('model') ~ ' as name, score, score_low, score_high from ' ~ leaderboard
        ~ " where cohort = 'all' and k = " ~ recaudit.max_k() ~ ' order by score desc, name'
    ).rows %}
    {% set layout = '  %-' ~ rows | map(attribute='name') | map('length') | max ~ 's  %12s  %16s' %}
    {% set lines = ['', 'Leaderboard' ~ (' (synthetic demo data)' if recaudit.reads_demo() else '')] %}
    {% do lines.append(layout | format('model', recaudit.primary_label(), '95% interval')) %}
    {% for name, score, low, high in rows %}
        {% do lines.append(layout | format(name, '%.4f' | format(score), '' if low is none else '%.4f to %.4f' | format(low, high))) %}
    {% endfor %}
    {{ return(lines) }}
{% endmacro %}


{% macro print_location(built) %}
    {% set table = graph.nodes['model.recaudit.recaudit__leaderboard'] %}
    {% set is_attached = target.path and table.database != target.database %}
    {% set file = run_query('select path from duckdb_databases() where database_name = ' ~ recaudit.literal(table.database)).rows[0][0]
        if is_attached else target.path %}
    {% do print('\nThe tables are in schema ' ~ table.schema ~ (' of ' ~ recaudit.without_secrets(file) if file else '')
        ~ '. Start with: select * from ' ~ ('' if table.schema == target.schema else table.schema ~ '.') ~ table.alias) %}
    {% if 'model.recaudit.publish_recaudit__copy' in built and recaudit.published_path() %}
        {% do print(recaudit.copy_location(recaudit.published_path())) %}
    {% endif %}
    {% do print('') %}
{% endmacro %}
