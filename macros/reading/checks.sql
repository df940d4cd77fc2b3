{# Stops the build on an unreadable row, unless those are skipped, and on a log of which nothing is left. #}
{% macro check_log(log, occurred_us) %}
    {% if not recaudit.is_building() %}
        {{ return('') }}
    {% endif %}
    {% set sql %}
        select {{ recaudit.log_dropped_by(occurred_us) }} as step, count(*) as row_count
        from {{ log }}
        group by 1
    {% endset %}
    {% set counts = dict(run_query(sql).rows | map('list')) %}
    {% set total = counts.values() | sum %}
    {% if counts.unreadable and (not recaudit.setting('skip_bad_rows') or none not in counts) %}
        {{ recaudit.fail(counts.unreadable ~ ' of the log\'s ' ~ total ~ ' rows cannot be read. '
            ~ recaudit.unreadable_example(log, occurred_us)
            ~ (' To count such rows and leave them out, set recaudit_skip_bad_rows: true.' if none in counts else '')) }}
    {% elif not counts %}
        {{ recaudit.fail('The log is empty: it has columns but no rows. Check the export or the query that made it.') }}
    {% elif none not in counts %}
        {% set causes = [] %}
        {% for step, cause in [
            ('missing_fields', 'lack a user, an item or a time (check recaudit_columns)'),
            ('where', 'fail recaudit_where'),
            ('min_rating', 'are below recaudit_min_rating'),
        ] if step in counts %}
            {% do causes.append(counts[step] ~ ' ' ~ cause) %}
        {% endfor %}
        {{ recaudit.fail('None of the log\'s ' ~ total ~ ' rows is left: ' ~ causes | join(', and ') ~ '.') }}
    {% endif %}
    {{ return('') }}
{% endmacro %}


{% macro log_dropped_by(occurred_us) -%}
    case
        when dropped_by = 'missing_fields' or {{ occurred_us }} is not null then dropped_by
        else 'unreadable'
    end
{%- endmacro %}


{% macro unreadable_example(log, occurred_us) %}
    {% set sql %}
        select problem, time_number, dated_us, day_first_us, month_first_us
        from {{ log }}
        where {{ recaudit.log_dropped_by(occurred_us) }} = 'unreadable'
        order by problem nulls last, time_number nulls last, dated_us nulls last, day_first_us nulls last, month_first_us nulls last
        limit 1
    {% endset %}
    {% set row = run_query(sql).rows[0] %}
    {% if row.problem %}
        {{ return(row.problem) }}
    {% elif row.time_number is not none %}
        {% set time = recaudit.plain_number(row.time_number) %}
    {% elif row.dated_us is not none %}
        {% set time = run_query('select cast(' ~ recaudit.to_timestamp(row.dated_us) ~ ' as string)').rows[0][0] %}
    {% elif row.day_first_us is not none %}
        {% set time = recaudit.us_to_datetime(row.day_first_us).strftime('%d/%m/%Y') %}
    {% elif row.month_first_us is not none %}
        {% set time = recaudit.us_to_datetime(row.month_first_us).strftime('%m/%d/%Y') %}
    {% else %}
        {{ return('Their lines are malformed: check the separator and the quotes, or set recaudit_read_options.') }}
    {% endif %}
    {{ return('The time ' ~ time ~ ' is not written like the rest, or is outside the years 0 to 9999. '
        ~ 'Write all times one way, and name it in recaudit_time_format.') }}
{% endmacro %}


{# SQL for a sentence about a value that can't be read. #}
{% macro value_problem(column, value, complaint) -%}
    {{ recaudit.literal('In ' ~ column ~ ', "') }} || left({{ value }}, 80) || {{ recaudit.literal('" ' ~ complaint) }}
{%- endmacro %}


{% macro rounded_id_problem(column, id) -%}
    {{ recaudit.value_problem(column, id, 'is an id that has lost digits. Export the column as text.') }}
{%- endmacro %}


{# Post-hook: an input that was given but yields nothing would only show as quietly empty results. #}
{% macro check_has_rows(name) %}
    {% set spec = recaudit.input_spec(name) %}
    {% set given = recaudit.setting(spec.files) or recaudit.setting(spec.relation) %}
    {% if execute and given and not run_query('select 1 from ' ~ this ~ ' limit 1').rows %}
        {{ recaudit.fail('There is no row with an item in ' ~ spec.label ~ ' (' ~ given ~ '). Check the export that made it.') }}
    {% endif %}
    {{ return('') }}
{% endmacro %}


{# Post-hook on the catalogue. #}
{% macro check_catalogue_meets(log) %}
    {% if execute %}
        {% set example = run_query('select min(item_id) from ' ~ this).rows[0][0] %}
        {% set shared = 'select 1 from ' ~ log ~ ' where item_id in (select item_id from ' ~ this ~ ') limit 1' %}
        {% if example is not none and not run_query(shared).rows %}
            {% set logged = run_query('select min(item_id) from ' ~ log).rows[0][0] %}
            {{ recaudit.fail('No item of the catalogue is in the log: its ids look like "' ~ example ~ '", and the log\'s like "'
                ~ logged ~ '". Ids are text, so 007 is not 7. Check the file, and recaudit_item_columns.') }}
        {% endif %}
    {% endif %}
    {{ return('') }}
{% endmacro %}
