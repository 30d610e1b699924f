# For CI: a short look at every property, which a slow one cannot drag out.
format: 1

strict: true
tests: 100
steps: 500
time_limit_ms: 10000
case_timeout_ms: 5000
shrink_limit_ms: 10000
