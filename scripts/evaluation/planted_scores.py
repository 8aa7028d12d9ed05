"""Scores the flags on spoilt tapes against what was planted."""

import duckdb
import pandas as pd

from evaluation.planted_tapes import CONTROL, SCENARIOS, Scenario
from tapecheck.home import Home

# A flag is false when it is of the rule under test, or an error on a row, and neither touches a planted defect
# nor stands on the unspoilt copy too. An unreadable row has no symbol, and takes that of the defect in its place.
SCORES = f"""
with flags as (
    select
        triage.* replace (coalesce(triage.symbol, truth.symbol) as symbol),
        epoch_ns(event_at) as start_ns,
        epoch_ns(coalesce(end_at, event_at)) as end_ns
    from triage
    left join truth
        on triage.symbol is null
        and (triage.source, triage.feed, triage.source_row) = (truth.source, truth.feed, truth.source_row)
),

matches as (
    select truth.defect_id, flags.flag_id, flags.rule
    from truth
    inner join flags using (source, symbol)
    where
        (truth.feed = flags.feed and truth.source_row = flags.source_row)
        or (truth.start_ns <= flags.end_ns and flags.start_ns <= truth.end_ns)
),

false_flags as (
    select flags.symbol
    from flags
    inner join scenarios on flags.symbol = scenarios.symbol
    anti join matches using (flag_id)
    anti join flags as control
        on control.symbol = '{CONTROL}'
        and (flags.source, flags.feed, flags.rule) = (control.source, control.feed, control.rule)
        and flags.start_ns = control.start_ns
    where flags.rule = scenarios.rule or (flags.severity = 'error' and flags.source_row is not null)
)

select
    symbol,
    count(*) as planted,
    count(*) filter (where (defect_id, scenarios.rule) in (select defect_id, rule from matches)) as found,
    (select count(*) from false_flags where false_flags.symbol = scenarios.symbol) as false_flags
from truth
inner join scenarios using (symbol)
group by scenarios.symbol, symbol
"""
HEADINGS = ["Rule", "Defect", "Found, by size", "Planted", "Smallest always found", "False flags"]


def score_defects(home: Home, truth: pd.DataFrame) -> pd.DataFrame:
    scenarios = pd.DataFrame({"symbol": each.symbol, "rule": each.defect.rule} for each in SCENARIOS)
    with duckdb.connect(home.published, read_only=True) as connection:
        connection.register("truth", truth.assign(defect_id=range(len(truth))))
        connection.register("scenarios", scenarios)
        scores = connection.sql(SCORES).df().set_index("symbol")

    rows = []
    for defect in dict.fromkeys(scenario.defect for scenario in SCENARIOS):
        sizes = {each.symbol: _size(each) for each in SCENARIOS if each.defect == defect}
        own = scores.loc[list(sizes)].rename(index=sizes)
        recall = own.found / own.planted
        found = ", ".join(f"{size}: {share:.0%}".removeprefix(": ") for size, share in recall.items())
        always = recall[::-1].cummin()[::-1] == 1
        smallest = (always.idxmax() or "any") if always.any() else "none"
        rows.append([defect.rule, defect.name, found, own.planted.sum(), smallest, own.false_flags.sum()])
    return pd.DataFrame(rows, columns=HEADINGS)


def score_deadlines(home: Home, planted: dict[str, tuple[str, str]]) -> pd.DataFrame:
    with duckdb.connect(home.published, read_only=True) as connection:
        flags = connection.sql("select source, rule from triage where kind like '%_delivery'").fetchall()
    rows = []
    for rule in dict.fromkeys(rule for rule, _ in planted.values()):
        hits = {size: (source, rule) in flags for source, (own, size) in planted.items() if own == rule}
        found = ", ".join(f"{size}: {is_found:.0%}" for size, is_found in hits.items())
        smallest = next((size for size, is_found in hits.items() if is_found), "none")
        false_flags = sum(flagged == rule for _, flagged in flags) - sum(hits.values())
        rows.append([rule, "A delivery late by", found, len(hits), smallest, false_flags])
    return pd.DataFrame(rows, columns=HEADINGS)


def _size(scenario: Scenario) -> str:
    if len(scenario.defect.sizes) == 1:
        return ""
    unit = scenario.defect.unit
    return f"{scenario.size * (100 if unit == '%' else 1):g}{unit}"
