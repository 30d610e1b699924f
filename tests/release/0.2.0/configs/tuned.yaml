# Written by `tune`.
format: 1
properties:
  # on 200 fresh seeds the best challenger won 114 and lost 86 against the default: nothing beats the default beyond the noise, so the default is kept
  'queens':
    strategy: annealing
