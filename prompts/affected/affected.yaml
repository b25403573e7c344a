sentences:
  as_written: ["as written", "play [it] as written", "[the] slow start", "d100"]
  start_on_d20: ["start on a d20", "d20", "[all] start on [a] d20"]
  one_starts_affected: ["one starts affected", "(someone|one of us) starts affected", "one affected"]
  mark: ["mark {player}", "{player} is marked", "mark me", "I'm marked"]
  mark@contacts: ["{player}", "{player} (and|as well as) {player2}", "{player} did"]
  unmark: ["unmark {player}", "unmark me", "{player} is (not|no longer) marked", "remove {player}'s mark"]
  touched: ["{player} (touched|marks) {player2}"]
  nobody: ["nobody", "no one", "none", "no"]
  everyone: ["everyone", "everybody", "all of (us|them)"]
  thats_all@contacts: ["nobody else", "no one else"]
  who_is_marked: ["who is marked", "who's marked"]
  who_is_affected: ["who is affected", "who's affected", "who is left"]

words:
  game: {affected: "The Affected, affected"}
  rule:
    affected.rules: "The Affected"
    affected.rule.marking: "marking, contact"
    affected.rule.ladder: "the ladder"

lines:
  affected.title: "The Affected"
  affected.pitch: "The Affected, where it happens to one of you at a time"
  affected.progress: "round {round}"
  affected.welcome: "This is The Affected, by J. N. Butler."
  affected.warning: "A content warning: this game is about anxiety, and about something that spreads from person to person."
  affected.rules: >-
    Each round you all say what you do, and then each rolls a die. On its highest number, it happens to you.
    The affected mark those they have contact with, and a marked player's die shrinks every round.
    The game ends when everyone is affected.
  affected.rule.marking: "Anyone who has contact with an affected player is marked for good. Their die gets one size smaller each round, starting at once."
  affected.rule.ladder: "A marked die goes from a d100 to a d20, then 12, 10, 8, 6 and 4, and last a coin, where tails is the top."
  affected.help: "You can also say mark, with a name, or ask: who is marked, what's my die, or what were the rolls."
  affected.erase_hint: "I can also forget what I wrote down: say erase the event, or erase the place."
  affected.ask_event: "What will happen to you, one at a time? Tell me, or say surprise us, or leave it unknown."
  affected.ask_place: "And where?"
  affected.slow_start: "As written, expect about {rounds} rounds, {first} before anyone falls."
  affected.pace: "Start on a d20 makes it {d20_rounds}, and one starts affected, {quick_rounds}. Which?"
  affected.pace_solo: "Alone it takes about {rounds} rounds, or {d20_rounds} with a house rule. Say as written, or start on a d20."
  affected.paces: "{slow} {quick}"
  affected.needs_two: "That house rule needs at least two players."
  affected.first_die: "Everyone starts on a d{sides}."
  affected.begin: "I'll roll, unless you say real dice."
  affected.roll_now:
    full: "Say roll, and everyone's die is cast."
    brief: ["Time to roll.", "Roll when you're ready.", "The dice are ready."]
  affected.contacts:
    full: "Before the dice. Who had contact with {names}? Give me names, or say nobody."
    brief: "Any contact with {names}?"
  affected.more_contacts: {full: "Anyone else? Or say that's all.", brief: "Anyone else?"}
  affected.marked: "{player} is marked, and rolls a d{sides}."
  affected.nobody_yet: ["Nobody yet.", "Not yet.", "Still nobody."]
  affected.nobody_new: ["Nobody else yet.", "Nobody new.", "Nobody this time."]
  affected.struck: "It happens to {names}."
  affected.now_spreads: "The affected still speak, and contact with them marks you."
  affected.stalled: "Nobody is marked. Until somebody has contact with the affected, this may be a long wait."
  affected.noted_miss: "Nobody new was affected."
  affected.noted_mark: "{player} was marked."
  affected.not_marked: "{player} isn't marked."
  affected.offer_last_round: "Everyone is affected. Shall we play one last round?"
  affected.final_round: "This is the last round."
  affected.list_affected: "Affected: {names}."
  affected.none_affected: "Nobody is affected."
  affected.list_marked: "Marked: {names}."
  affected.none_marked: "Nobody is marked."
  affected.on_die: "{player} on a d{sides}"
  affected.die_is: "{player} rolls a d{sides} this round."
  affected.rolls_no_more: "{player} is affected, and rolls no more."
  affected.is_affected: "Affected"
  affected.is_marked: "Marked"
  affected.has_die: "d{sides}"
  affected.none_to_mark: "Nobody here is affected, so nobody can be marked."
  affected.already_affected: "{player} is already affected."
  affected.already_marked: "{player} is already marked."
  affected.neither_affected: "Neither of them is affected, so nobody is marked."
  affected.unmarked: "{player} is no longer marked, and rolls a d{sides}."
  not_now.mark: "Marks are made during a round, before the dice."
