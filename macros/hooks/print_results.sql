{# Prints only what this build made, never a table that an earlier one left. #}
{% macro print_results(built) %}
    {% for name, lines in [('leaderboard', recaudit.leaderboard_lines), ('findings', recaudit.findings_lines)]
        if recaudit.is_fresh('recaudit__' ~ name, built) %}
        {% set heading = name | capitalize ~ (' (synthetic demo data)' if recaudit.reads_demo() else '') %}
        {% do print((['', heading, ''] + lines(graph.nodes['model.recaudit.recaudit__' ~ name].relation_name)) | join('\n')) %}
    {% endfor %}
{% endmacro %}


{% macro leaderboard_lines(leaderboard) %}
    {% set primary = recaudit.setting('primary_metric') %}
    {% set metrics = ['ndcg', 'mrr', 'recall'] + ([] if primary in ('hit_rate', 'ndcg', 'mrr', 'recall') else [primary]) %}
    {% set rows = run_query(
        'select * from ' ~ leaderboard ~ " where cohort = 'all' and k = " ~ recaudit.max_k()
        ~ ' order by ' ~ primary ~ ' desc, model'
    ).rows %}
    {% set width = rows | map(attribute='model') | map('length') | max %}
    {% set layout = '  %-' ~ width ~ 's  %8s  %15s' ~ '  %8s' * metrics | length ~ '  %12s' %}
    {% set lines = [layout | format('model', 'hit rate', '95% interval', *(metrics + ['vs most_pop']))] %}
    {% for row in rows %}
        {% set cells = ['%.4f' | format(row.hit_rate), '%.4f - %.4f' | format(row.hit_rate_low, row.hit_rate_high)] %}
        {% for metric in metrics %}
            {% do cells.append('%.4f' | format(row[metric])) %}
        {% endfor %}
        {% do cells.append('' if row.gain_over_most_pop is none else '%+.0f%%' | format(100 * row.gain_over_most_pop)) %}
        {% do lines.append(layout | format(row.model, *cells)) %}
    {% endfor %}
    {{ return(lines + ['', '  {:,} test cases of {:,} users, {} split, lists of {}; ranked and compared by {}.'.format(
        rows[0].test_cases | int, rows[0].test_users | int, recaudit.setting('split'), recaudit.max_k(), primary
    )]) }}
{% endmacro %}


{% macro findings_lines(findings) %}
    {% set lines = [] %}
    {% for row in run_query('select finding, verdict, message from ' ~ findings ~ ' order by finding_order, model').rows %}
        {% do lines.append('  ' ~ row.finding ~ ': ' ~ row.verdict) %}
        {% do lines.append(row.message | wordwrap(100) | indent(6, first=true)) %}
    {% endfor %}
    {{ return(lines) }}
{% endmacro %}


{% macro print_location(built) %}
    {% set schema = graph.nodes['model.recaudit.recaudit__leaderboard'].schema %}
    {% do print('\nThe tables are in schema ' ~ schema ~ (' of ' ~ recaudit.without_secrets(target.path) if target.path else '')
        ~ '. Start with: select * from ' ~ ('' if schema == target.schema else schema ~ '.') ~ 'leaderboard') %}
    {% if 'model.recaudit.publish_recaudit__copy' in built and recaudit.published_path() %}
        {% do print(recaudit.copy_location(recaudit.published_path())) %}
    {% endif %}
    {% do print('') %}
{% endmacro %}
