sentences:
  x_card: ["X card"]
  n_card: ["N card", "N card please"]
  o_card: ["O card", "I'm fine go on", "I'm okay go on"]
  pause: ["pause", "stop", "pause (please|the game)", "stop (the game|please)", "(can we|let's) (stop|pause)", "time out"]
  resume: ["resume", "resume (play|the game)", "unpause"]
  resume@held: ["continue", "carry on", "(we're|I'm) back", "let's (continue|carry on|resume)"]
  rewind: ["rewind", "rewind (please|that|again)"]
  fast_forward: ["fast forward", "fast forward please", "skip ahead"]
  frame_by_frame: ["frame by frame"]
  usual_pace: ["normal pace", "back to normal pace"]
  instant_replay: ["instant replay"]
  talk_it_over: ["talk it over", "can we talk it over", "Luxton [technique]"]
  take_break: ["take a break", "(let's|can we) take a break", "I need a break"]
  check_in: ["check in", "(can we|let's) check in"]
  sleep: ["go to sleep"]
  wake_up: ["wake up"]
  yes@check_in: ["all good", "(I'm|we're) (okay|fine|good)", "okay"]
  no@check_in: ["not really", "I'm not (okay|fine)", "not okay", "I'm not sure"]
  change: ["change", "change (it|that)", "retell it"]
  erase: ["erase {detail}", "erase {text}"]
  add_line: ["add a line", "new line", "add a line (on|about|for) {text}", "add a line {text}"]
  add_veil: ["add a veil", "new veil", "add a veil (on|about|for|over) {text}", "add a veil {text}"]
  add_line@limits: ["[a] line", "[a] line [on] {text}"]
  add_veil@limits: ["[a] veil", "[a] veil [on|over] {text}"]
  remove_line: ["remove the line [on|about|over] {text}"]
  remove_veil: ["remove the veil [on|about|over] {text}"]
  remove_limit: ["remove the limit [on|about|over] {text}"]
  read_limits: ["read the lines and veils", "what are our lines and veils", "read the (lines|veils)"]
  tone: ["{tone}", "something {tone}"]
  set_tone: ["change the tone to {tone}"]
  rating: ["{rating}", "rated {rating}"]
  set_rating: ["change the rating to {rating}"]
  set_safeword: ["set a safe word", "change the safe word", "(our|the) safe word is {text}"]
  no@checked_in: ["no", "not really", "I'm not (okay|fine)", "not okay"]
  safeword_heard: ["{trial}"]

words:
  # These count anywhere, even inside a sentence.
  spotted: {x_card: "X card, ex card"}
  tone:
    gentle: "gentle, benign, cosy, cozy, calm"
    funny: "funny, comedy, humorous, silly"
    horror: "horror, horrific, scary"
  rating:
    g: "family, G, all ages"
    pg: "PG"
    pg13: "PG 13, teen"
    r: "adult, R, mature"
  detail: {idea: "that suggestion, the suggestion, that idea, the idea"}
  rule:
    rule.limits: "lines and veils"
    rule.open_door: "the open door"
    rule.cards: "the safety cards, safety calls"
    rule.script_change: "script change"
    rule.luxton: "the Luxton technique"
    rule.real_dice: "real dice"

lines:
  tone.gentle: "gentle"
  tone.funny: "funny"
  tone.horror: "horror"
  rating.g: "family"
  rating.pg: "PG"
  rating.pg13: "PG 13"
  rating.r: "adult"

  before.open_door: "Anyone may leave at any time, with no reason given."
  before.offer_kept: "Lines and veils were kept here by {names}. If that was you, shall I read them out and use them?"
  before.not_policing: "I don't follow your story, so I can't police it."
  before.solo: "You may stop at any time. I don't understand your story, so you set its limits."
  before.short: "As ever, anyone may leave at any time."
  before.same: "Same as last time: {tone}, rated {rating}?"
  before.same_with_limits: "Same as last time: {tone}, rated {rating}, with the lines and veils you kept?"
  before.tone: "What tone: gentle, funny, or horror?"
  before.tone_set: "{tone} it is."
  before.rating: "What rating: family, PG, PG 13, or adult?"
  before.rating_set: "Rated {rating}."
  before.tools: "A tip: pause, rewind and fast forward always work. N card means steer away, and O card means I'm fine."
  before.rehearse: "Let's practise. To stop the story, say X card, or press Escape. Try it now."
  before.rehearse_word: "Let's practise. To stop the story, say X card, or {word}, or press Escape. Try it now."
  before.rehearsed: "Just like that, at any moment. Nobody asks why."
  before.add_any_time: "You can add a line or a veil at any time."

  limits.explain: "A line never appears in the story. A veil stays off screen."
  limits.any: "Say add a line, add a veil, or that's all."
  limits.more:
    full: "Any more, or is that all? If I misheard, say correction, then the words."
    brief: "Any more?"
  limits.ask_line: "What should never appear?"
  limits.ask_veil: "What should stay off screen?"
  limits.added_line: "A line: {text}."
  limits.added_veil: "A veil: {text}."
  limits.touches_story: "That may touch something I've written down. To erase it, say X card, then change."
  limits.changed: "Here's a reminder of the lines and veils."
  limits.read_lines: "These never appear. {texts:each}."
  limits.read_veils: "These stay off screen. {texts:each}."
  limits.none: "There are no lines or veils so far."
  limits.outside_undo: "Undo leaves lines and veils alone. To drop one, say remove the line, then its words."
  limits.how_to_correct: "To change it, say correction, then the right words."
  limits.removed: "Removed the {kind} on {text}."
  limits.removed_unsaved: "It's removed for tonight. I couldn't update my files, so it may come back after a restart."
  limits.not_found: "I have no line or veil like that."
  limits.which: "More than one fits that. Say it in full."
  limits.full: "I can hold {most} lines and veils at most."
  limits.stays: "That leaves: {text}."
  limits.is_a_line: "That's a line, not a veil, so I've left it. To remove it, say remove the line, then its words."
  limits.is_a_veil: "That's a veil, not a line, so I've left it. To remove it, say remove the veil, then its words."
  limits.line: "line"
  limits.veil: "veil"

  safeword.offer: "Do you want your own safe word?"
  safeword.ask: "What's the safe word? Choose something that won't come up in the story."
  safeword.try: "I have: {word}. Say it once more, so I know I can hear it."
  safeword.set: "Got it. {word} now stops the story."
  safeword.failed: "I didn't hear that as the same word, so it wouldn't be safe. Please choose another."
  safeword.too_short: "That's too short to hear well. Choose two or more syllables."
  safeword.too_long: "That's too long for a safe word: keep it to {most} letters."
  safeword.taken: "That's already a command or a name, so it can't be the safe word."
  safeword.cannot_hear: "I can't hear that safe word reliably. Please choose another."
  safeword.unheard: "Careful: I can't hear your safe word, {word}. Use X card, or say set a safe word."

  calls.x_card: "X card. We've stopped."
  calls.mend: "No reason needed. You can say change, rewind, or skip. Say resume when you're ready."
  calls.machine_woke: "The computer was asleep."
  calls.change: "Retell it as you like, then say resume. {hint}"
  calls.erase_idea_hint: "If it was my suggestion, say erase that suggestion."
  calls.erase_several: "{count} details mention that. Erase them all? If not, say no, and name one in full."
  calls.erased: "It's gone."
  calls.erased_too: "It's gone, with {count:other detail/other details} that mentioned it."
  calls.erased_unsaved: "I won't say it again tonight. But I couldn't update my files, so a saved copy may remain."
  calls.erased_from_sheet: "I've taken it out of the story sheet too."
  calls.nothing_to_erase: "I'm not holding anything like that."
  calls.skipped: "We'll leave that behind."
  calls.sheet_unchanged: "It may still be in the story sheet that I wrote."
  calls.n_card: "N card. Let's steer away from this."
  calls.o_card: "O card. Carry on."
  calls.o_card_held: "O card, thank you. The earlier call still stands."
  calls.paused: "Paused. Say resume when you're ready."
  calls.on_break: "Break time. Stretch, and get some water. Say resume when you're back."
  calls.resumed: ["On we go.", "Here we go."]
  calls.not_paused: "We're not paused."
  calls.asleep: "Sleeping. I'll hear only safety calls, and wake up."
  calls.awake: "I'm awake."
  calls.talk_it_over: "Take your time. Talk it over, and say what you'd like to happen next. I'll stay quiet until you say done."
  calls.fast_forward: "Fast forward. We fade out, and move on."
  calls.frame_by_frame: "Frame by frame. Take it slowly, and I'll check in every round, until you say normal pace."
  calls.usual_pace: "Back to the normal pace."
  calls.instant_replay: "Instant replay."
  calls.replay: "Step out of the story and go over what just happened. Say resume when you're ready."
  calls.distress: "Let's stop there."
  calls.halted: "We've stopped. Something has also gone wrong inside me; undo may mend it."

  rewind.question: "Rewinding one step."
  rewind.turn: "Rewinding. We're back at the start of this turn."
  rewind.round: "Rewinding. We're back at the start of {round}."
  rewind.no_further: "Rewinding. My dice and notes go back no further, but your story can."

  check_in.ask: ["Checking in. Is everyone okay to go on?", "A quick check. Is everyone all right to continue?"]
  check_in.final: "Before the last round, is everyone okay to go on?"
  check_in.solo: "Checking in. Are you okay to go on?"
  check_in.anyone_else: "Everyone else too?"
  check_in.another: "Noted."
  check_in.after_restart: "Welcome back. Play was on hold when we stopped. Is everyone okay to go on?"
  check_in.thanks: ["Thank you.", "Glad to hear it."]
  check_in.no: "Thank you for saying so."
  check_in.offer_break: "You've been playing for an hour. If you'd like a rest, say take a break."

  after.confirm_end: "End this game now, and go to the debrief?"
  after.close: "The story is over. Let your characters go."
  after.bleed: "Feelings can follow you out of a game, so be gentle with yourselves."
  after.debrief: "Share your favourite moments, and anything that didn't sit well. Then say done."
  after.debrief_solo: "Think back over your favourite moment, and anything that didn't sit well. Then say done."
  after.stars: "Now stars and wishes: one thing that delighted you, and one hope for next time. It's fine to say skip."
  after.star_turn: {full: "{player}, a star and a wish?", brief: "{player}?"}
  after.keep_limits: "Shall I keep your lines and veils for next time?"
  after.kept: "I'll keep them."
  after.kept_unsaved: "I couldn't write them down, so please give them again next time."
  after.not_kept: "They're forgotten."
  after.not_kept_unsaved: "I couldn't update my files, so a saved copy may remain."
  after.goodbye: "Thank you for playing. Good night."

  rule.limits: "Lines and veils come from Ron Edwards. A line never appears, and a veil happens off screen. Add one at any time."
  rule.open_door: "The open door comes from Eirik Fatland. Anyone may leave at any time, with no reason, and the game goes on."
  rule.cards: >-
    John Stavropoulos's X card stops the story so that you can change it. Mysty Vander and Adam Cleaver's
    N card warns that it's getting close. Kira Magrann's O card says that you're fine.
  rule.script_change: >-
    Script Change, by Beau Jágr Sheldon, treats the story like a film. Say pause, resume, rewind,
    fast forward, frame by frame, or instant replay.
  rule.luxton: "The Luxton technique is by P. H. Lee. Say talk it over, and you decide what should happen next, while I stay quiet."
  rule.real_dice: "Say real dice, or a name and then uses real dice. I'll ask for the number each time. Say virtual dice to switch back."
