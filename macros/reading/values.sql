{# Text as ids, numbers and genres. Each tries a cheap test first, since nearly all values are already clean. #}

{# Without the spaces around it, accents composed; null if nothing is left. #}
{% macro clean_text(text) -%}
    {{ return(adapter.dispatch('clean_text', 'recaudit')(text)) }}
{%- endmacro %}

{% macro default__clean_text(text) -%}
    {%- set blanks = 'chr(' ~ [0, 9, 10, 13, 32, 160, 12288, 65279] | join(') || chr(') ~ ')' -%}
    case when {{ recaudit.is_trimmed_ascii(text) }} then {{ text }} else nullif(nfc_normalize(trim({{ text }}, {{ blanks }})), '') end
{%- endmacro %}

{% macro is_trimmed_ascii(text) -%}
    strlen({{ text }}) = length({{ text }}) and {{ text }} >= '!' and ascii({{ text }}[-1]) > 32
{%- endmacro %}


{# Cleans only text that starts oddly: enough to tell that it is blank. #}
{% macro unless_blank(text) -%}
    case when {{ text }} between '!' and '~' then {{ text }} else {{ recaudit.clean_text(text) }} end
{%- endmacro %}


{# A column as text; null if there is none. A float column spells a missing value NaN. #}
{% macro column_text(input, name) -%}
    {%- set type = '' if input.is_text else input.types.get(name, '') -%}
    {%- set text = adapter.dispatch('as_text', 'recaudit')(recaudit.identifier(name) if name is string else 'null', type) -%}
    {#- Not isnan(): DuckDB answers that from a Parquet file's statistics, which leave NaN out. -#}
    {{ "nullif(nullif(lower(" ~ text ~ "), 'nan'), '-nan')" if type in ('FLOAT', 'DOUBLE') else text }}
{%- endmacro %}

{% macro default__as_text(column, type) -%}
    cast({{ column }} as string)
{%- endmacro %}


{# A column with gaps often spells 17850 as 17850.0, or as 17850,0. But 1,000 is a thousand. #}
{% macro as_id(text) -%}
    {{ return(adapter.dispatch('as_id', 'recaudit')(text)) }}
{%- endmacro %}

{% macro default__as_id(text) -%}
    case
        when {{ recaudit.is_trimmed_ascii(text) }}
            and not (suffix({{ text }}, '0') and (contains({{ text }}, '.') or contains({{ text }}, ','))) then {{ text }}
        else regexp_replace({{ recaudit.clean_text(text) }}, '^(-?[0-9]+)(\.0+|,00?)$', '\1')
    end
{%- endmacro %}


{# A spreadsheet turns a long id into 1.23457E+12, which merges it with its neighbours. #}
{% macro is_rounded_id(id) -%}
    (contains({{ id }}, '+') and {{ recaudit.matches(recaudit.clean_text(id), '[0-9][.,][0-9]+[eE][+]0?[1-9][0-9]') }})
{%- endmacro %}


{# Null if it isn't a number. A decimal comma is read, apart from 1,234, which could be a thousand. #}
{% macro as_number(text, input, type='double') -%}
    {%- set clean = 'replace(' ~ recaudit.clean_text(text) ~ ", '−', '-')" -%}
    coalesce(
        nullif(try_cast({{ text }} as {{ type }}), try_cast('nan' as {{ type }})),
        case
            when
                {{ 'true' if input.options.get('decimal_separator') == ',' else 'false' }}
                or not {{ recaudit.matches(clean, '[-+]?[1-9][0-9]{0,2},[0-9]{3}') }}
                then nullif(try_cast(replace({{ clean }}, ',', '.') as {{ type }}), try_cast('nan' as {{ type }}))
        end
    )
{%- endmacro %}


{# Text as an array: a list, however it was printed, or else split on a separator. An empty one holds a null. #}
{% macro as_array(text, separator) -%}
    {{ return(adapter.dispatch('as_array', 'recaudit')(text, recaudit.literal(separator))) }}
{%- endmacro %}

{% macro default__as_array(text, separator) -%}
    coalesce(nullif(try_cast({{ text }} as varchar[]), []), string_split(nullif({{ text }}, '[]'), {{ separator }}), [null])
{%- endmacro %}
