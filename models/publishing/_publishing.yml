# These use only Python's standard library, so that a host project can publish without recaudit's Python package.
models:
  - name: publish_recaudit__destination
    description: >
      One row: the path of the published copy, and any reason not to write there. It runs before the log is read.
    config:
      pre_hook: "{{ recaudit.hand_to_python(recaudit.destination()) }}"
      post_hook: "{{ recaudit.accept_destination(this) }}"

  - name: publish_recaudit__history
    description: One row per row of the history in the copy that is about to be replaced, or one with a `problem`.
    config:
      pre_hook: "{{ recaudit.hand_to_python(recaudit.earlier_copy()) }}"
      post_hook: "{{ recaudit.restore_history(this) }}"

  - name: publish_recaudit__copy
    description: >
      One row: the path that the result tables were copied to, or null if the build was partial or publishes nothing.
      It runs last, so dbt skips it when a model or a test fails.
    config:
      pre_hook: {sql: "{{ recaudit.hand_to_python(recaudit.publication()) }}", transaction: false}
      post_hook: "{{ recaudit.stop_on_problem(this) }}"
