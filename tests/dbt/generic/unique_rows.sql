{% test unique_rows(model, by) %}
select {{ by | join(', ') }}
from {{ model }}
group by {{ by | join(', ') }}
having count(*) > 1
{% endtest %}
