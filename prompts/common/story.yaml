# Notes, the story so far, the oracle, and the tips that every game gives.
sentences:
  note: ["make a note", "(make|take|add) a note [that|of] {text}", "(take|add) a note", "note down {text}", "write this down {text}"]
  set_scene: ["set the scene", "set the scene to {text}", "change the scene to {text}", "the [current] scene is [now] {text}"]
  name_character:
    - "name my character"
    - "my character is (called|named) {text}"
    - "my character's name is {text}"
    - "call my character {text}"
    - "name {player}'s character"
    - "{player}'s character is (called|named) {text}"
    - "{player}'s character's name is {text}"
  story_so_far: ["the story so far", "story so far", "(what's|what is|tell us|tell me) the story so far", "what has happened so far"]
  read_notes: ["read the notes", "read (my|our) notes", "what are (the|my|our) notes"]
  read_scene: ["what's the scene", "what is the [current] scene"]
  read_characters: ["who are our characters", "read the characters", "who's playing what", "who is playing what"]
  look_up: ["what do we know about {text}", "look up {text}"]
  oracle: ["ask the oracle", "oracle", "ask the oracle {text}", "oracle {text}"]

words:
  detail: {notes: "the notes, our notes", scene: "the scene", characters: "the characters' names"}
  subject: {story: "notes, the story"}

lines:
  help.story: >-
    Say make a note, then your words. Or say, the scene is, or, my character is called. To hear it back, ask for
    the story so far, or say read the notes. For a yes or a no, ask the oracle.
  tips.notes: "I remember only what you ask me to. Say make a note, or ask for the story so far."
  tips.solo: "On your own, you can say ask the oracle, for a yes or a no, or say prompt me each round."

  notes.ask: "What shall I note?"
  notes.made: "Noted: {text}."
  notes.entry: "{text}."
  notes.ask_scene: "What's the scene?"
  notes.scene: "The scene: {text}."
  notes.whose: "Whose character?"
  notes.ask_character: "What is the character called?"
  notes.plays: "{player} plays {character}."
  notes.as: "{player}, as {character}"
  notes.character: "Plays {character}"
  notes.so_far: "The story so far."
  notes.more: "For what came before that, say read the notes."
  notes.none: "I have no notes yet. Say make a note, then your words."
  notes.no_scene: "No scene is set. Say, the scene is, then your words."
  notes.no_characters: "No character has a name yet. Say, my character is called, then the name."
  notes.nothing_on: "I have no notes on that."
  notes.no_game: "Choose a game first, and I'll keep notes with it."
  notes.full: "I can keep {most} notes and scenes at most."
  notes.title: "The story so far"
  notes.scene_label: "Scene"

  oracle.no_and: "No, and it's worse than that."
  oracle.no: "No."
  oracle.no_but: "No, but something goes your way."
  oracle.yes_but: "Yes, but there's a catch."
  oracle.yes: "Yes."
  oracle.yes_and: "Yes, and more besides."

  story.offer: "Shall I save a story sheet of tonight's game?"
  story.offer_again: "The game is still here. Shall I try the sheet again? Or say quit, to keep the game for later."
  story.written: "Story sheet saved, as {file}"
  story.cannot_write: "I couldn't write the story sheet in {folder}: {cause}."
  story.cannot_mend: "I couldn't change the story sheet {file}: {cause}."
  story.nothing_yet: "There's no story to save yet."
  story.played: "A story told by {names}, on {date}."
  story.unfinished: "A story told by {names}, as it stood in {round}, on {date}."
  story.players: "Players"
  story.events: "What happened"
  story.before: "before play"
  story.entry: "{round}. {what}"
