{{ config(post_hook="{{ recaudit.add_later_shared_lists() }}") }}

{{ recaudit.shared_lists(0) }}
