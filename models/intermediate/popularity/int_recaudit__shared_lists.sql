{{ config(post_hook="{{ recaudit.add_later_shared_lists() }}") }}

{{ recaudit.shared_lists(0, recaudit.parts_of(ref('int_recaudit__popularity_cases'))) }}
