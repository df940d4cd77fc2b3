{% macro has_minimum_counts() %}
    {{ return(recaudit.setting('min_user_interactions') > 1 or recaudit.setting('min_item_interactions') > 1) }}
{% endmacro %}


{% macro without_too_rare(rows, too_rare) -%}
    select candidate.*
    from {{ rows }} as candidate
    {%- if recaudit.has_minimum_counts() %}
    anti join {{ too_rare }} as rare_users on candidate.user_key = rare_users.user_key
    anti join {{ too_rare }} as rare_items on candidate.item_key = rare_items.item_key
    {%- endif %}
{%- endmacro %}


{# Removing a user can push an item under its minimum, and the other way round: repeat until nothing more goes. #}
{% macro collect_too_rare(too_rare, rows) %}
    {% if execute and recaudit.has_minimum_counts() %}
        {% set one_round %}
            insert into {{ too_rare }}
            select user_key, item_key
            from ({{ recaudit.without_too_rare(rows, too_rare) }}) as kept
            group by grouping sets ((user_key), (item_key))
            having count(*) < case
                when item_key is null then {{ recaudit.setting('min_user_interactions') }}
                else {{ recaudit.setting('min_item_interactions') }}
            end
        {% endset %}
        {% set sizes = [0] %}
        {# The loop also visits what it appends, so it runs for as long as the table grows. #}
        {% for size in sizes %}
            {% do run_query(one_round) %}
            {% set new_size = run_query('select count(*) from ' ~ too_rare)[0][0] %}
            {% if new_size > size %}
                {% do sizes.append(new_size) %}
            {% endif %}
        {% endfor %}
    {% endif %}
{% endmacro %}
