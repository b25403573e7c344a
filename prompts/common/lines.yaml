# What is said in every game. A list gives variants; "brief" is used once the table knows a line.
lines:
  and: "and"
  or: "or"
  erased: "something left unsaid"
  narration: "{text}"
  spelling: "{text:spelt}."
  nothing_to_spell: "There was no name or detail in that. Say spell, then a player's name."
  cancelled: "All right."
  too_long: "That's too long for me: keep it to {most} characters."
  not_understood: "I didn't understand that. Type help for what you can say."
  fault: "Something went wrong inside me, so that did nothing. The game is safe."
  no_last_round: "No round has finished yet."
  status.setting_up: "We're setting up, with {names}."

  unsure.ask: "Did you say {phrase}?"
  unsure.yes_or_no: "Sorry. Was that a yes or a no?"
  unsure.sorry: "My mistake."

  not_now.held: "Play is on hold until somebody says resume."
  not_now.other_game: "There's no {action} in {game}."
  not_now.ended: "The story is over, so that can rest."
  not_now.question: "There's a question open first; say repeat to hear it."
  not_now.roll: "There's nothing to roll for just now."

  undo.nothing: "There's nothing to undo."
  undo.dictation: "Undone. I've dropped the last words you gave me."
  undo.turn: "Undone. It's {player}'s turn again."
  undo.roll: "Undone. That roll never happened."
  undo.action: "Undone. I took back {action}."

  launch.hello: "Hello. I'm your facilitator."
  launch.choose: "Which game shall we play? {games:each}."
  launch.setting_up: "still setting up"
  launch.offer_resume: "Welcome back. You have an unfinished game of {game}, with {names}: {progress}. Shall we pick it up?"
  launch.welcome_back: "Here we are. This is {game}."
  launch.reminder: "Remember, X card and pause always work, and anyone may leave."
  launch.reminder_word: "Remember, X card, pause and your safe word, {word}, always work, and anyone may leave."
  launch.nothing_saved: "There's no unfinished game, so this is a new one."
  launch.die_unused: "{game} has its own dice, so I won't use the one you named."
  launch.no_such_game: "I don't know a game called {name}. Choose from {games}."
  launch.no_such_bed: "There's no ambience or folder called {name}. Choose from {beds}, or off."
  launch.text_has_no_sound: "Typed play has no sound. Leave out the text option to use a recording."
  launch.output_is_input: "The output would write over the recording {file}. Give it another name."
  launch.typed_instead: "We can play by typing instead."

  tutorial.intro: "Here's a one minute tour. Say skip if you know it."
  tutorial.commands: >-
    I run the rules, and you tell the story. While you talk, I stay quiet. When you want me, say a command
    by itself, such as roll, or done. You never have to wait for me to finish.
  tutorial.help: "If you're lost, say help, or repeat. If I get something wrong, say undo."
  tutorial.speech: "Say faster or slower to change how I speak. Every step is saved, and nothing you say leaves this computer."
  tutorial.safety: "The Escape key stops the story at once, and control N closes my microphone."
  tutorial.end: "Try it now: say ready."

  help.options: "You can say {options:or}."
  help.dictate_or: "Say it in your own words, or say {options:or}."
  help.number: "Say a number from 1 to {most}, or say roll, and I'll roll it."
  help.always: "At any time: repeat, undo, status, pause, X card, quit, or more help."
  help.subjects: "Say help with safety, help with sound, help with players, help with hearing, or help with keys. For rules, ask: how do we play?"
  help.safety: >-
    X card stops everything. N card steers away, and O card means you're fine. You can also say pause,
    rewind, fast forward, frame by frame, instant replay, talk it over, check in, take a break, add a line,
    or add a veil.
  help.sound: >-
    For my voice: faster, slower, volume up, volume down, another voice, brief prompts or full prompts.
    For the background: louder, quieter, change the ambience, or ambience off. Or say, teach me the sounds.
  help.table: >-
    Say add a player, leave the game, who's playing, or whose turn is it. With names, say swap, or rename.
    Say real dice to roll your own, and let phones join for the table page.
  help.hearing: >-
    Say each command by itself. If I cut in, say be more patient. In a loud room, say address word on.
    If I mishear a name, say correction, then the right words. For a break from me, say go to sleep.
  help.keys: "Escape is the X card. Enter on an empty line takes the next step. Control N mutes. Type say, then your words, and I'll read them out."

  quit.confirm_launching: "Do you want to quit?"
  quit.confirm_ended: "Do you want to quit? The story is over, so I'll delete the game, with its lines and veils. For a story sheet, first say export the story."
  quit.confirm_playing: "Stop for now? The game is saved. To finish it with a debrief instead, say end the game."
  quit.confirm_unsaved: "I can't save this game, so its latest steps will be lost. Quit all the same?"
  quit.saved: "Saved for next time. Take a moment to leave the story, and look after each other. Goodbye."

  microphone.none: "There's no microphone open."
  microphone.mute: "Microphone closed. I can't hear anything, even a safety call. Escape still works, and control N opens it."
  microphone.unmute: "Microphone open."
  phones.opening: "One moment."
  phones.page_at: "The table page is at {url}"

  table.same_as_last: "Is it {names} again?"
  table.first_name: "Who's playing? Tell me one name at a time, clockwise round the table."
  table.next_name:
    full: "Who's next? Or say that's all. If I misheard, say correction, then the name."
    brief: ["Who's next?", "Next name?"]
  table.your_name: "Just you, then. What's your name?"
  table.heard_name: "{names}."
  table.seats: "Clockwise, I have {names}."
  table.sound_alike: "{name} and {other} sound alike to me. To be safe, say correction, then a nickname."
  table.duplicate: "I already have {name}. Try a nickname, or add a surname."
  table.not_a_name: "I didn't catch a name in that."
  table.name_too_long: "That's too long for a name: keep it to {most} letters."
  table.full: "I can seat {most} players at most."
  table.too_few: "{game} needs at least {fewest:player/players}, and I have {count}."
  table.offer_to_save: "{reason} Say add a player, or say quit to save it for another day."
  table.nobody: "Nobody is seated yet."
  table.name_someone: "It's nobody's turn just now, so say that with a name."
  table.who_joins: "Who's joining?"
  table.joined: "Welcome, {names}. You sit just before the first player."
  table.newcomer_safety: "X card or pause stops the story at any time. To hear what's off limits, say read the lines and veils."
  table.who_leaves: "Of course. Who's leaving?"
  table.left: "Thank you for playing, {player}."
  table.swapped: "{players} have swapped seats."
  table.swap_self: "It takes two different players to swap."
  table.new_name: "What's the new name?"
  table.renamed: "{old} is now {new}."
  table.turn_of: "It's {player}'s turn."
  table.no_turn: "It's nobody's turn just now."

  dice.ask:
    full: "{player}, roll your d{sides} and tell me the number."
    brief: "{player}, your d{sides}?"
  dice.ask_coin: "{player}, toss your coin. Heads or tails?"
  dice.ask_next: "{player}, your next d{sides}?"
  dice.read_back: "{result}, for {player}."
  dice.impossible: "A d{sides} can't show {result}: give me a number from 1 to {sides}."
  dice.no_such_die: "A die needs from {fewest} to {most} sides."
  dice.now_real: "Real dice for {players}. I'll ask for the numbers."
  dice.now_virtual: "I'll roll for {players}."
  dice.none_yet: "Nothing has been rolled yet."
  dice.was: "{player}, {result} on a d{sides}."

  idea.offer: ["Here is an idea. {idea}.", "Try this. {idea}.", "How about this? {idea}."]
  idea.none_left: "I have no more ideas that suit this table. Yours will be better."

  story.offer: "Shall I save a story sheet of tonight's game?"
  story.written: "Story sheet saved, as {file}"
  story.cannot_write: "I couldn't write the story sheet in {folder}: {cause}."
  story.nothing_yet: "There's no story to save yet."
  story.players: "Players"
  story.events: "What happened"
  story.entry: "{round}. {what}"

  settings.at_limit: "That's as far as it goes."
  settings.out_of_range: "Choose a number from 1 to {most}."
  settings.speed: "Speed {value}."
  settings.normal_speed: "Normal speed."
  settings.volume: "Volume {value}."
  settings.ambience_volume: "Ambience {value}."
  settings.ambience_off: "Ambience off."
  settings.ambience_on: "The ambience is on."
  settings.bed: "The ambience is now {bed}."
  settings.cues_on: "Cues on."
  settings.cues_off: "Cues off."
  settings.another_voice: "How is this voice?"
  settings.system_voice: "This is the system voice."
  settings.usual_voice: "This is my usual voice."
  settings.brief_prompts: "I'll be brief."
  settings.full_prompts: "I'll give full prompts."
  settings.learning_prompts: "I'll get briefer as you learn."
  settings.patience: "Patience {value}, out of 3."
  settings.ask_address_word: "What shall I answer to?"
  settings.bad_address_word: "I couldn't hear that well. Choose one or two plain words."
  settings.address_word: "Say {word} before each command or answer. Safety calls work without it, and so does address word off."
  settings.address_word_taken: "That already means something at this table. Choose another word."
  settings.no_voice: "My voice is off. To have one, say use the usual voice."
  settings.address_word_off: "No address word. Just say the command."
  settings.rounds_between_check_ins: "I'll check in at least every {value:round/rounds}."
  bed.clock: "a ticking room"
  bed.hull: "a ship's hull"
  bed.rain: "rain at a window"
  bed.drone: "a deep drone"
  bed.city: "a city at night"
  bed.comic: "light and comic"

  cues.are_off: "The cues are off. Say cues on first."
  cues.listening: "A rising whistle means I'm listening for your words."
  cues.accepted: "A wooden tap means I've noted them."
  cues.not_understood: "Two low hums mean I couldn't do that."
  cues.your_turn: "Three climbing notes mean a new turn."
  cues.cards_passed: "Four swishes mean the cards are passed."
  cues.safety: "And a soft chord means a safety call."

  prompts.too_many_files: "{folder} holds more than {most} prompt files. Join some, or move some away."
  prompts.unknown_name: "{file}, line {line}: I have nothing called {name}. Check its spelling against my own prompts."
  prompts.unknown_value: "{file}, line {line}: this line has no value {name}. Use only those in the line it replaces."
  prompts.bad_length: "{file}, line {line}: an entry under {name} is empty or too long."
  prompts.bad_sentence: "{file}, line {line}: the brackets don't match, or there are too many, in {name}"
  prompts.bad_slots: "{file}, line {line}: {name} needs some words, and the same slots as one of my own wordings."
  prompts.too_many_wordings: "{file}, line {line}: that makes too many wordings for {name}. Use fewer choices."
  prompts.taken: "{file}, line {line}: {name} already means something else."
