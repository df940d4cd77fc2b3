{# Why the verdicts may not be those of this log and these vars; none if they are. #}
{% macro stale_verdicts() %}
    {% set fix = ' Build every model of recaudit in one command.' %}
    {% if recaudit.selects_own_models() %}
        {{ return(none if recaudit.is_fresh('recaudit__findings', selected_resources)
            else 'This build is partial, so its verdicts may rest on the tables of an earlier one.' ~ fix) }}
    {% endif %}

    {# Tests alone judge the last build. #}
    {% if not run_query('select * from ' ~ recaudit.build_state()).rows | selectattr('complete', 'true') | list %}
        {{ return('The last build was partial or failed, so its verdicts may be old.' ~ fix) }}
    {% endif %}
    {% set stored = dict(run_query('select name, value from ' ~ recaudit.built_relation('int_recaudit__settings')).rows | map('list')) %}
    {% for name, spec in recaudit.known_settings().items() if name not in recaudit.gates() + ['publish_to']
        and recaudit.given_setting(name, spec) is not none and tojson(recaudit.storable_setting(name)) != stored.get(name) %}
        {{ return('The last build had another recaudit_' ~ name ~ '.' ~ fix) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}
