{% macro has_own_lists() %}
    {{ return(recaudit.reads_lists() or recaudit.setting('models') != {}) }}
{% endmacro %}


{% macro reads_lists() %}
    {{ return(recaudit.setting('recommendations') is not none or recaudit.setting('recommendations_relation') is not none) }}
{% endmacro %}


{# Stops the build where own lists would get a score that means nothing. #}
{% macro check_own_lists(own_lists, cases) %}
    {% if recaudit.is_building() and recaudit.has_own_lists() %}
        {% set models = run_query('
            select model, count(case_key), count(item_key), min(unmatched_id), min(unknown_item_id), min(matched_by)
            from ' ~ own_lists ~ '
            group by model
            order by model
        ') %}
        {% set problems = [] %}
        {% for model, rows_with_case, rows_with_item, list_id, item_id, matched_by in models.rows %}
            {% if not rows_with_case and matched_by == 'case_id' %}
                {% do problems.append('No case_id in the lists of ' ~ model ~ ' is a case of this split (one is "' ~ list_id ~ '"). '
                    ~ 'Take them from the export, or from the table test_cases.') %}
            {% elif not rows_with_case %}
                {% do problems.append('No user in the lists of ' ~ model ~ ' has a test case'
                    ~ (' at or after its as_of' if matched_by == 'as_of' else '') ~ ' (one is "' ~ list_id ~ '"). '
                    ~ 'List the users that `recaudit export` writes, by their ids in the log.') %}
            {% elif not rows_with_item %}
                {% do problems.append('No item in the lists of ' ~ model ~ ' is in the log (one is "' ~ item_id ~ '"). '
                    ~ 'List items by their ids in the log, not by your model\'s own numbering.') %}
            {% endif %}
        {% endfor %}
        {% if models.rows | selectattr(5, 'eq', 'as_of') | rejectattr(0, 'in', recaudit.setting('served')) | list and recaudit.first_row(
            'select count(*) - count(distinct (user_key, as_of_us)) from ' ~ cases ~ ' where ' ~ recaudit.is_main('run_key')
        )[0] %}
            {% do problems.append('Some cases of one user share a time, so as_of cannot tell their lists apart. '
                ~ 'Give each list its case_id.') %}
        {% endif %}
        {% if problems %}
            {{ recaudit.fail(problems | join('\n')) }}
        {% endif %}
    {% endif %}
{% endmacro %}
