{# Silent when a host project runs only its own models. #}
{% macro start_build() %}
    {% if execute and selected_resources | select('in', recaudit.own_models()) | list %}
        {% do recaudit.check_settings() %}
        {% if recaudit.is_building() %}
            {% do recaudit.require_loaded_fits() %}
            {% if recaudit.published_path() %}
                {% do recaudit.prepare_destination(recaudit.published_path()) %}
            {% endif %}
            {% set state = recaudit.build_state() %}
            {% do run_query("create schema if not exists " ~ state.without_identifier()) %}
            {% do run_query('drop table if exists ' ~ state) %}
            {% do run_query('create table ' ~ state ~ ' as select false as finished') %}
        {% endif %}
    {% endif %}
{% endmacro %}
