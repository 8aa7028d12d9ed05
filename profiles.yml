tapecheck:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      # The plugin attaches the home's databases. A profile that does not name the home stays the
      # same from one home to the next, which spares dbt a full parse.
      path: ":memory:"
      threads: 2
      disable_transactions: true
      config_options:
        autoinstall_known_extensions: false
      plugins:
        - module: tapecheck.store.plugin
    # The middle stage of `tapecheck build --engine spark`. The models need these settings. Where Spark runs
    # is set in its own spark-defaults.conf: see docs/spark.md.
    spark:
      type: spark
      method: session
      host: unused
      schema: main
      threads: 4
      server_side_parameters:
        spark.sql.catalogImplementation: in-memory
        spark.sql.session.timeZone: UTC
        spark.sql.legacy.parquet.nanosAsLong: "true"
        spark.sql.join.asofJoin.enabled: "true"
        # A division by zero in bad data must not fail the build.
        spark.sql.ansi.enabled: "false"
        # Paths stay text, and a list of files is not searched for a stream's log.
        spark.sql.variable.substitute: "false"
        spark.sql.streaming.fileStreamSink.ignoreMetadata: "true"
