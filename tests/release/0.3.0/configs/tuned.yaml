# Written by `tune`.
format: 1
properties:
  # on 142 fresh seeds the best challenger won 87 and lost 55 against the default: it beats the default, with a mean best utility of 1.1479 to its 1.338 [checksum 750876ae]
  'queens':
    strategy: annealing
    annealing:
      schedule: geometric
      initial_temperature: 0.2
