# Free rolls, in every game. language/dice.py reads {pool}; {purpose} is a few words that are not kept,
# {misheard} is dice whose d a recogniser lost, and {garbled} is dice that it could not read.
sentences:
  roll_dice:
    - "roll {pool}"
    - "[(can|could|would|will) you|let's|I|I'll|just] (roll|throw) [me|us] {pool} [for (me|us)]"
    - "(role|rolls|rolling|rule|row|roll up) {pool}"
    - "(give|get) (me|us) {pool}"
    - "roll {pool} for {player}"
    - "{player} rolls {pool}"
    - "roll {pool} (for|to) {purpose}"
    - "roll {pool} [{purpose}] damage"
    - "r {pool}"
    - "{pool}"
    - "(roll|role|row) {misheard}"
    - "roll {garbled}"
  roll_again: ["roll that again", "roll (it|them|those) again", "reroll [that]", "same roll again", "flip [it] again"]
  flip_coin: ["flip a coin", "toss a coin", "coin (flip|toss)"]
  pick_player: ["pick a player", "(pick|choose) a random player", "choose a player", "pick (someone|somebody) at random"]
  read_rolls: ["what were the dice", "read (each die|the single dice)", "show the dice"]

words:
  subject: {dice: "dice, rolling"}

lines:
  help.dice: >-
    Say roll, then the dice: two d6 plus one, a d20 with advantage, four d6 drop the lowest, three d6 exploding,
    four Fate dice, or six d10 counting seven or more. You can also say roll that again, read the dice,
    flip a coin, or pick a player.
  free.total: "{roll}: {total}."
  free.successes: "{roll}: {total:success/successes}."
  free.natural: "{roll} A natural {result}."
  free.minus: "minus {number}"
  free.named: "{name}, {roll}"
  free.for: "For {player}: {roll}"
  free.heads: "the coin says heads."
  free.tails: "the coin says tails."
  free.picked: "I pick {player}."
  free.faces: "On the d{sides}: {faces}."
  free.fate_faces: "On the Fate dice: {faces}."
  free.dropped: "Dropped: {faces}."
  free.exploded: "{total} from {faces}"
  free.fate_1: "minus"
  free.fate_2: "blank"
  free.fate_3: "plus"
  free.which: "Which dice? Say, for example, roll two d6."
  free.garbled: "I didn't follow those dice, so I've rolled nothing. Try again, or say help with dice."
  free.too_large: "That's too much for me: {most} dice at most, with up to {sides} sides, and up to {value} added."
  free.impossible: "I can't roll that. A die needs at least two sides, and at least one die must be kept."
  free.nothing_again: "I roll again only dice that you've just named. Say, for example, roll two d6."
  free.not_the_games: "That roll was just for you. For the game's own roll, say only, roll."
  settings.minutes_between_check_ins: "I'll check in at least every {value} minutes."
  launch.more_games: "one of {count} more"
