# Text columns are typed, or a ticker such as 007 would be read as a number.
seeds:
  - name: rules
    description: One row per built-in rule. config/rules.csv adds rows and changes these.
    config:
      column_types:
        {rule: varchar, kind: varchar, feed: varchar, severity: varchar, priority: double, owner: varchar,
         ruleset: varchar, enabled: boolean, breach_limit: bigint, formula: varchar, description: varchar}
    columns:
      - {name: rule, description: "{{ doc('rule') }}"}
      - {name: kind, description: "{{ doc('kind') }}"}
      - {name: feed, description: The one feed to check. Empty for every feed that the kind can.}
      - {name: severity, description: "{{ doc('severity') }}"}
      - {name: priority, description: "{{ doc('priority') }}"}
      - {name: owner, description: "{{ doc('owner') }}"}
      - {name: ruleset, description: "{{ doc('ruleset') }}"}
      - {name: enabled, description: "{{ doc('enabled') }}"}
      - {name: breach_limit, description: "{{ doc('breach_limit') }}"}
      - {name: formula, description: "{{ doc('formula') }}"}
      - {name: description, description: "{{ doc('description') }}"}

  - name: rule_parameters
    description: One row per default setting. config/rule_parameters.csv overrides them, for all symbols or one.
    config:
      column_types: {rule: varchar, symbol: varchar, name: varchar, value: varchar, type: varchar, reason: varchar}
    columns:
      - {name: rule, description: "{{ doc('rule') }}"}
      - {name: symbol, description: The symbol that the value is for. Empty for all.}
      - {name: name, description: The setting.}
      - {name: value, description: "Its value, as text."}
      - {name: type, description: "What a user's value must be: number (0 or more), signed, count, boolean or text."}
      - {name: reason, description: "What the setting means, and why it has this value."}

  - name: rule_kinds
    description: One row per kind and feed that it can check.
    config:
      column_types: {kind: varchar, feed: varchar, family: varchar, scope: varchar}
    columns:
      - {name: kind, description: "{{ doc('kind') }}"}
      - {name: feed, description: "{{ doc('feed') }}"}
      - {name: family, description: "{{ doc('family') }}"}
      - {name: scope, description: "{{ doc('scope') }}"}

  - name: rulesets
    description: One row per built-in ruleset. config/rulesets.csv adds to them.
    config:
      column_types: {ruleset: varchar, filter: varchar, scope: varchar, code: varchar, description: varchar}
    columns:
      - {name: ruleset, description: "{{ doc('ruleset') }}"}
      - {name: filter, description: A SQL condition that picks the rows its rules see.}
      - {name: scope, description: "With code, the name of the check that the ruleset is part of."}
      - {name: code, description: "With scope, the name of the check that the ruleset is part of."}
      - {name: description, description: "{{ doc('description') }}"}

  - name: halts
    description: One row per halt that applies to every home. config/halts.csv and the halts feed add to them.
    config:
      column_types: {symbol: varchar, halted_at: varchar, resumed_at: varchar, reason: varchar}
    columns:
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: halted_at, description: "When trading stopped, in ISO 8601 with an offset."}
      - {name: resumed_at, description: "When it resumed, if known."}
      - {name: reason, description: The venue's reason.}

  - name: sources
    description: The default policy. config/sources.csv overrides it by source and feed.
    config:
      column_types:
        {source: varchar, feed: varchar, deadline: time, deadline_days: bigint, max_error_share: double, max_gaps: bigint}
    columns:
      - {name: source, description: The source that the row is for. Empty for all.}
      - {name: feed, description: The feed that the row is for. Empty for all.}
      - {name: deadline, description: "{{ doc('deadline') }}"}
      - {name: deadline_days, description: "{{ doc('deadline_days') }}"}
      - {name: max_error_share, description: "{{ doc('max_error_share') }}"}
      - {name: max_gaps, description: "{{ doc('max_gaps') }}"}

  - name: lifecycle
    description: One row per step that a dataset takes on the way to each state that a build can leave it in.
    columns:
      - {name: final_state, description: The state that the build leaves the dataset in.}
      - {name: step, description: The order of the steps.}
      - {name: state, description: "{{ doc('state') }}"}
      - {name: reason, description: "What the step means. Empty for the last, which takes the gate's own reason."}

  - name: incident_grouping
    description: One row per way of grouping a rule's flags into incidents. They always share a source and a rule.
    config:
      column_types: {scope: varchar, kind: varchar, group_by: varchar, max_gap_seconds: double}
    columns:
      - {name: scope, description: "{{ doc('scope') }}"}
      - {name: kind, description: The kind. Empty for every kind of the scope that has no row of its own.}
      - {name: group_by, description: "What else they share: any of feed, dataset_id, symbol, session_date, subject and severity."}
      - {name: max_gap_seconds, description: Flags further apart than this are separate incidents. Empty for no limit.}

  - name: drift_measures
    description: One row per family of metrics that drift judges.
    columns:
      - {name: measure, description: "{{ doc('measure') }}"}
      - {name: rank, description: "Of a field's metrics that moved, the lowest rank is reported."}
      - {name: scale, description: "size (rows), count (judged as a share of its base), share or magnitude."}
      - {name: is_sparse, description: "Whether the metric has no row when it is 0."}
      - {name: is_change, description: Whether it compares a delivery with the one before.}
      - {name: can_be_gross, description: Whether a large move is an error.}
      - {name: wording, description: "The flag's detail, from the usual level, the new one and the type or value."}
