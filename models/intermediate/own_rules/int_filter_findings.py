from tapecheck.formulas.checks import run_checks
from tapecheck.formulas.filters import find_flags_outside


def model(dbt, session):
    checks, slices, flags = (
        dbt.ref("int_written_checks"),
        dbt.ref("int_tick_slices"),
        dbt.ref("int_placed_flags"),
    )
    filtered = checks.filter("kind != 'formula'")
    return run_checks(
        session,
        find_flags_outside,
        filtered,
        flags=flags.join(filtered, "rule, dataset_id", how="semi"),
        instruments=dbt.ref("int_instrument_fields"),
        superseded=slices.filter("superseded_by is not null").select("part_id, symbol"),
    )
