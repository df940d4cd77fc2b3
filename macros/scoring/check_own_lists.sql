{# Stops the build where own lists would get a score that means nothing. #}
{% macro check_own_lists(own_lists) %}
    {% if recaudit.is_building() and recaudit.has_own_lists() %}
        {% set models = run_query('
            select model, count(user_key), count(item_key), min(unknown_user_id), min(unknown_item_id)
            from ' ~ own_lists ~ '
            group by model
            order by model
        ') %}
        {% set problems = [] %}
        {% for model, rows_with_case, rows_with_item, user_id, item_id in models.rows %}
            {% if not rows_with_case %}
                {% do problems.append('No user in the lists of ' ~ model ~ ' has a test case (one is "' ~ user_id ~ '"). '
                    ~ 'List the users that `make export` writes, by their ids in the log.') %}
            {% elif not rows_with_item %}
                {% do problems.append('No item in the lists of ' ~ model ~ ' is in the log (one is "' ~ item_id ~ '"). '
                    ~ 'List items by their ids in the log, not by your model\'s own numbering.') %}
            {% endif %}
        {% endfor %}
        {% if problems %}
            {{ recaudit.fail(problems | join('\n')) }}
        {% endif %}
    {% endif %}
{% endmacro %}
