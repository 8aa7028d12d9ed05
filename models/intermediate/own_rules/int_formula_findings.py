from tapecheck.formulas.breaches import find_breaches
from tapecheck.formulas.checks import run_checks


def model(dbt, session):
    checks, slices = dbt.ref("int_written_checks"), dbt.ref("int_tick_slices")
    return run_checks(
        session,
        find_breaches,
        checks.filter("kind = 'formula'"),
        instruments=dbt.ref("int_instrument_fields"),
        superseded=slices.filter("superseded_by is not null").select("part_id, symbol"),
    )
