{# Whether the tables all come from one build that succeeded. The hooks keep this table, since no model can know. #}
{% macro build_state() %}
    {% set beside = graph.nodes['model.recaudit.int_recaudit__settings'] if execute else target %}
    {{ return(api.Relation.create(database=beside.database or none, schema=beside.schema, identifier='recaudit_build_state')) }}
{% endmacro %}


{% macro own_models() %}
    {{ return(graph.nodes.values() | selectattr('package_name', 'eq', 'recaudit')
        | selectattr('resource_type', 'eq', 'model') | map(attribute='unique_id') | list) }}
{% endmacro %}


{# Compiling and documenting a project must not need its data. #}
{% macro is_building() %}
    {{ return(execute and flags.WHICH in ('build', 'run', 'retry')) }}
{% endmacro %}
