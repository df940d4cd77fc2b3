{# None of these depends on the session's zone. #}

{% macro spark__to_us(time) -%}
    case
        when typeof({{ time }}) = 'timestamp' then unix_micros(cast({{ time }} as timestamp))
        else cast(cast(cast({{ time }} as timestamp_ntz) - timestamp_ntz '1970-01-01' as decimal(18, 6)) * 1000000 as bigint)
    end
{%- endmacro %}


{% macro spark__parse_utc_time(text) -%}
    {{ recaudit.to_us('try_cast(regexp_replace(' ~ text ~ ", '(Z| UTC| GMT)$', '') as timestamp_ntz)") }}
{%- endmacro %}


{# Spark's cast takes an offset only after the seconds. #}
{% macro spark__parse_time_with_offset(text) -%}
    unix_micros(try_cast(regexp_replace({{ text }}, '([ T][0-9]+:[0-9]+)( ?[-+])', '$1:00$2') as timestamp))
{%- endmacro %}


{% macro spark__parse_time(text, formats) -%}
    unix_micros(coalesce(
        {%- for format in formats %}
            {%- set zone = '' if modules.re.search('%[zZ]', format) else ' %z' %}
            try_to_timestamp(
                concat({{ text }}, '{{ ' Z' if zone }}'), {{ recaudit.literal(recaudit.java_time_pattern(format ~ zone)) }}
            ){{ ',' if not loop.last }}
        {%- endfor %}
    ))
{%- endmacro %}


{# A strptime format as Spark spells it. Numbers may lack their leading zero, unless another number follows at once. #}
{% macro java_time_pattern(format) %}
    {% set numbers = {'m': 'M', 'd': 'd', 'H': 'H', 'I': 'h', 'M': 'm', 'S': 's'} %}
    {% set others = {
        'Y': 'yyyy', 'y': 'yy', 'b': 'MMM', 'B': 'MMMM', 'j': 'D', 'p': 'a', 'f': 'SSSSSS', 'g': 'SSS',
        'z': '[XXX][XX][X]', 'Z': 'z', '%': "'%'",
    } %}
    {% set is_packed = modules.re.search('%[YymdHIMS]%[YymdHIMS]', format) %}
    {% set pieces = [] %}
    {% for code, words in modules.re.findall('%-?(.)|([^%]+)', format) %}
        {% if code and code not in numbers and code not in others %}
            {{ recaudit.fail('On Spark, recaudit_time_format cannot hold %' ~ code ~ '. It can hold %'
                ~ (numbers | list + others | list) | join(', %') ~ '.') }}
        {% endif %}
        {% do pieces.append(
            numbers[code] * (2 if is_packed else 1) if code in numbers
            else others[code] if code else "'" ~ words | replace("'", "''") ~ "'"
        ) %}
    {% endfor %}
    {{ return(pieces | join) }}
{% endmacro %}
