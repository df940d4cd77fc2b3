recaudit:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('RECAUDIT_DB', 'recaudit.duckdb') }}"
      threads: 1
      module_paths: [python_models]
      # No row is ever deleted, so a vacuum would only write the log a second time.
      settings: >-
        {% set given = fromyaml(env_var('RECAUDIT_DUCKDB', '')) or {} -%}
        {{ (dict({'max_vacuum_tasks': 0}, **given) if given is mapping else given) | as_native }}

    # A session on this machine, which listens only on loopback. docs/spark.md has the profiles for a cluster.
    spark:
      type: spark
      method: session
      host: localhost
      schema: main
      threads: 2
      server_side_parameters:
        spark.master: "{{ env_var('RECAUDIT_SPARK_MASTER', 'local[*]') }}"
        spark.driver.memory: "{{ env_var('RECAUDIT_SPARK_MEMORY', '4g') }}"
        spark.driver.host: 127.0.0.1
        spark.driver.bindAddress: 127.0.0.1
        spark.ui.enabled: "false"
        spark.ui.showConsoleProgress: "false"
        spark.log.level: "OFF"
        spark.sql.session.timeZone: UTC
        # A table with a row per run leaves most partitions empty, and should still be broadcast.
        spark.sql.adaptive.nonEmptyPartitionRatioForBroadcastJoin: "0"
        spark.sql.shuffle.partitions: "{{ env_var('RECAUDIT_SPARK_PARTITIONS', '16') }}"
        spark.sql.warehouse.dir: "{{ env_var('RECAUDIT_SPARK_DIR', 'recaudit_spark') }}/warehouse"
        spark.hadoop.javax.jdo.option.ConnectionURL: >-
          jdbc:derby:{{ env_var('RECAUDIT_SPARK_DIR', 'recaudit_spark') }}/metastore;create=true
        spark.driver.extraJavaOptions: -Dderby.stream.error.method=java.io.Writer.nullWriter
