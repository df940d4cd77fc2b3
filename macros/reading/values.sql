{# Text as ids, numbers and genres. Each tries a cheap test first, since nearly all values are already clean. #}

{# Without the spaces around it, accents composed; null if nothing is left. #}
{% macro clean_text(text) -%}
    {{ return(adapter.dispatch('clean_text', 'recaudit')(text)) }}
{%- endmacro %}

{% macro default__clean_text(text) -%}
    {%- set blanks = 'chr(' ~ [0, 9, 10, 13, 32, 160, 12288, 65279] | join(') || chr(') ~ ')' -%}
    nullif(nfc_normalize(trim({{ text }}, {{ blanks }})), '')
{%- endmacro %}


{% macro matches(text, pattern) -%}
    {{ return(adapter.dispatch('matches', 'recaudit')(text, recaudit.literal(pattern))) }}
{%- endmacro %}

{% macro default__matches(text, pattern) -%}
    regexp_full_match({{ text }}, {{ pattern }})
{%- endmacro %}


{# The id in the column of a role. A column with gaps often spells 17850 as 17850.0. #}
{% macro role_id(input, role) -%}
    {{ return(adapter.dispatch('as_id', 'recaudit')(recaudit.role_text(input, role))) }}
{%- endmacro %}

{% macro default__as_id(text) -%}
    case
        when
            strlen({{ text }}) = length({{ text }})
            and ascii({{ text }}) > 32
            and ascii({{ text }}[-1]) > 32
            and not contains({{ text }}, '.')
            then {{ text }}
        else regexp_replace({{ recaudit.clean_text(text) }}, '^(-?[0-9]+)\.0+$', '\1')
    end
{%- endmacro %}


{# A spreadsheet turns a long id into 1.23457E+12, which merges it with its neighbours. #}
{% macro is_rounded_id(id) -%}
    (contains({{ id }}, '+') and {{ recaudit.matches(id, '[0-9][.,][0-9]+[eE][+]0?[1-9][0-9]') }})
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


{# Genres as an array: a list, however it was printed, or text split on a separator. #}
{% macro split_genres(text, separator) -%}
    {{ return(adapter.dispatch('split_genres', 'recaudit')(text, recaudit.literal(separator))) }}
{%- endmacro %}

{% macro default__split_genres(text, separator) -%}
    coalesce(
        nullif(try_cast({{ text }} as varchar[]), []),
        string_split(nullif({{ text }}, '[]'), {{ separator }}),
        [null]
    )
{%- endmacro %}


{# An aggregate: the distinct values that aren't null, sorted; empty if there are none. #}
{% macro sorted_set(value) -%}
    {{ return(adapter.dispatch('sorted_set', 'recaudit')(value)) }}
{%- endmacro %}

{% macro default__sorted_set(value) -%}
    list_sort(list_distinct(list({{ value }})))
{%- endmacro %}
