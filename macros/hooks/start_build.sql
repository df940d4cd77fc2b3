{# Silent when a host project runs only its own models. #}
{% macro start_build() %}
    {% if execute and 'model.recaudit.recaudit__needs_duckdb_or_spark' in graph.nodes %}
        {% do recaudit.refuse_adapter() %}
    {% elif recaudit.selects_own_models() %}
        {% do recaudit.check_settings() %}
        {% if recaudit.is_running() %}
            {% do recaudit.keep_results_from_demo() %}
            {% do recaudit.require_loaded_fits() %}
            {% if 'model.recaudit.publish_recaudit__destination' not in selected_resources %}
                {% do recaudit.record_started_build() %}
            {% endif %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# On another adapter our models are disabled. Only a command that asks for them by name has to hear of it. #}
{% macro refuse_adapter() %}
    {% if 'model.recaudit.recaudit__needs_duckdb_or_spark' in selected_resources
        and 'recaudit' in invocation_args_dict.get('select') | string %}
        {{ recaudit.fail('recaudit builds on DuckDB or Spark, and this target is ' ~ target.type
            ~ '. Export the log to a file and run `recaudit build` on it: see "Another warehouse" in docs/package.md.') }}
    {% endif %}
{% endmacro %}
