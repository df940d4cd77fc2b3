{%- do recaudit.after_destination() %}

-- `value` is JSON, for Python; `shown` is for people.
with settings (name, value, shown, is_given) as (
    values
    {% for name, spec in recaudit.known_settings().items() -%}
            {%- set value = recaudit.storable_setting(name) -%}
            (
                '{{ name }}',
                {{ recaudit.literal(tojson(value)) }},
                {{ recaudit.literal(value if value is string or value is none else tojson(value)) }},
                {{ (recaudit.given_setting(name, spec) is not none) | lower }}
            ){{ ',' if not loop.last }}
    {% endfor %}
)

select * from settings
