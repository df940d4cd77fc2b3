{# Whether a user has an item twice. Asking takes less than half the time of dropping repeats,
   and a log that has many says so in its first rows. #}
{% macro has_repeats(rows) %}
    {% set is_twice = recaudit.element('items', 'place') ~ ' = ' ~ recaudit.element('items', 'place + 1') %}
    {% set repeats = recaudit.those(recaudit.series(1, recaudit.size('items')), 'place', is_twice) %}
    {% for asked in ['(select * from ' ~ rows ~ ' limit 2000)', rows] %}
        {% set sql %}
            select count(*)
            from (select array_sort(array_agg(item_key)) as items from {{ asked }} group by user_key)
            where {{ recaudit.size(repeats) }} > 0
        {% endset %}
        {% set repeating_users = recaudit.first_row(sql) %}
        {% if repeating_users is none or repeating_users[0] %}
            {{ return(true) }}
        {% endif %}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}
