{# A forgotten input means the demo, which must not cost anyone their results. #}

{# Why this build may not replace the results of a user's log in `place`; none if it may. #}
{% macro demo_refusal(place) %}
    {% if recaudit.reads_demo() and var('recaudit_preset', none) != 'demo' %}
        {{ return('No log was given, and the demo would replace the results of your own log in ' ~ place
            ~ '. Give the log again, or build in another database. To replace them, set recaudit_preset: demo.') }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{% macro keep_results_from_demo() %}
    {% set refusal = recaudit.demo_refusal(target.path or 'schema ' ~ target.schema) %}
    {% set settings = recaudit.built_relation('int_recaudit__settings') if refusal else none %}
    {% if settings and recaudit.built_relation('recaudit__leaderboard')
        and run_query('select 1 from ' ~ settings ~ " where name in ('input', 'relation') and is_given").rows %}
        {{ recaudit.fail(refusal) }}
    {% endif %}
{% endmacro %}


{% macro built_relation(name) %}
    {% set node = graph.nodes['model.recaudit.' ~ name] %}
    {{ return(adapter.get_relation(node.database, node.schema, node.alias)) }}
{% endmacro %}
