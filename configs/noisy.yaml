# For utilities that are times. Use one job, on a quiet machine.
format: 1

steps: 10_000                # each gain is measured three times, so a search needs more
max_shrinks: 500             # a case near a bound in time fails only now and then

annealing:
  acceptance: threshold      # a small loss may be only noise
  restart_after: none        # a fresh start would have to climb out of the noise again
