# The premise and the rounds of narration, which The Waiting and The Affected share.
sentences:
  our_own: ["our own", "(my|your) own", "(we'll|I'll) (say|dictate) it", "dictate", "we have our own"]
  unknown: ["leave it unknown", "unknown", "(we|I) don't know"]
  surprise: ["surprise us", "surprise me", "you (choose|decide|pick) [the rest] [for us]"]
  idea@premise: ["[a] suggestion", "suggest"]
  idea@idea: ["another [one]", "next [one]", "something else"]
  yes@idea: ["use (that|it)", "that one", "we'll take it"]
  set_event: ["change the event", "change the event to {text}"]
  set_event@event: ["the event is {text}", "we're waiting for {text}"]
  set_place: ["change the place", "change the place to {text}"]
  set_place@place: ["the place is {text}"]
  read_premise: ["what are we waiting for", "what's the (event|place|premise)", "read the premise"]
  take_turns: ["take turns", "call us by name"]
  take_turns@turns: ["[in] turns", "by name"]
  free_form: ["free form", "free form rounds"]
  free_form@turns: ["free", "freely"]
  prompts_on: ["prompt me each round", "prompt (me|us) (each|every) round", "a prompt (each|every) round"]
  prompts_off: ["no more prompts", "stop prompting (me|us)"]
  which_die: ["what's my die", "what is my die", "(which|what) die [are we using]", "(what's|what is) {player}'s die"]

words:
  detail: {event: "the event, the premise", place: "the place"}

lines:
  premise.title: "The premise"
  premise.event_label: "Event"
  premise.place_label: "Place"
  premise.unknown: "unknown"
  premise.event: "The event: {text}."
  premise.place: "The place: {text}."
  premise.event_unknown: "Nobody knows what will happen."
  premise.place_unknown: "The place is left open."
  premise.happens: "{text}."
  premise.improvise: "Decide together what it is."
  premise.suggestion:
    full: "How about this? {idea}. Say yes, or no for another."
    brief: ["Or this. {idea}?", "Perhaps this. {idea}?"]
  premise.dictate_event: "Go ahead. What will happen?"
  premise.dictate_place: "Go ahead. Where are you?"
  premise.may_amend: "You can change either."

  rounds.choose: "Take turns, or free form?"
  rounds.take_turns: "I'll call on each of you."
  rounds.free_form: "Free form. Speak in any order."
  rounds.begin: "Round {round}."
  rounds.guess:
    full: "As you go, guess at what's coming."
    brief: ["Any new guesses?", "What do you think is coming?"]
  rounds.turn:
    full: "{player}, what do you do? Say done when you've finished."
    brief: ["{player}, what do you do?", "{player}.", "Over to you, {player}.", "{player}, your turn.", "{player}, what now?"]
  rounds.free:
    full: "Everyone, say what you do. When you've all spoken, say roll."
    brief: ["What do you all do?", "Over to you.", "How do you pass the time?"]
  rounds.final_turn: ["{player}, what do you do now?", "{player}, and you?"]
  rounds.final_free: "Everyone, say what you do now. Say done when you've all finished."
  rounds.no_more_rolls: "There are no more rolls: this is the last round."
  rounds.prompt: "{idea}."
  rounds.prompts_on: "I'll open each round with a prompt, until you say no more prompts."
  rounds.prompts_off: "No more prompts."
