select
    name,
    value,
    is_given
from (
    values
    {% for name, spec in recaudit.settings_catalogue().items() -%}
        {% set is_given = recaudit.given_setting(name, spec) is not none -%}
        ('{{ name }}', {{ recaudit.literal(tojson(recaudit.setting(name))) }}, {{ is_given | lower }}){{ ',' if not loop.last }}
    {% endfor %}
) as settings (name, value, is_given)
