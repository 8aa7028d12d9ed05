models:
  - name: int_usual_spreads
    description: One row per book with enough quotes to tell its usual spread.
    columns:
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: book_id, description: "{{ doc('book_id') }}"}
      - {name: usual_spread, description: "The median spread, of regular hours where the tape has them."}
      - {name: books, description: "How many such books the tape has."}
