{% macro finish_build(results) %}
    {% if recaudit.is_building() and recaudit.own_models() %}
        {% set own = results | selectattr('node.package_name', 'eq', 'recaudit') | list %}
        {% set built = own | selectattr('status', 'eq', 'success') | map(attribute='node.unique_id') | list %}
        {% set failed = own | selectattr('status', 'in', ['error', 'fail']) | list %}
        {% set failed_tests = failed | selectattr('node.resource_type', 'eq', 'test') | map(attribute='node.name') | list %}
        {% do recaudit.print_results(built) %}
        {% if not recaudit.own_models() | reject('in', built) | list and not failed_tests | reject('in', recaudit.gates()) | list %}
            {% do recaudit.record_complete_build(finished=not failed_tests) %}
            {% if not failed %}
                {% do recaudit.add_to_history(graph.nodes['model.recaudit.int_recaudit__this_build'].relation_name) %}
            {% endif %}
            {% do recaudit.print_location(built) %}
        {% endif %}
        {% do recaudit.explain_failures(failed) %}
    {% endif %}
{% endmacro %}
