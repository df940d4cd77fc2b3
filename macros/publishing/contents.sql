{# What a published copy holds. docs/bi.md describes the format. #}
{% macro published_format() %}
    {{ return({'table': 'recaudit_format', 'name': 'recaudit published copy', 'version': 2}) }}
{% endmacro %}


{# The result models, each with its alias, relation_name, description and columns. #}
{% macro published_tables() %}
    {% set tables = [] %}
    {% for id in recaudit.own_models() | sort if graph.nodes[id].fqn[1] == 'marts' %}
        {% do tables.append(graph.nodes[id]) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}
