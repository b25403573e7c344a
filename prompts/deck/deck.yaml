# What every deck game shares. A line called own_NAME is used when the deck's file gives that text.
sentences:
  done@card: ["next card", "draw [a|the next] card", "draw"]
  pass_card: ["pass it on", "pass", "pass (the|this|my) card [on]", "pass it [to the next player]"]
  another_card: ["another card", "(a different|different|new) card", "draw another [card]", "(discard|skip) (this|that|the) card"]
  read_card: ["read the card", "(read|repeat) (the|my|that) card [again]", "what's (the|my) card", "what (is|was) (the|my) card"]

words:
  detail: {answers: "the answers, our answers", answered_cards: "the earlier cards", idea: "that card, the card"}

lines:
  deck.title: "{title}"
  deck.pitch: "{title}, a deck of prompts to answer in turn"
  deck.own_pitch: "{title}: {text}"
  deck.progress: "round {round}"
  deck.welcome: "This is {title}."
  deck.own_welcome: "This is {title}. {text}."
  deck.warning: "This deck comes with no content warning, so look out for each other."
  deck.own_warning: "A content warning: {text}."
  deck.rules: "In {title}, I read a card each turn, and that player answers it."
  deck.own_rules: "{text}. I read a card each turn, and that player answers it."
  deck.help: "You can also say read the card, or name any dice to roll."
  deck.erase_hint: "I can also forget what I wrote down: say erase, then its words."
  deck.how: "I'll read a card each turn. Answer it, and say done. Or say pass it on, or another card."
  deck.how_with_die: "I'll read a card each turn. Answer it, and say done. Or say pass it on, another card, or roll."
  deck.text: "{text}."
  deck.question: "{text}."
  deck.answer: "{question}. {text}."
  deck.card: "{player}: {text}."
  deck.and_you: ["{player}, and you?", "{player}, your answer?"]
  deck.answered: "{player} answered this: {text}."
  deck.all_passed: "I'll put that card away."
  deck.no_card: "There's no card to read just now."
  deck.no_die: "This game has no die of its own. Name one, as in roll two d6."
  deck.total: "{total}."
  deck.result: "{total}. {text}."
  deck.set_aside: "{total}. That result is set aside tonight, so roll again."
  deck.last_card: "This is the last card, and everyone answers it."
  deck.ended_with: "The last card: {text}."
  deck.out_of_cards: "There are no more cards for this table."
  deck.gone: "This game's cards have gone, and so has my copy of them, so the story ends here."
  deck.status: "Round {round}, with {count:card/cards} answered."
  deck.card_title: "On the table"
  deck.card_label: "Card"
  deck.result_label: "Roll"
  deck.set_up_title: "Before play"

  decks.no_cards: "{file}, line {line}: there are no cards here. Write one on each line."
  decks.too_many_cards: "{file} has over {most} cards. Split it into two games."
  decks.too_many_questions: "{file}, line {line}: there can be {most} questions at most."
  decks.two_files: "{file} and {other} would be the same game. Rename one, and start me again."
  decks.cards_and_acts: "{file}, line {line}: a game has either cards or acts. Move these cards into an act."
  decks.hash_needs_quotes: "{file}, line {line}: what follows the hash sign would be ignored. Put quotes round the text, or, for a comment, a space after the sign."
  decks.bad_die: "{file}, line {line}: the die must be like d6 or 2d6+1, with {most} dice at most, and totals from 0 to {value}."
  decks.bad_totals: "{file}, line {line}: each result needs its own total, or a range such as 1-3, from {fewest} to {most}."
  decks.missing_result: "{file}, line {line}: there is no result for a total of {total}. Add one."
