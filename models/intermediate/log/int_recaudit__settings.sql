-- `value` is JSON, for Python; `shown` is for people.
select
    name,
    value,
    shown
from (
    values
    {% for name in recaudit.settings_catalogue() -%}
        {%- set value = recaudit.setting(name) -%}
        (
            '{{ name }}',
            {{ recaudit.literal(tojson(value)) }},
            {{ recaudit.literal(value if value is string or value is none else tojson(value)) }}
        ){{ ',' if not loop.last }}
    {% endfor %}
) as settings (name, value, shown)
