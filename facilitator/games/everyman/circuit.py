"""Going round the table: roll-offs, turns, tagging and passing the cards."""

from facilitator.engine.core.frames import Frame, Question, intents, yes_no
from facilitator.engine.core.move import Move
from facilitator.engine.core.state import Die
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Message, message
from facilitator.engine.safety.check_ins import between_rounds
from facilitator.engine.story import ideas
from facilitator.engine.story.dice import Throw
from facilitator.games.everyman import endings
from facilitator.games.everyman.conflict import NameOutcomes, reveal_barred
from facilitator.games.everyman.story import CHAOS_GM, LEADS, NORMAL_GM, ROLES, Story, role_name

START = "start"  # a roll-off for who begins the circuit, not for a role


class CallRollOff(Frame):
    prize: str

    def open(self, move: Move) -> None:
        holders = move.game(Story).holders
        rivals = [player for player in move.seats if self.prize == START or player not in holders]
        move.close(self)
        if len(rivals) == 1:
            award(move, self.prize, rivals[0])
            return
        move.tell(
            message("everyman.roll_to_start")
            if self.prize == START
            else message("everyman.roll_for", role=role_name(self.prize))
        )
        move.ask(RollOff(prize=self.prize, dice=[Die(player, 6) for player in rivals]))


class RollOff(Throw, kw_only=True):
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
            move.tell(message("everyman.roll_off_tie", names=move.names(leaders)), result=True)
            move.ask(RollOff(prize=self.prize, dice=[Die(player, 6) for player in leaders]))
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


class OpeningScene(Frame):
    def open(self, move: Move) -> None:
        story = move.game(Story)
        move.tell(*(story.part_of(move, p) for p in move.seats if story.holders.get(p) not in ROLES))
        if any(story.holder(each.card) is None for each in story.living):
            move.say("everyman.middle_cards")
        if len(move.seats) > 6:
            move.say("everyman.extras_hint")
        starter = story.holder(NORMAL_GM)
        move.close(self, Circuit(starter=move.seats[0] if starter is None else starter, opening=True))


class Circuit(Frame):
    starter: int
    opening: bool = False  # the Normal GM has yet to set the first scene
    tagged: bool = False

    def open(self, move: Move) -> None:
        move.begin_round(move.clockwise_from(self.starter))
        move.say("everyman.circuit", round=move.play.round)

    def proceed(self, move: Move) -> None:
        if not move.play.to_speak and not self.tagged:
            self.tagged = True
            move.ask(Tagging())

    def card_in_turn(self, move: Move) -> str | None:
        return move.game(Story).holders.get(move.play.to_speak[0]) if move.play.to_speak else None

    def reminder(self, move: Move) -> Message:
        story, player, card = move.game(Story), move.play.to_speak[0], self.card_in_turn(move)
        name = move.name(player)
        if player in story.extras:
            return message("everyman.turn.given_extra", player=name, card=story.extras[player])
        if card is None or card in story.dead:
            return message("everyman.turn.extra" if card else "everyman.turn.idle", player=name)
        if card == NORMAL_GM and self.opening:
            return message("everyman.turn.opening", player=name)
        if card in (NORMAL_GM, CHAOS_GM):
            return message(
                f"everyman.turn.{card}_scene" if story.new_scene else f"everyman.turn.{card}", player=name
            )
        return message(
            "everyman.turn.lead" if card in LEADS else "everyman.turn.relationship",
            player=name,
            card=story.title(card),
        )

    def question(self, move: Move) -> Question:
        if move.play.to_speak:
            prompt, options = self.reminder(move), intents("done", "conflict", "change_scene", "pass_cards")
        else:
            prompt, options = message("everyman.circuit_over"), intents("pass_cards", "conflict")
        return Question("play", prompt, options, endings=endings.on_offer(move))

    def on_done(self, move: Move, _: Intent) -> None:
        if self.card_in_turn(move) in (NORMAL_GM, CHAOS_GM):
            move.game(Story).new_scene = False
        self.opening, move.ask_again = False, True
        move.end_turn()

    on_skip = on_done

    def on_change_scene(self, move: Move, intent: Intent) -> None:
        if move.play.to_speak:
            move.log(message("everyman.noted_scene", player=move.name(move.play.to_speak[0])))
        self.on_done(move, intent)
        move.game(Story).new_scene = True
        move.say("everyman.scene_changed")
        move.emit("scene_changed")

    def on_idea(self, move: Move, _: Intent) -> None:
        decks: dict[str | None, str] = {NORMAL_GM: "scene" if self.opening else "normal", CHAOS_GM: "twist"}
        ideas.offer(move, f"everyman.{decks.get(self.card_in_turn(move), 'action')}")

    def on_conflict(self, move: Move, _: Intent) -> None:
        move.ask(NameOutcomes())

    def on_reveal(self, move: Move, _: Intent) -> None:
        move.refuse(reveal_barred(move) or "not_now.reveal")

    def on_pass_cards(self, move: Move, _: Intent) -> None:
        # The player in turn may well end their go with "pass cards"; it is those after who lose theirs.
        if move.play.to_speak[1:]:
            move.ask(PassEarly())
        else:
            self.finish(move)

    def finish(self, move: Move) -> None:
        move.play.to_speak = []
        move.close(self, *([] if self.tagged else [Tagging()]), PassCards())

    on_goal_reached = staticmethod(endings.goal_reached)
    on_died = staticmethod(endings.died)
    on_all_dead = staticmethod(endings.all_dead)
    on_stance = staticmethod(endings.declare_stance)


class PassEarly(Frame):
    def proceed(self, move: Move) -> None:
        if not move.play.to_speak:
            self.on_yes(move, Intent("yes"))

    def question(self, move: Move) -> Question:
        return yes_no(
            message("everyman.pass_early", names=move.names(move.play.to_speak[1:] or move.play.to_speak))
        )

    def on_yes(self, move: Move, _: Intent) -> None:
        move.close(self)
        next(frame for frame in move.play.stack if isinstance(frame, Circuit)).finish(move)

    on_pass_cards = on_yes

    def on_no(self, move: Move, _: Intent) -> None:
        move.close(self)


class Tagging(Frame):
    named: bool = False

    def proceed(self, move: Move) -> None:
        if all(each.appeared for each in move.game(Story).living):
            self.on_thats_all(move, Intent("thats_all"))

    def question(self, move: Move) -> Question:
        absent = [each for each in move.game(Story).living if not each.appeared]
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
        for each in move.game(Story).living:
            if not each.appeared and each.dice < move.state.settings.tag_cap:
                each.dice += 1
                move.say("everyman.has_dice", card=each.name, dice=each.dice)
                move.emit("tagged", card=each.card, dice=each.dice)
        move.close(self)

    on_nobody = on_thats_all

    def on_pass_cards(self, move: Move, intent: Intent) -> None:
        self.on_thats_all(move, intent)
        if isinstance(move.top, Circuit):
            move.top.finish(move)


class PassCards(Frame):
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
        move.tell(
            *(story.part_of(move, player) for lead in LEADS if (player := story.holder(lead)) is not None)
        )
        move.log(message("everyman.noted_pass"))
        move.close(self, CallRollOff(prize=START))
        between_rounds(move)
