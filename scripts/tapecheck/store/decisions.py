"""People's decisions: an append-only journal beside the databases, so that no build can lose one."""

from typing import Literal

from filelock import FileLock
from pydantic import AwareDatetime, BaseModel, ValidationError

from tapecheck.errors import StoreError
from tapecheck.home import Home
from tapecheck.store.files import replacing

Verdict = Literal["release", "reject", "ack", "dismiss", "reopen"]


class Target(BaseModel):
    target_type: Literal["dataset", "flag", "incident"]
    target_id: str
    # An incident's flags as they were reviewed: one that joins it later is open.
    flag_ids: list[str] = []
    # The datasets that a released one overlaps, and so replaces.
    replaces: list[str] = []


class Decision(Target):
    decision: Verdict
    actor: str
    reason: str
    decided_at: AwareDatetime


class NumberedDecision(Decision):
    decision_number: int


def read_decisions(home: Home) -> list[NumberedDecision]:
    if not home.decisions.exists():
        return []
    decisions = []
    for number, line in enumerate(home.decisions.read_bytes().splitlines(), start=1):
        try:
            decisions.append(NumberedDecision.model_validate_json(line))
        except ValidationError:
            raise StoreError(
                f"{home.decisions}, line {number}, is damaged. Restore it from a backup."
            ) from None
    return decisions


def record_decision(home: Home, decision: Decision) -> None:
    """It has a lock of its own, so a running build does not delay it."""
    with FileLock(home.decisions.with_suffix(".lock")):
        journal = read_decisions(home)
        journal.append(NumberedDecision(decision_number=len(journal) + 1, **decision.model_dump()))
        # Replaced whole, since an append could leave half a line on a full disk.
        with replacing(home.decisions) as temporary:
            temporary.write_text(
                "".join(f"{entry.model_dump_json()}\n" for entry in journal), encoding="utf-8"
            )
