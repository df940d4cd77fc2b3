{% macro finish_build(results) %}
    {% if recaudit.is_building() %}
        {% set own = results | selectattr('node.package_name', 'eq', 'recaudit') | list %}
        {% set built = own | selectattr('status', 'eq', 'success') | map(attribute='node.unique_id') | list %}
        {% set failed = own | selectattr('status', 'in', ['error', 'fail', 'skipped']) | list %}
        {% do recaudit.print_results(built) %}
        {% do recaudit.explain_failures(failed) %}
        {% if not failed and not recaudit.own_models() | reject('in', built) | list %}
            {% do run_query('insert into ' ~ recaudit.build_state() ~ ' values (true)') %}
            {% if recaudit.published_path() %}
                {% do recaudit.publish(recaudit.published_path()) %}
            {% endif %}
            {% do recaudit.print_location() %}
        {% endif %}
    {% endif %}
{% endmacro %}
