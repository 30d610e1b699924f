# Simulated annealing as the textbooks have it: one geometric cooling, with no reheating or restarts.
format: 1

strategy: annealing
annealing:
  schedule: geometric
  initial_temperature: auto  # a tenth of the mean of the first losses
  final_temperature: auto    # a thousandth of that
  acceptance: metropolis
  reheat_after: none
  restart_after: none
