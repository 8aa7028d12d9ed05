"""Under `keep: flags`, the store has a delivery's rows only while a build needs them."""
