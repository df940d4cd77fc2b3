{{ recaudit.seated_lists(ref('int_recaudit__validation_cases'), ref('int_recaudit__windows')) }}
