select
    name,
    value
from (
    values
    {% for name in recaudit.settings_catalogue() -%}
        ('{{ name }}', {{ recaudit.literal(tojson(recaudit.setting(name))) }}){{ ',' if not loop.last }}
    {% endfor %}
) as settings (name, value)
