{{ recaudit.view_of_given_model('log') }}
