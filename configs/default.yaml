# Quench's settings, each at its default. docs/options.md says more about them.
#
# Copy this file, remove the # from the lines that you change, and pass it as --config FILE. Leave
# the others as they are: a setting here wins over the options that a property was written with,
# and over its own .config. With several --config flags, a later file wins.

format: 1

# A count or a limit may be `none`, and any value may be `auto`, which means the default.

#tests: 100                  # random cases, for a property with no search
#steps: 1000                 # runs of the property in each search
#restarts: 0                 # further searches, each from a fresh start
#strategy: annealing         # or hill_climbing, random
#seed: auto                  # a number fixes the run
#max_size: 100               # the greatest qn_size()
#time_limit_ms: none         # ends each search, or the random cases, early
#stop_at: none               # a utility that is enough to end the search
#corpus: none                # files or folders of samples, for texts and bytes
#dictionary: none            # words for them, in libFuzzer's format
#sync_ms: none               # how often a search takes up what others have put in the store
#grammar: none               # of a harness's or a program's inputs: FILE or FILE:RULE, in ABNF
#guided: false               # search for failures by assertions, assumptions and coverage
#pareto: false               # find the best trade-offs between two or three targets
#strict: false               # fail if a warning says that less ran than was asked for
#keep_going: false           # go on after a failure, and report each distinct one
#max_shrinks: auto           # runs for shrinking a failure or simplifying best cases
#shrink_limit_ms: 30000      # ends shrinking or simplifying early
#isolation: worker           # or case, none
#case_timeout_ms: 10000      # after which a case has hung
#memory_limit_mb: 2048       # that a case may add to its process
#growth: none                # or n, n log n, n^2 ...: fail if the worst case grows faster
#descriptions: all           # or pairwise, for a QN_FORALL_DESCRIBED
#max_descriptions: 1000      # past which `all` is an error

annealing:
#  schedule: adaptive        # or linear, geometric, logarithmic, constant
#  initial_temperature: auto # in the utility's units
#  final_temperature: auto   # above 0 for geometric, and not for constant
#  acceptance: metropolis    # or logistic, threshold
#  reheat_after: auto        # steps without a gain before cooling starts over
#  restart_after: auto       # steps without a gain before a fresh start

hill_climbing:
#  restart_after: auto

# Factors for the odds of the automatic moves, by name; 0 turns one off.
moves:
#  reverse: 1

# Any of the above, for the properties whose names match a pattern.
properties:
#  "quicksort_*": {steps: 1000}
