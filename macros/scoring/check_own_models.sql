{# Stops the build on a name that two own models share, or that a var gives and no model has. #}
{% macro check_own_models(own_models) %}
    {% set rows = run_query('select model, matched_by from ' ~ own_models).rows if recaudit.is_building() else [] %}
    {% set names, problems = rows | map('first') | list, [] %}
    {% set known = 'The own models are: ' ~ (names | sort | join(', ') | truncate(300) or 'none') ~ '.' %}
    {% for name in names | unique(case_sensitive=true) if names.count(name) > 1 %}
        {% do problems.append(name ~ ' is both in recaudit_models and in the own lists. Rename one.') %}
    {% endfor %}
    {% for setting in ['served', 'lists_new_items'] if names %}
        {% for name in recaudit.setting(setting) if name not in names %}
            {% do problems.append('recaudit_' ~ setting ~ ' names ' ~ name ~ ', which is no own model. ' ~ known) %}
        {% endfor %}
    {% endfor %}
    {% for name, matched_by in rows if name in recaudit.setting('served') and matched_by != 'as_of' %}
        {% do problems.append('recaudit_served names ' ~ name ~ ', whose lists must say to whom and when they were shown: '
            ~ 'give them user_id and as_of, and no case_id.') %}
    {% endfor %}
    {% set incumbent = recaudit.setting('incumbent') %}
    {% if names and incumbent and incumbent not in names + recaudit.asked_models() %}
        {% do problems.append('recaudit_incumbent is ' ~ incumbent ~ ', which is no model of this build. ' ~ known) %}
    {% endif %}
    {% if problems %}
        {{ recaudit.fail(problems | join('\n')) }}
    {% endif %}
{% endmacro %}


{# SQL: whether a column's text is in a var's list. #}
{% macro is_named_in(column, setting) -%}
    ({% for name in recaudit.setting(setting) %}{{ column }} = {{ recaudit.literal(name) }} or {% endfor %}false)
{%- endmacro %}
