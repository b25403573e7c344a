sentences:
  time_left: ["{minutes}", "about {minutes}", "[about|we have|I have] {count} minutes"]
  hours_left: ["[about|we have|I have] {count} (hours|hour)"]
  die: ["d{number}", "[use] a d{number}", "{number} sides", "{number} sided [die]"]
  change_die: ["change the die to [a] d{count}", "use a d{count}"]
  safe_rounds: ["no minimum [rounds]", "[house rule] minimum [of] {count} (rounds|round)"]
  who_rolls: ["who rolls", "who's rolling", "who has the die"]

words:
  game: {waiting: "The Waiting, waiting"}
  minutes:
    5: "five minutes"
    10: "ten minutes"
    15: "fifteen minutes, a quarter of an hour"
    20: "twenty minutes"
    30: "half an hour, thirty minutes"
    45: "forty five minutes"
    60: "an hour, one hour"
    90: "an hour and a half, ninety minutes"
    120: "two hours"
    180: "three hours, all evening, all night"
  rule:
    waiting.rules: "The Waiting"
    waiting.rule.odds: "the odds"
    waiting.rule.minimum: "minimum rounds, the house rule"

lines:
  waiting.title: "The Waiting"
  waiting.pitch: "The Waiting, where something is sure to happen, but nobody knows when"
  waiting.progress: "round {round}"
  waiting.welcome: "This is The Waiting, by J. N. Butler."
  waiting.warning: "A content warning: this game is about anxiety."
  waiting.rules: >-
    Something is going to happen, but not yet. Each round you all say what you do while you wait, and then
    one die is rolled. On its highest number, it happens, and you play one last round.
  waiting.rule.odds: "Every round has the same chance: one in the number of sides. I never fudge a roll."
  waiting.rule.minimum: "As a house rule, you can say, minimum three rounds. No die is rolled in those rounds."
  waiting.help: "You can also say: give me an idea, what are we waiting for, or, with a die of your own, I rolled a five."
  waiting.erase_hint: "I can also forget what I wrote down: say erase the event, or erase the place."
  waiting.ask_event: "What are you waiting for? Tell me, or say surprise us, or leave it unknown."
  waiting.ask_place: "And where?"
  waiting.how_long: "How long do you have? Or name a die."
  waiting.advise: "A d{sides}, then, for about {median} rounds?"
  waiting.die_set: "The die is a d{sides}."
  waiting.no_die_yet: "The die hasn't been chosen yet."
  waiting.die_is_cast: "It's too late to change the die."
  waiting.safe_rounds: "House rule: no die is rolled until after round {rounds}."
  waiting.no_safe_rounds: "No minimum. Every round gets a roll."
  waiting.begin: "It happens on a roll of {sides}."
  waiting.roll_now:
    full: "{player}, the die is yours. Say roll when you're ready."
    brief: ["{player}, your roll.", "The die is yours, {player}.", "{player} takes the next roll."]
  waiting.free:
    full: "Everyone, say what you do. When you've all spoken, {player} says roll."
    brief: ["What do you all do? {player} will roll.", "{player} rolls when you're ready."]
  waiting.roll_own: "{player}, say roll, and use your own d{sides}."
  waiting.end_safe_round: "Say roll to end the round."
  waiting.safe_round: "No die this round, by your house rule."
  waiting.miss:
    - "{result}. It has not happened yet."
    - "{result}. Not yet."
    - "{result}. The waiting goes on."
    - "{result}. You are still waiting."
  waiting.hit: "{result}. It happens."
  waiting.noted_miss: "{player} rolled {result}, and it had not happened yet."
  waiting.noted_hit: "{player} rolled {result}, and it happened."
  waiting.final_round: "This is the final round."
  waiting.status: "Round {round}, on a d{sides}. It has not happened yet."
  waiting.status_happened: "Round {round}. It has happened."
  waiting.story_end: "After {rounds:round/rounds} of waiting, it happened: {text}."
  waiting.story_end_unknown: "After {rounds:round/rounds} of waiting, it happened."
  waiting.has_die: "Rolls the d{sides}"
  waiting.roller: "{player} rolls this round."
  waiting.nobody_rolls: "Nobody has a roll to make just now."
