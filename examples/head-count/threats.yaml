kind: threat
entries:
  - title: Hoarfrost
    target: 7
    harm: 0
    hits: 2
    text: A knee-high drift with too many fingers, which takes tools gently out of your hands. Lose a round and you mark Sync.
  - title: Empty Suit
    target: 8
    harm: 1
    hits: 4
    text: It walks exactly as you do, and tries to take off your helmet for you. It cannot follow anyone who limps, skips or crawls.
  - title: Captain
    target: 9
    harm: 2
    hits: 4
    text: The Lodger learned her last minute, and repeats it with all her strength. Tell her "I relieve you", and she sits down for good.
  - title: Oda Brandt
    target: 8
    harm: 2
    hits: 2
    text: She has three bolts left. Show her a wound that still hurts, or tell her a joke that she has not heard, and she is on your side.
  - title: The Lodger
    target: 10
    harm: 2
    hits: 9
    text: A tall, soft figure with the best parts of five faces. It speaks only in words that the players have used. Each round, it keeps time. Static or a shock lowers its target to 7 for a round. If it is destroyed, it grows back in one segment.
