{# Text without the credentials that an address in it carries. The command calls this macro too. #}
{% macro without_secrets(text) %}
    {% set text = modules.re.sub('(://)[^\\s/@:]*:[^\\s@]*@', '\\1***@', text) %}
    {% set text = modules.re.sub('((?:://|\\bmd:|\\bmotherduck:)[^\\s?\'"]*\\?)[^\\s\'"]*=[^\\s\'"]*(?<![.,:])', '\\1***', text) %}
    {{ return(modules.re.sub('(?i)\\b((?:password|motherduck_token)=)[^\\s&;\'"]+', '\\1***', text)) }}
{% endmacro %}


{# A setting as tables and files may hold it. #}
{% macro storable_setting(name) %}
    {% set value = recaudit.setting(name) %}
    {% if name.endswith('read_options') %}
        {% set options = dict(value) %}
        {% for option in value if modules.re.search('(?i)password|secret|token|credential|encryption|[._]key', option | string) %}
            {% do options.update({option: '***'}) %}
        {% endfor %}
        {{ return(options) }}
    {% endif %}
    {% set is_address = name in ('input', 'items', 'recommendations', 'publish_to') or name.endswith('relation') %}
    {{ return(recaudit.without_secrets(value) if value and is_address else value) }}
{% endmacro %}
