seeds:
  - name: recaudit_demo_log
    description: >
      One row per rating of the synthetic demo log, which scripts/make_demo.py writes. No real person or film is in it.
    config:
      enabled: &standalone "{{ (target.profile_name == 'recaudit') | as_bool }}"
      column_types: {user_id: integer, item_id: integer, rating: integer, timestamp: bigint}
    columns:
      - {name: user_id, description: The synthetic user.}
      - {name: item_id, description: The synthetic item.}
      - {name: rating, description: "From 1 to 5, higher in the user's favourite genres."}
      - {name: timestamp, description: "Seconds since 1970, in UTC."}

  - name: recaudit_demo_items
    description: One row per item of the synthetic demo catalogue, which scripts/make_demo.py writes.
    config:
      enabled: *standalone
      column_types: {item_id: integer}
    columns:
      - {name: item_id, description: The synthetic item. The four episodes of a series have neighbouring ids.}
      - {name: title, description: "A made-up title, marked as synthetic."}
      - {name: genres, description: "One or two genres, separated by `|`."}
