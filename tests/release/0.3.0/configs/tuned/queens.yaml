format: 1
tests: 100                          # the default
steps: 3000                         # the property's options
restarts: 0                         # the default
strategy: annealing                 # configs/tuned.yaml:6:15
seed: auto                          # the default
max_size: 100                       # the default
max_shrinks: auto                   # the default
time_limit_ms: none                 # the default
stop_at: none                       # the default
shrink_limit_ms: 30000              # the default
isolation: worker                   # the default
case_timeout_ms: 10000              # the default
memory_limit_mb: 2048               # the default
growth: none                        # the default
descriptions: all                   # the default
max_descriptions: 1000              # the default
corpus: none                        # the default
dictionary: none                    # the default
sync_ms: none                       # the default
grammar: none                       # the default
guided: false                       # the default
pareto: false                       # the default
strict: false                       # the default
keep_going: false                   # the default
annealing:
  schedule: geometric               # configs/tuned.yaml:8:17
  initial_temperature: 0.2          # configs/tuned.yaml:9:28
  final_temperature: auto           # the default
  acceptance: auto                  # the default
  reheat_after: auto                # the default
  restart_after: auto               # the default
