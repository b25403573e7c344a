"""Going round the table: roll-offs, turns, tagging and passing the cards."""

from facilitator.engine.core.frames import Frame, Question, intents, yes_no
from facilitator.engine.core.move import Move
from facilitator.engine.core.state import Die
from facilitator.engine.core.view import View
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Detail, Message, message
from facilitator.engine.safety import limits
from facilitator.engine.safety.check_ins import between_rounds
from facilitator.engine.story import ideas, notes
from facilitator.engine.story.dice import Throw
from facilitator.games.everyman import coaching, endings
from facilitator.games.everyman.conflict import NameOutcomes, reveal_barred
from facilitator.games.everyman.story import CHAOS_GM, LEADS, NORMAL_GM, ROLES, Story, role_name

START = "start"  # a roll-off for who begins the circuit, not for a role
MOST_ROLES_TOLD, MOST_IDLE_NAMED = 7, 2


class CallRollOff(Frame, tag="everyman.call_roll_off"):
    prize: str

    def open(self, move: Move) -> None:
        free = [p for p in move.seats if self.prize == START or p not in move.game(Story).holders]
        rivals = [player for player in free if player in move.present] or free
        move.close(self)
        if len(rivals) == 1:
            award(move, self.prize, rivals[0])
            return
        if set(rivals) & set(move.play.real_dice):  # They have to know what they are rolling for.
            for_role = message("everyman.roll_for", role=role_name(self.prize))
            move.tell(message("everyman.roll_to_start") if self.prize == START else for_role)
        move.ask(RollOff(prize=self.prize, dice=[Die(player, 6) for player in rivals]))


class RollOff(Throw, tag="everyman.roll_off", kw_only=True):
    prize: str

    def landed(self, move: Move, dice: list[Die]) -> None:
        # While real dice were being read out, somebody may have left, or been given a leaver's role.
        holders = move.game(Story).holders
        dice = [
            d for d in dice if d.player in move.seats and (self.prize == START or d.player not in holders)
        ]
        best = max((die.result for die in dice), default=0)
        leaders = [die.player for die in dice if die.result == best]
        if len(leaders) == 1:
            award(move, self.prize, leaders[0])
        elif leaders:
            again = RollOff(prize=self.prize, dice=[Die(player, 6) for player in leaders], silent=True)
            if again.awaited(move) is not None:
                move.tell(message("everyman.roll_off_tie", names=move.names(leaders)), result=True)
            move.ask(again)
        else:
            move.ask(CallRollOff(prize=self.prize))


def award(move: Move, prize: str, player: int) -> None:
    if prize == START:
        move.tell(message("everyman.starts", player=move.name(player)), result=True)
        move.ask(Circuit(starter=player))
        return
    story = move.game(Story)
    story.holders[player] = prize
    story.roles_cast += 1
    move.tell(message("everyman.wins_role", player=move.name(player), role=role_name(prize)), result=True)
    story.deal(move)


def roles(view: View, players: list[int]) -> list[Message]:
    """What each of these players holds, in few enough words to take in."""
    story = view.game(Story)
    holding = [player for player in players if player in story.holders]
    idle = view.names([player for player in players if player not in holding])
    rest = (
        [message("everyman.rest_idle" if idle[MOST_IDLE_NAMED:] else "everyman.no_cards", names=idle)]
        if idle
        else []
    )
    if len(holding) > MOST_ROLES_TOLD:
        holding, rest = [p for p in holding if story.holders[p] in ROLES], [message("everyman.rest_later")]
    held = [
        message("everyman.role_of", player=view.name(player), card=story.short_title(story.holders[player]))
        for player in holding
    ]
    return [message("everyman.roles", roles=held), *rest] if held else rest


class OpeningScene(Frame, tag="everyman.opening_scene"):
    def open(self, move: Move) -> None:
        story = move.game(Story)
        move.tell(*roles(move, [player for player in move.seats if story.holders.get(player) not in ROLES]))
        starter = story.holder(NORMAL_GM)
        move.close(self, Circuit(starter=move.seats[0] if starter is None else starter, opening=True))


class Circuit(Frame, tag="everyman.circuit"):
    starter: int
    opening: bool = False  # the Normal GM has yet to set the first scene
    tagged: bool = False

    def open(self, move: Move) -> None:
        limits.read_private(move)
        move.begin_round(move.clockwise_from(self.starter))
        move.ask_again = True
        move.say("everyman.circuit", round=move.play.round)

    def proceed(self, move: Move) -> None:
        if not move.play.to_speak and not self.tagged:
            self.tagged = True
            move.ask(Tagging())

    def card_in_turn(self, view: View) -> str | None:
        return view.game(Story).holders.get(view.play.to_speak[0]) if view.play.to_speak else None

    def reminder(self, view: View) -> Message:
        story, player, card = view.game(Story), view.play.to_speak[0], self.card_in_turn(view)
        name = view.name(player)
        if player in story.extras:
            return message("everyman.turn.given_extra", player=name, card=story.extras[player])
        if card is None or card in story.dead:
            return message("everyman.turn.extra" if card else "everyman.turn.idle", player=name)
        if card == NORMAL_GM and self.opening:
            return message("everyman.turn.opening", player=name)
        if player == self.starter and not story.new_scene:  # They have only just heard their role.
            return message("everyman.turn.starter", player=name, card=story.title(card))
        if card in (NORMAL_GM, CHAOS_GM):
            return message(
                f"everyman.turn.{card}_scene" if story.new_scene else f"everyman.turn.{card}", player=name
            )
        return message(
            "everyman.turn.lead" if card in LEADS else "everyman.turn.relationship",
            player=name,
            card=story.title(card),
        )

    def question(self, view: View) -> Question:
        if view.play.to_speak:
            prompt, options = self.reminder(view), intents("done", "conflict", "change_scene", "pass_cards")
        else:
            prompt, options = message("everyman.circuit_over"), intents("pass_cards", "conflict")
        return Question(
            "play",
            prompt,
            options,
            endings=endings.on_offer(view),
            wait=ideas.wait_for_silence(view) if view.play.to_speak else None,
        )

    def end_turn(self, move: Move, played: bool) -> None:
        story, card = move.game(Story), self.card_in_turn(move)
        if card in (NORMAL_GM, CHAOS_GM):
            story.new_scene = False
        if played and (relationship := story.relationship(card or "")):
            relationship.appeared = True
        self.opening, move.ask_again = False, True
        move.end_turn()

    def on_done(self, move: Move, _: Intent) -> None:
        self.end_turn(move, played=True)
        coaching.coach(move)

    def on_skip(self, move: Move, _: Intent) -> None:
        self.end_turn(move, played=False)

    def on_change_scene(self, move: Move, intent: Intent) -> None:
        if move.play.to_speak:
            move.log(message("everyman.noted_scene", player=move.name(move.play.to_speak[0])))
        self.end_turn(move, played=True)
        move.game(Story).new_scene, move.play.scene = True, Detail()
        move.say("everyman.scene_changed")
        if intent.has("text"):
            notes.set_scene(move, intent)
        coaching.used(move, "scene")
        move.emit("scene_changed")

    def deck(self, view: View) -> str:
        decks: dict[str | None, str] = {NORMAL_GM: "scene" if self.opening else "normal", CHAOS_GM: "twist"}
        return f"everyman.{decks.get(self.card_in_turn(view), 'action')}"

    def on_idea(self, move: Move, _: Intent) -> None:
        ideas.offer(move, self.deck(move))

    def on_time(self, move: Move, _: Intent) -> None:
        ideas.nudge(move, self.deck(move))

    def on_conflict(self, move: Move, _: Intent) -> None:
        move.ask(NameOutcomes())

    def on_reveal(self, move: Move, _: Intent) -> None:
        move.refuse(reveal_barred(move) or "not_now.reveal")

    def on_pass_cards(self, move: Move, _: Intent) -> None:
        # The player in turn may well end their go with "pass cards"; it is those after who lose theirs.
        if move.play.to_speak[1:]:
            coaching.coach(move)
            move.ask(PassEarly())
        else:
            self.finish(move)

    def finish(self, move: Move) -> None:
        if move.play.to_speak:
            self.end_turn(move, played=True)
        move.play.to_speak = []
        move.close(self, *([] if self.tagged else [Tagging()]), PassCards())

    on_goal_reached = staticmethod(endings.goal_reached)
    on_died = staticmethod(endings.died)
    on_all_dead = staticmethod(endings.all_dead)
    on_stance = staticmethod(endings.declare_stance)


class PassEarly(Frame, tag="everyman.pass_early"):
    def proceed(self, move: Move) -> None:
        if not move.play.to_speak:
            self.on_yes(move, Intent("yes"))

    def question(self, view: View) -> Question:
        return yes_no(
            message("everyman.pass_early", names=view.names(view.play.to_speak[1:] or view.play.to_speak))
        )

    def on_yes(self, move: Move, _: Intent) -> None:
        move.close(self)
        next(frame for frame in move.play.stack if isinstance(frame, Circuit)).finish(move)

    on_pass_cards = on_yes

    def on_no(self, move: Move, _: Intent) -> None:
        move.close(self)


class Tagging(Frame, tag="everyman.tagging"):
    named: bool = False

    def proceed(self, move: Move) -> None:
        if all(each.appeared for each in move.game(Story).living):
            self.on_thats_all(move, Intent("thats_all"))

    def question(self, view: View) -> Question:
        absent = [each for each in view.game(Story).living if not each.appeared]
        prompt = (
            message("everyman.who_else")
            if self.named
            else message("everyman.who_appeared", names=[each.name for each in absent])
        )
        cards = (Intent.of("appeared", relationship=each.card) for each in absent)
        return Question(
            "choice", prompt, (Intent("thats_all" if self.named else "nobody"), *cards), wordings=("tagging",)
        )

    def on_appeared(self, move: Move, intent: Intent) -> None:
        for each in move.game(Story).relationships:
            if each.card == intent.text("relationship"):
                each.appeared = True
                move.say("everyman.appeared", card=each.name)
        self.named = move.ask_again = True

    def on_everyone(self, move: Move, _: Intent) -> None:
        for each in move.game(Story).living:
            each.appeared = True

    def on_thats_all(self, move: Move, _: Intent) -> None:
        story = move.game(Story)
        cap = story.house_rule(move, "tag_cap")
        earning = [each for each in story.living if not each.appeared and (not cap or each.dice < cap)]
        for each in earning:
            each.dice += 1
            move.emit("tagged", card=each.card, dice=each.dice)
        if len(earning) == 1:
            move.say("everyman.has_dice", card=earning[0].name, dice=earning[0].dice)
        elif earning:
            move.say("everyman.bank_dice", cards=[each.name for each in earning])
        if earning and isinstance(move.play.stack[-2], Circuit):  # Passing the cards is long enough without.
            move.teach("everyman.tip.banked")
        move.close(self)

    on_nobody = on_thats_all

    def on_pass_cards(self, move: Move, intent: Intent) -> None:
        self.on_thats_all(move, intent)
        if isinstance(move.top, Circuit):
            move.top.finish(move)


class PassCards(Frame, tag="everyman.pass_cards"):
    def open(self, move: Move) -> None:
        story = move.game(Story)
        cards = story.cards(move)
        passed = zip(move.seats, cards[-1:] + cards[:-1], strict=True)
        story.holders, story.extras = {player: card for player, card in passed if card}, {}
        for each in story.relationships:
            each.appeared = False
        move.say("everyman.passed")
        move.sound("cards_passed")
        move.emit("cards_passed", cards=story.cards(move))
        move.tell(*roles(move, move.seats))
        move.log(message("everyman.noted_pass"))
        move.close(self, CallRollOff(prize=START))
        between_rounds(move)
