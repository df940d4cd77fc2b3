{# How the log's times are read is decided from all of them, on the stored table, so it can't depend on row order.
   Returns SQL for a row's UTC microseconds, null where its time doesn't fit the column. #}
{% macro read_time_column(log) %}
    {% set rows = log ~ " where (left_out_for is null or left_out_for in ('where', 'min_rating'))" %}
    {% set sql %}
        select
            count(time_number) as numbers, min(time_number) as lowest, max(time_number) as highest,
            count(*) - count(time_number) as dates,
            count(case when time_number is null then time_us end) as day_first, count(month_first_us) as month_first,
            min(case when time_us <> month_first_us then month_first_us end) as either_way_us
        from {{ rows }}
    {% endset %}
    {% set times = recaudit.first_row(sql) %}
    {% if not times or times.numbers > times.dates %}
        {{ return(recaudit.read_numbers(rows, times) if times else 'time_us') }}
    {% elif times.day_first == times.month_first and times.either_way_us is not none %}
        {% set day = modules.datetime.date(1970, 1, 1) + modules.datetime.timedelta(microseconds=times.either_way_us | int) %}
        {{ recaudit.fail('In the log, dates such as ' ~ day.strftime('%m/%d/%Y') ~ ' could have the day or the month first. '
            ~ 'Set recaudit_time_format as the file spells them, such as "%d/%m/%Y" or "%m/%d/%Y %H:%M".') }}
    {% endif %}
    {% set us = 'month_first_us' if times.month_first >= times.day_first else 'case when time_number is null then time_us end' %}
    {{ return(recaudit.within_calendar(us, us)) }}
{% endmacro %}


{% macro read_numbers(rows, times) %}
    {% set given = recaudit.given_time_format().unit %}
    {% if given == 'spreadsheet_days' %}
        {# Days from the end of 1899. A spreadsheet's clock stops at milliseconds. #}
        {% set us = 'round((time_number - 25569) * 86400000) * 1000' %}
        {{ return(recaudit.within_calendar(us, 'cast(' ~ us ~ ' as bigint)')) }}
    {% endif %}
    {# Numbers that mostly spell a date of this century or the last, such as 20240131 or 20240131093000. #}
    {% for format, scale in {'%Y%m%d': 1, '%Y%m%d%H': 100, '%Y%m%d%H%M': 10 ** 4, '%Y%m%d%H%M%S': 10 ** 6}.items()
        if not given and times.lowest < 21000000 * scale and times.highest >= 19000000 * scale %}
        {% set us = 'case when time_number between ' ~ 10000000 * scale ~ ' and ' ~ 100000000 * scale ~ ' then '
            ~ recaudit.parse_time('cast(cast(time_number as bigint) as string)', [format]) ~ ' end' %}
        {% set sql = 'select count(' ~ us ~ ') from ' ~ rows
            ~ ' and time_number between ' ~ 19000000 * scale ~ ' and ' ~ 21000000 * scale %}
        {{ return(us) if recaudit.first_row(sql)[0] * 2 > times.numbers }}
    {% endfor %}
    {% set unit = given or recaudit.epoch_unit(rows, times) %}
    {% set us = 'time_number * ' ~ recaudit.epoch_units()[unit] %}
    {{ return(recaudit.within_calendar(us, 'coalesce(time_us, cast(floor(time_number / 1000) as bigint))' if unit == 'nanoseconds'
        else 'cast(round(' ~ us ~ ') as bigint)')) }}
{% endmacro %}


{# The unit of the median. Stops on a number that another unit makes a likely date, and one that is nearer to the median. #}
{% macro epoch_unit(rows, times) %}
    {% set year_us, unit = 31536000 * 10 ** 6, recaudit.unit_of(times.lowest) %}
    {% if times.highest * 10 ** 6 < year_us and times.lowest * 10 ** 6 > -year_us %}
        {{ recaudit.fail('The times of the log run from ' ~ '%.15g' | format(times.lowest) ~ ' to ' ~ '%.15g' | format(times.highest)
            ~ ', which as seconds would all fall in 1970. If they are only a part of a date, give the whole time in one column. '
            ~ 'Otherwise set recaudit_time_format to seconds, to spreadsheet_days, or to a format such as "%y%m%d".') }}
    {% elif unit == recaudit.unit_of(times.highest) %}
        {{ return(unit) }}
    {% endif %}
    {% set median = recaudit.first_row('select percentile_disc(0.5) within group (order by time_number) from ' ~ rows)[0] %}
    {% set unit = recaudit.unit_of(median) %}
    {% set scale = recaudit.epoch_units()[unit] %}
    {% set median_us = median | float * scale %}
    {% for other, other_scale in recaudit.epoch_units().items() %}
        {% set us = 'time_number * ' ~ other_scale %}
        {% call recaudit.stop_on(other != unit) %}
            select 'The times of the log mix units: most are {{ unit }}, such as {{ median | int }}, but '
                || cast(min(time_number) as decimal(38, 0)) || ' looks like {{ other }}. Convert them to one unit. '
                || 'If they all are {{ unit }}, set recaudit_time_format: {{ unit }}.'
            from {{ rows }}
            and ({{ us }} between {{ 10 * year_us }} and {{ 130 * year_us }}
                or {{ median_us }} > {{ year_us }} and abs({{ us }} - ({{ median_us }})) < {{ year_us }})
            and abs({{ us }} - ({{ median_us }})) < abs(time_number * {{ scale }} - ({{ median_us }}))
        {% endcall %}
    {% endfor %}
    {{ return(unit) }}
{% endmacro %}


{% macro unit_of(number) %}
    {{ return('seconds' if number < 1e11 else 'milliseconds' if number < 1e14 else 'microseconds' if number < 1e17 else 'nanoseconds') }}
{% endmacro %}


{# The years 0 to 9999. #}
{% macro within_calendar(us, value) -%}
    case when {{ us }} between -62167219200000000 and 253402300799999999 then {{ value }} end
{%- endmacro %}
