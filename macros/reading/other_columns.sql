{# Columns that play no role, but that the answer has something to say about. Each macro returns a name, or none. #}

{# One that says what kind of row this is, unless `where` has dealt with it. #}
{% macro event_column(input) %}
    {% set name = recaudit.unused_column(input, '(event|action|behaviou?r|interaction)(type|name)?$') %}
    {% set is_filtered = name and modules.re.search(
        '(?i)(?<!\\w)' ~ modules.re.escape(name) ~ '(?!\\w)', recaudit.where_condition(input)
    ) %}
    {{ return(none if is_filtered else name) }}
{% endmacro %}


{# One that could stand for the user where the user is unknown. #}
{% macro other_user_column(input) %}
    {{ return(recaudit.unused_column(
        input, '(user|customer|visitor|member|client|session|device|cookie|anonymous)(\\w*(id|key))?$'
    )) }}
{% endmacro %}


{% macro unused_column(input, pattern) %}
    {% for name in input.types if name not in input.roles.values() and modules.re.match(pattern, recaudit.plain_name(name)) %}
        {{ return(name) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}
