# For a night: long searches from several starts. Add --jobs auto.
format: 1

tests: 100_000
steps: 200_000
restarts: 7
time_limit_ms: 600_000       # for each search
shrink_limit_ms: 300_000
