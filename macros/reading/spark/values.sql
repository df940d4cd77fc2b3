{# Spark's own cast writes 12345678.0 as 1.2345678E7, and the elements of a list without quotes. #}
{% macro spark__as_text(column, type) -%}
    {%- if type in ('FLOAT', 'DOUBLE') -%}
        case
            when abs({{ column }}) < 1e16 and {{ column }} = floor({{ column }}) then cast(floor({{ column }}) as string)
            else regexp_replace(cast({{ column }} as string), 'E([0-9])', 'e+$1')
        end
    {%- elif type.startswith('ARRAY') -%}
        to_json({{ column }})
    {%- else -%}
        cast({{ column }} as string)
    {%- endif -%}
{%- endmacro %}


{% macro spark__clean_text(text) -%}
    nullif(btrim({{ text }}, '\u0000\t\n\r \u00a0\u3000\ufeff'), '')
{%- endmacro %}


{# Spark has no function that composes accents, but it ships a library that does. #}
{% macro spark__as_id(text) -%}
    {%- set clean = recaudit.clean_text(text) -%}
    case
        when {{ recaudit.matches(text, '[0-9A-Za-z_-]+') }} then {{ text }}
        when octet_length({{ clean }}) > length({{ clean }})
            then java_method('com.ibm.icu.text.Normalizer', 'compose', {{ clean }}, false)
        else regexp_replace({{ clean }}, '^(-?[0-9]+)([.]0+|,00?)$', '$1')
    end
{%- endmacro %}


{% macro spark__as_array(text, separator) -%}
    case
        when {{ text }} is null or {{ text }} = '[]' then array(null)
        when {{ text }} like '[%]'
            then coalesce(from_json({{ text }}, 'array<string>'), split(substr({{ text }}, 2, length({{ text }}) - 2), ','))
        else split({{ text }}, concat('\\Q', {{ separator }}))
    end
{%- endmacro %}
