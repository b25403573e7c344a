"""Bringing a saved game up to date, one format at a time. Each works on plain JSON, and never changes."""

from collections.abc import Callable
from typing import Any

from msgspec import MsgspecError, json

# Format 1 named everything by its Python class.
IDS_IN_FORMAT_2 = {
    "Intent": "intent",
    "Line": "message",
    "Waiting": "waiting",
    "Affected": "affected",
    "Everyman": "everyman",
    "Tutorial": "launch.tutorial",
    "ChooseGame": "launch.choose_game",
    "SameTable": "table.same",
    "Names": "table.names",
    "TooFew": "table.too_few",
    "SafetyTalk": "safety.talk",
    "SameAsLast": "safety.same_as_last",
    "ChooseTone": "safety.tone",
    "ChooseRating": "safety.rating",
    "Limits": "safety.limits",
    "OfferSafeword": "safety.offer_safeword",
    "Rehearse": "safety.rehearse",
    "Debrief": "after.debrief",
    "StarsAndWishes": "after.stars",
    "KeepLimits": "after.keep_limits",
    "OfferStory": "after.offer_story",
    "Goodbye": "after.goodbye",
    "ChoosePart": "premise.choose",
    "DictatePart": "premise.dictate",
    "ChooseTurns": "rounds.choose_turns",
    "FinalRound": "rounds.final",
    "WaitingRound": "waiting.round",
    "WaitingThrow": "waiting.throw",
    "ChooseDie": "waiting.choose_die",
    "Begin": "waiting.begin",
    "AffectedRound": "affected.round",
    "Contacts": "affected.contacts",
    "AffectedThrow": "affected.throw",
    "OfferLastRound": "affected.offer_last_round",
    "ChoosePace": "affected.pace",
    "Outbreak": "affected.outbreak",
    "CallRollOff": "everyman.call_roll_off",
    "RollOff": "everyman.roll_off",
    "OpeningScene": "everyman.opening_scene",
    "Circuit": "everyman.circuit",
    "PassEarly": "everyman.pass_early",
    "Tagging": "everyman.tagging",
    "PassCards": "everyman.pass_cards",
    "NameOutcomes": "everyman.outcomes",
    "TakeSides": "everyman.sides",
    "Reveal": "everyman.reveal",
    "ConflictThrow": "everyman.conflict_throw",
    "BuildSheet": "everyman.sheet",
    "AskStance": "everyman.stance",
}


def format_1_to_2(payload: bytes) -> bytes:
    """Format 1 also held each detail's words wherever it was used, and each turning point as one sentence."""
    ids: dict[str, int] = {}

    def converted(value: Any) -> Any:
        if isinstance(value, list):
            return [converted(inner) for inner in value]
        if not isinstance(value, dict):
            return value
        if value.get("type") == "Detail":
            text = value.get("text", "")
            return {"type": "detail", "id": ids.setdefault(text, len(ids) + 1) if text else 0}
        fields = {name: converted(inner) for name, inner in value.items()}
        return fields | {"type": IDS_IN_FORMAT_2[fields["type"]]} if "type" in fields else fields

    try:
        saved = converted(json.decode(payload))
        for play in (saved["play"], *(past["play"] for past in saved["history"])):
            entries = (entry["values"] for entry in play.get("chronicle", []))
            play["chronicle"] = [[each["round"]["values"]["round"], each["what"]] for each in entries]
        return json.encode(
            saved | {"details": {id: text for text, id in ids.items()}, "details_made": len(ids)}
        )
    except (MsgspecError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError("not a game in format 1") from error


MIGRATIONS: dict[int, Callable[[bytes], bytes]] = {1: format_1_to_2}
