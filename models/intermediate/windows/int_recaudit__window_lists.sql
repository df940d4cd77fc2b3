{{ recaudit.exact_lists(ref('int_recaudit__window_cases'), ref('int_recaudit__window_bounds')) }}
