{% macro require_cases(cases) %}
    {% set size = recaudit.first_row('select count(*) from ' ~ cases ~ ' where run_key = 1') %}
    {% if size and not size[0] %}
        {% set split = recaudit.setting('split') %}
        {% set cause = {
            'last_instant': 'no user has three rows at two or more different times',
            'leave_last_out': 'no user has three rows',
            'global_time': 'no user has rows both before and after the cut',
            'user_ratio': 'no user has two rows',
            'random': 'no user has both a test row and another row',
        }[split] %}
        {% set fix = 'Check that recaudit_columns picks the right user and time columns' %}
        {% if recaudit.setting('test_from') or recaudit.setting('test_until') %}
            {% set cause = cause ~ ('' if split == 'global_time' else ', the last of them in the tested range') %}
            {% set fix = 'Move recaudit_test_from and recaudit_test_until into the span of the log' %}
        {% endif %}
        {{ recaudit.fail('The ' ~ split ~ ' split leaves nothing to test: ' ~ cause ~ '. ' ~ fix ~ ', or choose another recaudit_split.') }}
    {% endif %}
{% endmacro %}
