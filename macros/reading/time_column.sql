{# How the log's times are read is decided from all of them, on the stored table, so it can't depend on row order.
   Returns SQL for a row's UTC microseconds, null where its time doesn't fit the column. #}
{% macro read_time_column(log) %}
    {% if not recaudit.is_building() %}
        {{ return('time_us') }}
    {% endif %}
    {% set rows = log ~ " where (left_out_for is null or left_out_for in ('where', 'min_rating'))" %}
    {% set sql %}
        select
            count(time_number) as numbers,
            count(*) - count(time_number) as dates,
            count(case when time_number is null then time_us end) as day_first,
            count(month_first_us) as month_first,
            min(case when time_us <> month_first_us then month_first_us end) as either_way_us,
            min(time_number) as lowest,
            max(time_number) as highest
        from {{ rows }}
    {% endset %}
    {% set times = run_query(sql).rows[0] %}
    {{ return(recaudit.read_numbers(rows, times) if times.numbers > times.dates else recaudit.read_dates(times)) }}
{% endmacro %}


{% macro read_dates(times) %}
    {% if times.day_first == times.month_first and times.either_way_us is not none %}
        {% set day = recaudit.us_to_datetime(times.either_way_us) %}
        {{ recaudit.fail('In the log, dates such as ' ~ day.strftime('%m/%d/%Y')
            ~ ' could have the day or the month first. '
            ~ 'Set recaudit_time_format as the file spells them, such as "%d/%m/%Y" or "%m/%d/%Y %H:%M".') }}
    {% endif %}
    {% set us = 'month_first_us' if times.month_first >= times.day_first
        else 'case when time_number is null then time_us end' %}
    {{ return(recaudit.within_calendar(us, us)) }}
{% endmacro %}


{% macro read_numbers(rows, times) %}
    {% set unit = recaudit.given_time_format().unit %}
    {% if unit == 'spreadsheet_days' %}
        {# Days from the end of 1899. A spreadsheet's clock stops at milliseconds. #}
        {% set us = 'round((time_number - 25569) * 86400000) * 1000' %}
        {{ return(recaudit.within_calendar(us, 'cast(' ~ us ~ ' as bigint)')) }}
    {% elif unit %}
        {{ return(recaudit.read_in_unit(unit)) }}
    {% elif 30000 <= times.lowest and times.highest <= 55000 %}
        {{ recaudit.fail('In the log, times such as ' ~ recaudit.plain_number(times.lowest)
            ~ ' could be a spreadsheet\'s day numbers, or seconds on the first day of 1970. '
            ~ 'Set recaudit_time_format to spreadsheet_days or seconds.') }}
    {% endif %}

    {% set spelled = recaudit.read_spelled_dates(rows, times) %}
    {% if spelled %}
        {{ return(spelled) }}
    {% endif %}
    {% if recaudit.unit_of(times.lowest) == recaudit.unit_of(times.highest) %}
        {{ return(recaudit.read_in_unit(recaudit.unit_of(times.lowest))) }}
    {% endif %}
    {% set sql = 'select percentile_disc(0.5) within group (order by time_number) from ' ~ rows %}
    {% set median = run_query(sql).rows[0][0] %}
    {% do recaudit.check_one_unit(rows, median) %}
    {{ return(recaudit.read_in_unit(recaudit.unit_of(median))) }}
{% endmacro %}


{% macro unit_of(number) %}
    {{ return('seconds' if number < 1e11 else 'milliseconds' if number < 1e14 else 'microseconds' if number < 1e17
        else 'nanoseconds') }}
{% endmacro %}


{% macro read_in_unit(unit) %}
    {% set us = 'time_number * ' ~ recaudit.epoch_units()[unit] %}
    {% if unit == 'nanoseconds' %}
        {{ return(recaudit.within_calendar(us, 'coalesce(time_us, cast(floor(time_number / 1000) as bigint))')) }}
    {% endif %}
    {{ return(recaudit.within_calendar(us, 'cast(round(' ~ us ~ ') as bigint)')) }}
{% endmacro %}


{# Numbers that spell a date of this century or the last, such as 20240131 or 20240131093000. None if most don't. #}
{% macro read_spelled_dates(rows, times) %}
    {% for format, scale in [('%Y%m%d', 1), ('%Y%m%d%H%M', 10 ** 4), ('%Y%m%d%H%M%S', 10 ** 6)]
        if times.lowest < 21000000 * scale and times.highest >= 19000000 * scale %}
        {% set digits = 'cast(cast(time_number as bigint) as string)' %}
        {% set us = 'case when time_number between ' ~ 10000000 * scale ~ ' and ' ~ 100000000 * scale ~ ' then '
            ~ recaudit.parse_time(digits, [format]) ~ ' end' %}
        {% set sql = 'select count(' ~ us ~ ') from ' ~ rows ~ ' and time_number between ' ~ 19000000 * scale
            ~ ' and ' ~ 21000000 * scale %}
        {% if run_query(sql).rows[0][0] * 2 > times.numbers %}
            {{ return(us) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# An outlier fits in with the rest if another unit makes it a likely date that is nearer to the median. #}
{% macro check_one_unit(rows, median) %}
    {% set unit = recaudit.unit_of(median) %}
    {% set scale = recaudit.epoch_units()[unit] %}
    {% set median_us = median | float * scale %}
    {% set year_us = 31557600 * 10 ** 6 %}
    {% for other, other_scale in recaudit.epoch_units().items() if other != unit %}
        {% set us = 'time_number * ' ~ other_scale %}
        {% set near_median = 'abs(' ~ us ~ ' - ' ~ median_us ~ ') < ' ~ year_us if median_us > year_us else 'false' %}
        {% set sql %}
            select min(time_number) from {{ rows }}
            and ({{ us }} between {{ 10 * year_us }} and {{ 130 * year_us }} or {{ near_median }})
            and abs({{ us }} - ({{ median_us }})) < abs(time_number * {{ scale }} - ({{ median_us }}))
        {% endset %}
        {% set outlier = run_query(sql).rows[0][0] %}
        {% if outlier is not none %}
            {{ recaudit.fail('The times of the log mix units: most are ' ~ unit ~ ', such as '
                ~ recaudit.plain_number(median)
                ~ ', but ' ~ recaudit.plain_number(outlier) ~ ' looks like ' ~ other ~ '. Convert them to one unit. '
                ~ 'If they all are ' ~ unit ~ ', set recaudit_time_format: ' ~ unit ~ '.') }}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# The years 0 to 9999. #}
{% macro within_calendar(us, value) -%}
    case when {{ us }} between -62167219200000000 and 253402300799999999 then {{ value }} end
{%- endmacro %}


{% macro plain_number(number) %}
    {{ return(number | int if number == number | int else number) }}
{% endmacro %}


{% macro us_to_datetime(us) %}
    {{ return(modules.datetime.datetime(1970, 1, 1) + modules.datetime.timedelta(microseconds=us | int)) }}
{% endmacro %}
