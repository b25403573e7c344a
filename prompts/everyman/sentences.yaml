sentences:
  field: ["{field}", "(the|a|an|another) {field}"]
  detail: ["[the|his|her|their] {field} is {text}"]
  surprise_all: ["surprise us with both", "surprise us with everything"]
  use_idea: ["use that", "use it", "that one", "yes", "I'll take it"]
  mystery: ["mystery", "[it's] a mystery", "d6", "[the] {field} is a mystery", "mystery {field}", "(d6|mystery) on [the] {field}"]
  amend: ["change {lead}'s {field}", "change {lead}'s {field} to {text}"]
  add_detail:
    - "add (a|an|another) {field}"
    - "add a {field} for {lead}"
    - "add a {field} for {lead} {text}"
    - "give {lead} a new {field}"
    - "give {lead} a new {field} {text}"
  lift_cap: ["lift the cap", "(lift|remove) the [dice] cap", "no [dice] cap"]
  give_extra: ["give {player} an extra", "give {player} the extra {text}"]
  tag_cap: ["cap [the] (dice|tags) at {count}", "set the cap to {count}"]

  pass_cards: ["pass cards", "pass the cards", "pass cards please", "pass the cards left"]
  change_scene: ["change scene", "change the scene", "new scene", "change [the] scene to {text}"]
  appeared: ["{relationship} appeared", "[the] {relationship}"]
  thats_all@tagging: ["nobody else", "no one else"]

  conflict: ["conflict", "start a conflict", "we have a conflict"]
  side: ["outcome {number}", "[number|side] {number}", "{outcome}"]
  abstain: ["abstain", "I abstain", "skip [me]", "I pass"]
  read_outcomes: ["read the outcomes", "what (are|were) the outcomes", "what were the options"]
  spend: ["spend dice", "spend (the|my|banked) dice", "spend {relationship}", "spend [the] {relationship}'s dice", "spend the {relationship}"]
  reveal: ["reveal", "make a reveal", "reveal the {field}", "{player} reveals"]
  i_reveal: ["I reveal", "I reveal the {field}"]

  goal_reached: ["{lead} reached their goal", "{lead} (reached|reaches) (his|her|their|the) goal"]
  died: ["{character} is dead", "[the] {character} (is dead|dies)"]
  all_dead: ["everyone is dead", "(everyone's|everybody is) dead"]
  stance: ["the story is {stance}", "it's {stance}"]
  stance@stance: ["{stance}"]

  who_has: ["who has {card}", "who (has|is playing|plays|is) [the] {card}", "who's [playing] [the] {card}"]
  describe: ["tell (me|us) about [the] {card}"]
  read_goals: ["what are the goals", "read the goals", "what are our goals"]
  playing: ["what am I playing", "what's my (card|role)", "(what is|what's|who is) {player} playing"]
  read_cards: ["read the cards", "who has what", "(who is|who's) playing what"]
  read_sheet:
    - "read {lead}"
    - "read {lead}'s sheet"
    - "(what's|what is) {lead}'s {field}"
    - "read my sheet"
    - "what's my {field}"
  read_job: ["(what's|what is) {lead}'s job"]
  count_dice:
    - "who has dice"
    - "how many dice has [the] {relationship} [got]"
    - "how many dice does [the] {relationship} have"
    - "how many dice (has {player}|does {player} have)"
  my_dice: ["how many dice (do I have|have I got)"]
  read_mysteries: ["what are the mysteries", "read the mysteries"]

words:
  game: {everyman: "Everyman"}
  lead:
    protagonist: "the Protagonist, Protagonist"
    wild_card: "the Wild Card, Wild Card"
  character:
    protagonist: "the Protagonist"
    wild_card: "the Wild Card"
  card:
    protagonist: "the Protagonist"
    wild_card: "the Wild Card"
    normal_gm: "the Normal GM, the Normal gamemaster"
    chaos_gm: "the Chaos GM, the Chaos gamemaster"
  field:
    name: "name"
    occupation: "occupation"
    possession: "possession, notable possession, significant possession"
    relationship: "relationship, notable relationship, significant relationship"
    past: "past event, past significant event, past notable event"
    upcoming: "upcoming event, future event, upcoming significant event, future significant event"
    goal: "goal"
  stance: {confrontational: "confrontational", cooperative: "cooperative"}
  detail:
    outcomes: "the outcomes"
    extras: "the extras"
    protagonist.name: "the Protagonist's name"
    protagonist.occupation: "the Protagonist's occupation"
    protagonist.possession: "the Protagonist's possession"
    protagonist.relationship: "the Protagonist's relationship"
    protagonist.past: "the Protagonist's past event"
    protagonist.upcoming: "the Protagonist's upcoming event"
    protagonist.goal: "the Protagonist's goal"
    wild_card.name: "the Wild Card's name"
    wild_card.occupation: "the Wild Card's occupation"
    wild_card.possession: "the Wild Card's possession"
    wild_card.relationship: "the Wild Card's relationship"
    wild_card.past: "the Wild Card's past event"
    wild_card.upcoming: "the Wild Card's upcoming event"
    wild_card.goal: "the Wild Card's goal"
  rule:
    everyman.rules: "Everyman"
    everyman.rule.roles: "the roles"
    everyman.rule.mysteries: "mysteries"
    everyman.rule.reveals: "reveals, a reveal"
    everyman.rule.conflicts: "conflicts, a conflict"
    everyman.rule.tagging: "tagging, banked dice"
    everyman.rule.passing: "passing cards, passing"
    everyman.rule.scenes: "scenes"
    everyman.rule.endings: "the ending, endings"
