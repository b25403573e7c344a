"""Every command that is not a game's own, each declared once. `Command` says what its fields mean."""

from functools import partial

from facilitator.engine import settings
from facilitator.engine.core.command import ORDINARY, Command
from facilitator.engine.core.game import game_of
from facilitator.engine.core.view import View
from facilitator.engine.history import undo
from facilitator.engine.intents import Intent
from facilitator.engine.safety import after, before, calls, check_ins, limits, safeword
from facilitator.engine.story import dice, free_rolls, notes, oracle
from facilitator.engine.table import devices, help, preferences, seats
from facilitator.engine.table.preferences import counting, setting, stepping

# To ask "did you say...?" about a call would be to ask the caller to confirm it.
call = partial(Command, safety=True, doubt="honour", undo=False)
preference = partial(Command, repeat="earlier")
unspoken = partial(Command, wording="none")

COMMANDS: dict[str, Command] = {
    # Safety calls
    "x_card": call(calls.x_card),
    "distress": call(calls.x_card, milder="check_in", reported_as="pause"),
    "n_card": call(calls.n_card, repeat="earlier"),
    "o_card": call(calls.o_card, doubt="ask", repeat="earlier"),
    "pause": call(calls.holding(calls.Paused)),
    "rewind": call(calls.rewind, doubt="ask"),
    "fast_forward": call(calls.fast_forward, doubt="ask"),
    "frame_by_frame": call(calls.frame_by_frame),
    "instant_replay": call(calls.holding(calls.Replaying)),
    "talk_it_over": call(calls.holding(calls.TalkingItOver)),
    "take_break": call(calls.holding(calls.OnBreak)),
    "check_in": call(calls.holding(check_ins.CheckIn)),
    # The rest of the toolkit
    "resume": Command(calls.resume, undo=False),
    "usual_pace": Command(calls.frame_by_frame),
    "sleep": Command(calls.holding(calls.Asleep)),
    "erase": Command(undo=False, reads_back=False),
    "add_line": Command(limits.add_limit, undo=False, timeless=True),
    "add_veil": Command(limits.add_limit, undo=False, timeless=True),
    "private_line": unspoken(limits.add_private, private=True),
    "private_veil": unspoken(limits.add_private, private=True),
    "remove_line": Command(limits.remove_limit, repeat="earlier", reads_back=False),
    "remove_veil": Command(limits.remove_limit, repeat="earlier", reads_back=False),
    "remove_limit": Command(limits.remove_limit, repeat="earlier", reads_back=False),
    "read_limits": Command(limits.read_limits, undo=False),
    "set_tone": Command(before.set_tone),
    "set_rating": Command(before.set_rating),
    "set_safeword": Command(safeword.set_safeword),
    # Finding one's place
    "repeat": Command(help.repeat, repeat="untouched"),
    "spell": Command(help.spell, repeat="untouched"),
    "status": Command(help.status),
    "help": Command(help.help_now),
    "help_on": Command(help.help_on),
    "tour": Command(help.tour),
    "explain": Command(help.explain),
    "last_round": Command(help.last_round),
    "teach_cues": Command(help.teach_cues),
    "thinking": Command(doubt="honour", repeat="untouched"),
    "unclear": Command(help.unclear, doubt="honour", repeat="untouched", reported_as="unsure"),
    # Going back, and stopping
    "undo": Command(undo.undo, undo=False),
    "wrong": Command(undo=False),
    "correct": Command(undo=False),
    "correct_spelling": Command(undo=False),
    "quit": Command(after.quit_for_now),
    "end_game": Command(after.end_game),
    # The story
    "narrate": Command(help.narrate, wording="typed", in_sleep=True, timeless=True, reads_back=False),
    "note": Command(notes.note, timeless=True),
    "set_scene": Command(notes.set_scene, when_held="amends"),
    "name_character": Command(notes.name_character, when_held="amends"),
    "story_so_far": Command(notes.story_so_far),
    "read_notes": Command(notes.read_notes),
    "read_scene": Command(notes.read_scene),
    "read_characters": Command(notes.read_characters),
    "look_up": Command(notes.look_up, reads_back=False),
    "oracle": Command(oracle.oracle),
    "export": Command(after.export),
    "exported": unspoken(after.exported),
    # The table
    "join": Command(seats.join),
    "leave": Command(seats.leave),
    "away": Command(seats.step_away),
    "back": Command(seats.come_back),
    "swap": Command(seats.swap),
    "rename": Command(seats.rename),
    "pronounce": Command(seats.pronounce),
    "read_seats": Command(seats.read_seats),
    "whose_turn": Command(seats.whose_turn),
    "who_is_next": Command(seats.who_is_next),
    # Dice
    "real_dice": Command(dice.use_dice),
    "virtual_dice": Command(dice.use_dice),
    "all_real_dice": Command(dice.use_dice),
    "all_virtual_dice": Command(dice.use_dice),
    "read_rolls": Command(dice.read_rolls),
    "roll_dice": Command(free_rolls.roll_dice),
    "roll_again": Command(free_rolls.roll_again),
    "flip_coin": Command(free_rolls.flip_coin),
    "pick_player": Command(free_rolls.pick_player),
    # Devices
    "open_to_phones": Command(devices.open_to_phones),
    "mute": Command(devices.microphone, in_sleep=True),
    "unmute": Command(devices.microphone, in_sleep=True),
    "machine_woke": unspoken(calls.machine_woke),
    "time": unspoken(),
    # Settings
    "faster": preference(stepping("speed", preferences.SPEEDS, up=True)),
    "slower": preference(stepping("speed", preferences.SPEEDS, up=False)),
    "normal_speed": preference(setting(speed=1.0)),
    "volume_up": preference(stepping("volume", preferences.LEVELS, up=True)),
    "volume_down": preference(stepping("volume", preferences.LEVELS, up=False)),
    "louder": preference(stepping("ambience_volume", preferences.LEVELS, up=True)),
    "quieter": preference(stepping("ambience_volume", preferences.LEVELS, up=False)),
    "ambience_off": preference(preferences.ambience_off),
    "ambience_on": preference(preferences.ambience_on),
    "choose_bed": preference(preferences.choose_bed),
    "cues_on": preference(setting(cues=True)),
    "cues_off": preference(setting(cues=False)),
    "another_voice": preference(preferences.another_voice),
    "system_voice": preference(setting(voice="system", speaker=0)),
    "usual_voice": preference(setting(voice="piper", speaker=0)),
    "brief_prompts": preference(setting(prompts="brief")),
    "full_prompts": preference(setting(prompts="full")),
    "learning_prompts": preference(setting(prompts="learning")),
    "more_patience": preference(stepping("patience", preferences.PATIENCE, up=True)),
    "less_patience": preference(stepping("patience", preferences.PATIENCE, up=False)),
    "address_word_on": preference(preferences.address_word_on),
    "set_address_word": preference(preferences.set_address_word),
    "address_word_off": preference(setting(address_word="")),
    "more_check_ins": preference(stepping("rounds_between_check_ins", preferences.CHECK_IN_GAPS, up=False)),
    "fewer_check_ins": preference(stepping("rounds_between_check_ins", preferences.CHECK_IN_GAPS, up=True)),
    "check_in_gap": preference(counting("rounds_between_check_ins", settings.LONGEST_CHECK_IN_GAP)),
}

SAFETY_CALLS = frozenset(name for name, command in COMMANDS.items() if command.safety)
# Those that are listened for under any question, safety calls first.
STANDING = {name: each.handler for name, each in COMMANDS.items() if each.handler and each.wording != "none"}


def command_for(view: View, name: str) -> Command:
    game = game_of(view)
    return (game and game.commands.get(name)) or COMMANDS.get(name, ORDINARY)


def in_doubt(intent: Intent) -> Intent | None:
    """What is done about an intent that may have been misheard. None if it is only asked about."""
    command = COMMANDS.get(intent.name, ORDINARY)
    return None if command.doubt != "honour" else Intent(command.milder) if command.milder else intent
