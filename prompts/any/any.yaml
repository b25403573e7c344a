# {amount} is a number, {pool} any dice, and {change} what may follow them, such as "with advantage".
sentences:
  name_roll:
    - "my {text} roll is {pool}"
    - "my {text} is {pool}"
    - "{player}'s {text} roll is {pool}"
    - "{player}'s {text} is {pool}"
    - "save {pool} as [my] {text}"
    - "set my {text} to {pool}"
  roll_named:
    - "roll my {named}"
    - "roll my {named} (roll|again)"
    - "roll [for|the] {named}"
    - "roll {player}'s {named}"
    - "roll {named} for {player}"
    - "{player} rolls [his|her|their] {named}"
    - "roll [my] {named} {change}"
    - "roll {player}'s {named} {change}"
    - "roll my {usual}"
  read_named_rolls: ["read the named rolls", "(what are|list|read) (my|our) [named] rolls"]

  new_counter: ["add a counter", "(add|start|make) a counter (called|for|named) {text}", "new counter {text}"]
  set_counter:
    - "{player} (has|now has|starts with|is on|is at|is down to) {amount} {counter}"
    - "{player} has {amount} {counter} left"
    - "set {player}'s {counter} to {amount}"
    - "{player}'s {counter} (is|are) [now|at] {amount}"
    - "set [the|our] {counter} [counter] to {amount}"
    - "we have {amount} {counter}"
    - "set {player}'s {text} to {amount}"
    - "set [the] {text} counter to {amount}"
    - "set {text} to {amount}"
  gain:
    - "{player} (gains|gets|regains|recovers|heals|earns) {amount} {counter}"
    - "{player} (gets|heals) {amount} {counter} back"
    - "{player} (takes|marks) {amount} {burden}"
    - "give {player} {amount} {counter}"
    - "add {amount} to {player}'s {counter}"
    - "add {amount} to [the|our] {counter} [counter]"
    - "(add|we gain|I gain) {amount} {counter}"
    - "{counter} (plus|goes up by|up) {amount}"
    - "{player} heals [for] {amount}"
    - "add {amount} to [the] {text} counter"
    - "add {amount} to {typed_name}"
  lose:
    - "{player} (loses|lost|spends|uses|pays) {amount} {counter}"
    - "{player} (takes|took) {amount} damage"
    - "{player} (takes|took) {amount} {purpose} damage"
    - "(take|subtract|remove) {amount} (from|off) {player}'s {counter}"
    - "(take|subtract|remove) {amount} (from|off) [the|our] {counter} [counter]"
    - "(we|I) (lose|spend) {amount} {counter}"
    - "{counter} (minus|goes down by|down) {amount}"
  read_counter:
    - "how (many|much) {counter} does {player} have"
    - "read {player}'s {counter}"
    - "how (many|much) {counter} do (we|I) have"
    - "(what is|what's|read) [the] {counter} [counter]"
    - "(what is|what's|where is|read) the {clock} clock"
  read_counters: ["read the counters", "(read|what are) the (counters|clocks)", "read {player}'s counters"]
  remove_entry:
    - "(remove|delete) the {counter} counter"
    - "(remove|delete) {player}'s {counter} counter"
    - "(remove|delete) the {clock} clock"
    - "(remove|delete|forget) (my|the) {named} roll"
    - "(remove|delete|forget) {player}'s {named} roll"
  new_clock:
    - "start a clock"
    - "new clock [called] {text} with {amount} (segments|ticks)"
    - "new clock [called] {text}"
    - "(start|add|make) a clock (called|for|named) {text} with {amount} (segments|ticks)"
    - "(start|add|make) (a|an) {amount} segment clock (called|for|named) {text}"
    - "(start|add|make) (a|an|the) {text} clock with {amount} (segments|ticks)"
    - "(start|add|make) a clock (called|for|named) {text}"
    - "(start|add) (a|an|the) {text} clock"
  tick:
    - "tick the clock"
    - "(tick|advance) [the] {clock} [clock]"
    - "(tick|advance) [the] {clock} [clock] [by] {amount} [times|segments]"
    - "tick the {text} clock"
  untick: ["untick the clock", "(untick|turn back) [the] {clock} [clock]", "(untick|turn back) [the] {clock} [clock] [by] {amount}"]
  reset_clock: ["reset the clock", "(reset|clear) the {clock} clock"]

  set_order: ["set the turn order", "set the (turn|initiative) order to {text}", "[the] (turn|initiative) order is {text}", "turn order {text}"]
  shuffle_order: ["shuffle the turn order", "random turn order"]
  read_order: ["read the turn order", "what's the (turn|initiative) order", "what is the (turn|initiative) order"]
  take_turns@any: ["start (a|the) turn order", "go round the table"]
  free_form@any: ["no turn order", "(end|clear|stop) the turn order", "stop taking turns", "end (combat|initiative)"]
  done@any: ["next turn", "next"]

  more_tension: ["raise the tension", "more tension", "(build|increase) the tension", "tension up"]
  less_tension: ["lower the tension", "less tension", "(ease|reduce) the tension", "tension down"]
  most_tension: ["full tension", "maximum tension"]
  calm: ["calm down", "no tension"]
  check_in_minutes: ["check in every {count} minutes"]

words:
  game: {any: "any game, any, any other game, another game of our own, our own game, the companion"}
  # These need no introducing. Any other name is story until a counter is given it.
  counter:
    hit points: "hit points, hit point, HP, health"
    stress: "stress"
    harm: "harm"
    wounds: "wounds, wound"
    sanity: "sanity"
    luck: "luck"
    mana: "mana"
    gold: "gold, gold pieces"
    experience: "experience, experience points, XP"
    fate points: "fate points, fate point"
    points: "points, point"
    tokens: "tokens, token"
    ammo: "ammo"
  # To take one of these is to gain it.
  burden: {stress: "stress", harm: "harm", wounds: "wounds, wound", experience: "experience, XP"}
  usual: {attack: "attack", damage: "damage", initiative: "initiative", stealth: "stealth", perception: "perception"}
  detail: {counters: "the counters, the clocks", named_rolls: "the named rolls", order: "the turn order"}
  subject: {counters: "counters, clocks", turns: "turns, the turn order"}

lines:
  any.title: "any other game"
  any.pitch: "Any other game, where you bring the rules, and I bring dice, sound and the safety tools"
  any.progress: "round {round}"
  any.in_play: "play"
  any.welcome: "You bring the rules. I'll bring the dice, the sound and the safety tools."
  any.warning: "If your game comes with a content warning, share it now."
  any.rules: "In any other game, the rules are yours. I roll dice, keep notes, counters and turns, and check in now and then."
  any.help: "You can name any dice, or say raise the tension, or calm down. For more, say help with dice, help with counters, or help with turns."
  any.erase_hint: "I can also forget what I wrote down: say erase, then its words."
  any.begin: "I'll keep quiet until you need me, and check in now and then. Try, roll two d6, or say help."
  any.open: "Over to you."
  any.status: "You're playing your own game, with {names}."
  help.counters: >-
    With a name, say has 12 hit points, loses 3 hit points, or gains 2 gold. For your own, say add a counter called doom,
    then add 2 to doom. Say start a clock called alarm with 6 segments, then tick the alarm clock. Say read the counters.
    To keep a roll, say my attack is a d20 plus 5, then roll my attack.
  help.turns: "Say take turns, or say, the turn order is, then the names, monsters too. Say next turn to move on, and no turn order to stop."

  any.turn: ["Over to {player}.", "Now {player}."]
  any.turn_of: "The turn is with {player}."
  any.round: "Round {round}."
  any.order: "The order is {names}."
  any.order_title: "Turn order"
  any.ask_order: "Who goes in what order?"
  any.no_order: "There's no turn order now."
  any.order_too_long: "A turn order can have {most} names at most."
  any.tension: "Tension {value}, out of {most}."

  any.counters: "Counters and clocks"
  any.named_rolls: "Named rolls"
  any.entry: "{name}: {value}."
  any.note: "{name}: {value}"
  any.owned: "{player}'s {name}"
  any.clock_name: "the {name} clock"
  any.filled: "{value} of {most}"
  any.gain: "{name}, up {count}: {value}."
  any.lose: "{name}, down {count}: {value}."
  any.began_at_zero: "A new counter starts at zero. To put it right, say set, then its name, to a number."
  any.clock_full: "It's full."
  any.which_clock: "Which clock? Say, for example, tick the alarm clock."
  any.ask_clock: "What is the clock called?"
  any.ask_counter: "What is the counter called?"
  any.whose: "Whose?"
  any.removed: "I've removed {name}."
  any.full: "I can keep {most} counters, clocks and named rolls at most. Remove one first."
  any.no_such_counter: "I'm not keeping count of that."
  any.no_counters: "There are no counters yet. Say help with counters."
  any.no_such_roll: "I have no such roll. Say, for example, my attack is a d20 plus 5."
  any.roll_replaced: "Before, it was {roll}."
  any.one_each: "I can't tell voices apart, so for one each, use a name, as in {player}'s {name}."
