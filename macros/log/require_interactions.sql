{% macro require_interactions(interactions) %}
    {% set size = recaudit.first_row('select count(*) from ' ~ interactions) %}
    {% if size and not size[0] %}
        {% set filters = [] %}
        {% for name in ['where', 'min_rating', 'users_from', 'users_until', 'min_user_interactions', 'min_item_interactions']
            if recaudit.setting(name) != recaudit.known_settings()[name].get('default') %}
            {% do filters.append('recaudit_' ~ name ~ ': ' ~ recaudit.setting(name)) %}
        {% endfor %}
        {{ recaudit.fail('No row of the log is left after the filters. Loosen one of: ' ~ filters | join('; ') ~ '.') }}
    {% endif %}
{% endmacro %}
