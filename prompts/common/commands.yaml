# What is understood in every game. The first wording of each intent is the one that is offered.
# (a|b) is a choice, [a] is optional, and {slot} is a name from a list, a {number} or any {text}.
# "intent@wording" adds sentences that count only under certain questions.
sentences:
  "yes": ["yes", "yeah", "yep", "sure", "yes please", "that's right", "correct"]
  "no": ["no", "nope", "no thanks", "no thank you"]
  done: ["done", "(I'm|I am|we're|we are|all) done", "(I'm|we're) finished", "next player", "end [of] my turn"]
  skip: ["skip", "skip (me|it|that|this|my turn)", "I pass"]
  thats_all: ["that's all", "that is all", "that's (it|everyone|everybody)", "no more", "done", "we're done"]
  thats_all@more: ["no", "none", "nothing", "no thanks"]
  ready: ["ready", "(I'm|we're) ready", "let's (go|play|start)"]
  cancel: ["cancel", "never mind", "forget it"]
  idea: ["give me an idea", "give us an idea", "[I need] an idea", "idea", "I'm stuck", "(suggest one|suggest something)", "another idea"]
  player: ["{player}"]
  repeat: ["repeat", "repeat (that|please)", "say (that|it) again", "can you repeat that", "what did you say"]
  undo: ["undo", "undo (that|please)", "take that back"]
  status: ["status", "where are we", "where were we", "recap", "what round is it"]
  help: ["help", "what can I say", "what can we say", "what are (my|the) options", "what do (I|we) do now"]
  help_on: ["more help", "help with {subject}"]
  explain:
    - "how do we play"
    - "(what are|explain) the rules"
    - "how (do|does) {rule} work"
    - "(explain|what is|what are) {rule}"
  last_round: ["what happened last (round|circuit)"]
  spell: ["spell that", "how do you spell that", "spell {player}"]
  teach_cues: ["teach me the sounds", "teach (me|us) the cues", "what do the sounds mean"]
  narrate: ["say {text}"]
  quit: ["quit", "quit the game", "save and quit", "stop for (now|tonight)", "exit the game"]
  end_game: ["end the game", "end [the game] early", "finish the game"]
  export: ["export the story", "save the story [sheet]", "story sheet"]
  open_to_phones: ["let phones join", "let (the|our) phones join", "read the pairing code"]
  mute: ["mute the microphone", "mute [the] mic", "mute"]
  unmute: ["unmute", "unmute the microphone"]
  wrong: ["you misheard [that|me]"]
  wrong@read_back: ["that's wrong", "no", "that's not (right|it)", "wrong"]
  correct: ["correction {text}"]
  correct@read_back: ["[no] I said {text}", "no (it's|it is) {text}", "make that {text}"]
  correct_spelling: ["it's spelled {text}"]
  correct_spelling@read_back: ["[no] [it's] (spelled|spelt) {text}"]

  # Launch
  game: ["{game}", "[let's] play {game}"]
  new_game: ["new game", "start a new game"]
  older_game: ["an older game", "older game", "another game"]
  skip@tutorial: ["skip [the] tutorial"]

  # The table
  my_name: ["my name is {text}", "(I'm|I am|this is) {text}"]
  thats_all@names: ["(nobody|no one) [else]", "that's all of us"]
  just_me: ["just me", "it's just me", "only me", "I'm playing alone"]
  join: ["add a player", "(someone|somebody) is joining", "new player", "add (a player called|player) {text}", "{text} (is joining|joins) the game", "{text} is joining"]
  leave:
    - "leave the game"
    - "I'm leaving the (game|table)"
    - "open door"
    - "remove a player"
    - "{player} (is leaving|leaves) the (game|table)"
    - "{player} is leaving"
    - "remove {player}"
  swap: ["swap {player} and {player2}", "{player} and {player2} swap seats", "swap (me|seats) with {player2}"]
  rename: ["rename {player}", "rename {player} to {text}"]
  read_seats: ["who's playing", "who is playing", "read the seats"]
  whose_turn: ["whose turn is it", "whose turn", "whose go is it"]

  # Dice
  roll: ["roll", "roll (it|please|for me)", "roll [the] (die|dice)", "(okay|let's) roll"]
  number: ["{number}", "I (rolled|got) [a] {number}", "I rolled an {number}", "it's a {number}"]
  number@d2: ["{coin}"]
  number@d10: ["{zero}"]
  number@d100: ["{hundred}"]
  rolled: ["I rolled [a|an] {number}"]
  real_dice: ["I'll roll my own [dice]", "I (have|use) real dice", "{player} (uses|has) real dice"]
  virtual_dice: ["roll my dice for me", "I use virtual dice", "{player} uses virtual dice"]
  all_real_dice: ["real dice for everyone", "[use] real dice", "we (use|have) real dice"]
  all_virtual_dice: ["virtual dice for everyone", "[use] virtual dice"]
  read_rolls: ["what were the rolls", "what was the roll", "read the (dice|rolls)"]

  # Settings
  faster: ["faster", "(speak|talk) faster", "speed up"]
  slower: ["slower", "(speak|talk) (slower|more slowly)", "slow down"]
  normal_speed: ["normal speed"]
  volume_up: ["volume up", "(speak|voice) louder", "speak up"]
  volume_down: ["volume down", "(speak|voice) (quieter|softer)", "speak more quietly"]
  louder: ["louder", "(ambience|music) (louder|up)", "turn the (ambience|music) up"]
  quieter: ["quieter", "(ambience|music) (quieter|down)", "turn the (ambience|music) down"]
  ambience_off: ["(ambience|ambiance|music) off", "(turn off|stop) the (ambience|music)", "turn [the] (ambience|music) off"]
  ambience_on: ["(ambience|ambiance|music) on", "turn on the (ambience|music)", "turn [the] (ambience|music) on"]
  choose_bed: ["change the ambience", "another ambience", "ambience {bed}", "change the ambience to {bed}"]
  cues_on: ["cues on", "turn on the cues"]
  cues_off: ["cues off", "turn off the cues"]
  another_voice: ["another voice", "change [your|the] voice", "different voice"]
  system_voice: ["use the system voice"]
  usual_voice: ["use the usual voice", "use your usual voice"]
  brief_prompts: ["brief prompts", "short prompts", "be brief"]
  full_prompts: ["full prompts", "long prompts"]
  learning_prompts: ["normal prompts"]
  more_patience: ["be more patient", "more patience"]
  less_patience: ["be less patient", "less patience"]
  address_word_on: ["address word on", "use an address word"]
  set_address_word: ["change the address word", "set the address word to {text}"]
  address_word_off: ["address word off", "no address word"]
  more_check_ins: ["check in more often", "more check ins"]
  fewer_check_ins: ["check in less often", "fewer check ins"]
  check_in_gap: ["check in every {count} (rounds|round|circuits)"]

words:
  filler:
    hesitation: "um, uh, er, erm, hmm, mm"
    before: "okay, ok, so, well, right, alright, and, please, yes, yeah, oh, hey"
    # At the end of a list of names: what closes it, and what may lead up to that.
    closing: "that's all, that is all, that's it, that's everyone, that's everybody, that's all of us"
    before_closing: "no, nope, yep, great, I think, I guess, nobody else, no one else, just me"
    after: "please, thanks, now, then"
    # What turns a name into one that is not meant, and what may stand between the two.
    denial: "not, no, nothing, except, but, apart, other, without, minus, besides, never, anything"
    after_denial: "and, or, nor, from, than, for, too, the, so, very, that, with, really"
    denial_after: "didn't, wasn't, isn't, hasn't, doesn't, never"
    everyone: "everyone, everybody, all"
    self: "I, me, my, I'm, I've, I'll, I'd, mine, myself"
    subject: "he, she, they, he's, she's, they're"
    # After these, the words are a character's.
    speech: >-
      say, says, said, saying, shout, shouts, yell, yells, scream, screams, whisper, whispers, mutter, mutters,
      tell, tells, ask, asks, goes, cries, replies, reads, like
    # These say nothing about what a sentence means.
    idle: "sorry, guys, folks, mate, man, like, actually, really, ooh, ah, wait, facilitator"
    # With no punctuation to go by, the last clause may start at one of these.
    clause_opening: "that's, I'm, sorry, over, can"
    tail_opening: "I, or, maybe"
    limit_opening: "no, nothing, veil"
    # Too slight to tie an idea to a line or veil.
    small: >-
      a, an, the, of, to, in, on, at, by, for, with, from, and, or, no, not, any, anything, all, about,
      is, are, be, being, his, her, their, my, our, your, its, it, that, this, who, thing, stuff, please,
      someone, something, one, get, involving, related
  coin: {1: "heads", 2: "tails"}
  zero: {10: "zero"}
  hundred: {100: "double zero, double zero and zero, zero zero, 00 and 0, triple zero, 000"}
  bed:
    clock: "clock, ticking room, a ticking room"
    hull: "ship, hull, a ship's hull"
    rain: "rain, rain at a window"
    drone: "drone, a deep drone"
    city: "city, a city at night"
    comic: "comic"
  subject:
    safety: "safety"
    sound: "sound, the voice"
    table: "players, the table"
    hearing: "hearing, listening"
    keys: "keys, the keyboard"
