{# Silent when a host project runs only its own models. #}
{% macro start_build() %}
    {% if recaudit.selects_own_models() %}
        {% do recaudit.check_settings() %}
        {% if recaudit.is_building() %}
            {% do recaudit.keep_results_from_demo() %}
            {% do recaudit.require_loaded_fits() %}
            {% if 'model.recaudit.publish_recaudit__destination' not in selected_resources %}
                {% do recaudit.record_started_build() %}
            {% endif %}
        {% endif %}
    {% endif %}
{% endmacro %}
