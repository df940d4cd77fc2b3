{# The grain of a table. Where that has a user, case or item, the first ones stand for a large log. #}
{% test unique_rows(model, by) %}
{{ config(tags=['grain']) }}
{%- set firsts = {'user_key': 2000, 'case_key': 2000 * 2 ** 32, 'item_key': 2000} %}
select {{ (by + ['count(*) as copies']) | join(', ') }}
from {{ model }}
{%- for key in (firsts | select('in', by) | list)[:1] %}
where {{ key }} between -{{ firsts[key] }} and {{ firsts[key] }}
{%- endfor %}
{{ 'group by ' ~ by | join(', ') if by }}
having count(*) > 1
{% endtest %}
