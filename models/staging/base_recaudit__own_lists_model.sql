{{ recaudit.view_of_given_model('own_lists') }}
