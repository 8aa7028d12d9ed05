"""A stage is one of several dbt invocations that make one build. Whoever starts them holds the home's lock."""

import json
import os
import uuid
from dataclasses import asdict, dataclass, field

STAGE_VARIABLE = "TAPECHECK_STAGE"


def new_build_id() -> str:
    return uuid.uuid4().hex[:16]


@dataclass(frozen=True)
class Stage:
    build_id: str
    # The nodes that earlier stages built, which the publish hook counts with this stage's own.
    built: list[str] = field(default_factory=list)

    @classmethod
    def from_environment(cls) -> "Stage | None":
        text = os.environ.get(STAGE_VARIABLE)
        return cls(**json.loads(text)) if text else None

    def environment(self) -> dict[str, str]:
        return {STAGE_VARIABLE: json.dumps(asdict(self))}
