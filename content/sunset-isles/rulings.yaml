kind: ruling
mark: † our ruling
indexed: false
entries:
  - id: r-king
    topic: The King
    says: >-
      In the last tale, what he holds is the people's belief.
  - id: r-moons
    topic: Three moons
    says: >-
      On the d12, read a 1 as a 2.
  - id: r-meteors
    topic: Meteors
    says: >-
      The post's turn is ten minutes, and a shield cancels one roll of damage.
  - id: r-eclipse
    topic: Eclipse
    says: >-
      The post's advantage means rolling twice. The poison leaves you helpless for a day.
  - id: r-star
    topic: Killing Star
    says: >-
      Its hours are counted on from dusk, or back from dawn.
  - id: r-prayer
    topic: Prayers
    says: >-
      The level is that of the one who prays.
  - id: r-turducken
    topic: Turducken
    says: >-
      It fights as 3 HD. A hit on an empty pool is rolled again, and an empty pool can refill. The egg costs no attack.
      Its Hit Dice are d8s, and it never checks morale.
  - id: r-cries
    topic: The cries
    says: >-
      The post borrows a horn of blasting and the spells confusion and fear. The figures are ours.
