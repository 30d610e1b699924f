# For own_strategy.c. What a program registers is named as the built-in ones are.
strategy: annealing
annealing:
  schedule: cosine
  acceptance: cauchy
  initial_temperature: 2
  final_temperature: 0.1

# A strategy's keys are a section. These apply with --strategy population.
population:
  size: 50
  crossover: 0.3
