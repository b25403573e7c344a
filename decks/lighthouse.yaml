# The example of a deck game. Copy it to games/ in your home folder, under another name, and make it yours.
title: The Lighthouse
about: keepers spend a last night with the light, before a machine takes over
credits: It was written for this program, and takes about half an hour
warning: this game is about leaving home, and has a storm at sea
rules: >-
  You are the last keepers of a lighthouse. At dawn a boat will take you off, and a machine will keep the light.
  Answer as yourselves on that night, and ask each other questions
bed: hull

questions:
  - What do sailors call your rock?

acts:
  - name: Dusk
    intro: You climb the stairs, and light the lamp for the last time
    draw: 4
    cards:
      - What did you come here to get away from, and did it work?
      - One job here has always been yours. How do you do it differently tonight?
      - Which habit of another keeper did you hate at first, and will now miss?
      - There is one thing that you cannot fit in your trunk. Where will you leave it?
      - What is for the last supper, and who has been saving something for it?
      - One of the stairs has a name. How did it earn it?
      - A letter came for you on the last boat. Why have you not opened it?
      - text: You have been blaming the gulls for something for years. What really happened?
        tones: [funny, gentle]
      - text: The keepers before you left one rule, scratched over the door. When did you break it?
        tones: [horror]

  - name: Midnight
    intro: The wind gets up, and the window hums
    draw: 4
    cards:
      - The lamp stops turning. Say roll to learn why. Whose help do you need?
      - There is a boat out there that should not be. How do you know whose it is?
      - One page of the logbook is a lie, in your handwriting. Who were you protecting?
      - You share a watch with another keeper. What do you finally ask them?
      - Something knocks against the door. Say roll to learn what you notice first. What do you bring inside?
      - You could still wreck the new machine, and nobody would know. What stays your hand, if anything?
      - text: The light was dark once, for eleven minutes. What did that cost, and who paid?
        topics: [death, shipwreck]
        rating: pg
      - text: Far out, where there is no land, another light answers yours. What is it saying?
        tones: [horror, gentle]
      - text: The inspector radios to say that he is coming early. What must you hide, and why is it so large?
        tones: [funny]

  - name: First light
    intro: The sea lies down, and the sky turns grey
    draw: 5
    cards:
      - What has the night left on the rocks?
      - You give another keeper something of yours. What do you say that it is, and what is it really?
      - What will you do at this hour tomorrow?
      - The machine needs no instructions. What do you write for it anyway?
      - Which sound will you be unable to sleep without?
      - Somebody on the shore has watched your light every night. What do you hope that they never learn?
      - What do you forgive, now that there is no time left to be angry?

end: The boat is here, and the lamp is yours to put out. What is the last thing that you do, and do you look back?
end_within: 3

die: d6
results:
  1-2: Something has worn through at last, after years of your mending
  3-4: Something that one of you lost long ago has turned up, in just the wrong place
  5: There is a living thing there, tired out and far from home
  6: Somebody has been here before you, and has left a message
