{{ recaudit.exact_lists(
    ref('int_recaudit__popularity_cases'), ref('int_recaudit__period_bounds'), ['window', 'decay']
) }}
