models:
  - name: int_spike_tapes
    description: "One row per tape of trades or quotes, with how the spike rule divides it."
    columns:
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: bucket_ns, description: The width of a bucket of trades.}
      - {name: merged_buckets, description: How many buckets of int_quote_buckets make one here.}
      - {name: far_above, description: Twice the usual price of the quotes.}
      - {name: far_below, description: Half the usual price of the quotes.}
      - {name: has_far_quotes, description: Whether a quote without a middle may lie beyond far_above or far_below.}
