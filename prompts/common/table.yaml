# Seats that change in mid-game, and the questions that complete a command.
sentences:
  away:
    - "{player} is away"
    - "{player} (is stepping|steps|has stepped) (away|out)"
    - "{player} will be right back"
    - "(I'm|someone is|somebody is) stepping (away|out) [for a bit]"
  back: ["{player} is back", "{player}'s back", "{player} is back at the table", "I'm back at the table"]
  who_is_next: ["who's next", "who is next", "who goes next"]
  pronounce: ["pronounce {player}", "pronounce {player} as {text}", "{player} is pronounced {text}"]
  describe_games: ["tell me about them", "tell (me|us) about the games", "what are they", "describe the games"]
  tour: ["give me the tour", "give us the tour", "play the tutorial"]
  pick@entry: ["{entry}", "[number] {number}"]
  pick@lead: ["{lead}", "{lead}'s"]
  pick@field: ["{field}", "the {field}"]

lines:
  table.who_is_away: "Who is stepping away?"
  table.away: "I'll pass over {player} for now. Tell me when {player} is back."
  table.last_one_here: "Then nobody would be here. Say take a break instead."
  table.who_is_back: "Who is back?"
  table.back: "Welcome back, {player}."
  table.nobody_away: "Nobody is away."
  table.not_away: "{player} isn't away."
  table.those_away: "Away for now: {names}."
  table.is_away: "Away"
  table.next_after: "{other} is next, after {player}."
  table.last_turn: "{player} has the last turn this time round."
  table.ask_sound: "How is {player} said? Spell it as it sounds."
  table.sounds_like: "From now on I'll say it like this: {player}."
