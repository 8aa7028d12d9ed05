"""The words of an alert."""

import re
from collections import Counter
from dataclasses import dataclass

DIGEST_LINES = 5
MAX_TEXT_LENGTH = 600
CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
# Where a chat service would see a mention or a link: @everyone, <!channel>, <@U1>, <https://...|text>.
CHAT_MARKUP = re.compile(r"(?<=@)(?=\w)|(?<=<)(?=[!@#]|\w+:)|(?<=\])(?=\()")
ZERO_WIDTH_SPACE = "\u200b"


@dataclass(frozen=True)
class Incident:
    incident_id: str
    source: str
    kind: str
    severity: str
    owner: str
    summary: str


@dataclass(frozen=True)
class Message:
    title: str
    body: str
    severity: str
    incident_ids: list[str]


def messages_for(incidents: list[Incident], max_messages: int) -> list[Message]:
    """One for each incident, or one for them all if they are too many. They come worst first."""
    return [_digest(incidents)] if len(incidents) > max_messages else list(map(_single, incidents))


def _single(incident: Incident) -> Message:
    title = _plain(f"Tapecheck {incident.severity}: {incident.kind} in {incident.source}")
    lines = [incident.summary, f"Owner: {incident.owner}", f"tapecheck explain {incident.incident_id}"]
    return Message(title, "\n".join(map(_plain, lines)), incident.severity, [incident.incident_id])


def _digest(incidents: list[Incident]) -> Message:
    kinds = Counter((incident.severity, incident.kind) for incident in incidents)
    lines = [
        ", ".join(f"{count:,} {kind} ({severity})" for (severity, kind), count in kinds.items()),
        "tapecheck incidents --status open",
        *(f"{each.incident_id}: {each.summary}" for each in incidents[:DIGEST_LINES]),
    ]
    title = f"Tapecheck {incidents[0].severity}: {len(incidents):,} open incidents"
    ids = [incident.incident_id for incident in incidents]
    return Message(title, "\n".join(map(_plain, lines)), incidents[0].severity, ids)


def _plain(text: str) -> str:
    """Delivered text stays on its line, and calls nobody."""
    short = text if len(text) <= MAX_TEXT_LENGTH else f"{text[:MAX_TEXT_LENGTH]}..."
    return CHAT_MARKUP.sub(ZERO_WIDTH_SPACE, CONTROL_CHARACTERS.sub(" ", short))
