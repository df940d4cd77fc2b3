{% macro require_cases(cases, users, folds) %}
    {% set size = recaudit.first_row('select count(*) from ' ~ cases ~ ' where ' ~ recaudit.is_main('run_key')) %}
    {% if size and not size[0] %}
        {% set split = recaudit.setting('split') %}
        {% set has_folds = recaudit.first_row('select count(*) from ' ~ folds ~ ' where ' ~ recaudit.is_main('run_key'))[0] %}
        {% set cause = {
            'backtest': 'every row of the test period is at the first instant of its user' if has_folds
                else 'the test period has no rows',
            'last_instant': 'no user has three rows at two or more different times',
            'leave_last_out': 'no user has three rows',
            'global_time': 'no user has rows both before and after the cut',
            'user_ratio': 'no user has two rows',
            'random': 'no user has both a test row and another row',
        }[split] %}
        {% set fix = 'Check that recaudit_columns picks the right user and time columns' %}
        {% if recaudit.setting('test_from') or recaudit.setting('test_until') %}
            {% set cause = cause ~ ('' if split in ('backtest', 'global_time') else ', the last of them in the tested range') %}
            {% set fix = 'Move recaudit_test_from and recaudit_test_until into the span of the log' %}
        {% elif recaudit.setting('refit_every') and not has_folds %}
            {% set cause = 'no window of recaudit_refit_every starts in the second half of the rows' %}
            {% set fix = 'Shorten it' %}
        {% endif %}
        {{ recaudit.fail('The ' ~ split ~ ' split leaves nothing to test: ' ~ cause ~ '. ' ~ fix ~ recaudit.workable_split(users)) }}
    {% endif %}
{% endmacro %}


{% macro workable_split(users) %}
    {% set sql %}
        select case
            when bool_or(interactions >= 3 and last_instant_first > 1) then 'last_instant'
            when max(interactions) >= 3 then 'leave_last_out'
            when max(interactions) = 2 then 'user_ratio'
        end
        from {{ users }}
    {% endset %}
    {% set split = recaudit.first_row(sql)[0] %}
    {% if not split %}
        {{ return('. No split can work, since no user has two rows.') }}
    {% endif %}
    {{ return('.' if split == recaudit.setting('split') else ', or set recaudit_split: ' ~ split ~ ', which has cases in this log.') }}
{% endmacro %}


{% macro most_folds() %}
    {{ return(recaudit.known_settings().folds.most) }}
{% endmacro %}


{% macro limit_folds(folds) %}
    {% set last = recaudit.first_row('select max(fold_key) from ' ~ folds) %}
    {% if last and (last[0] or 0) > recaudit.most_folds() %}
        {{ recaudit.fail('recaudit_refit_every cuts the test period into more than ' ~ recaudit.most_folds()
            ~ ' folds. Lengthen it, or move recaudit_test_from later.') }}
    {% endif %}
{% endmacro %}
