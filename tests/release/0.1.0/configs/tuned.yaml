# Written by `tune`.
format: 1
properties:
  # on 200 fresh seeds the leader won 137 and lost 63 against the default: it beats the default
  'queens':
    strategy: hill_climbing
