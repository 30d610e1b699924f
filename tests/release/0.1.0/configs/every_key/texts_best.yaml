format: 1
tests: 37                           # configs/every_key.yaml:3:8
steps: 150                          # configs/every_key.yaml:4:8
restarts: 2                         # configs/every_key.yaml:5:11
strategy: annealing                 # configs/every_key.yaml:70:26
seed: 18446744073709551615          # configs/every_key.yaml:7:7
max_size: 24                        # configs/every_key.yaml:8:11
max_shrinks: auto                   # the default
time_limit_ms: 600000               # configs/every_key.yaml:10:16
stop_at: none                       # the default
shrink_limit_ms: 29000              # configs/every_key.yaml:12:18
isolation: worker                   # configs/every_key.yaml:65:54
case_timeout_ms: 9000               # configs/every_key.yaml:14:18
memory_limit_mb: 1500               # configs/every_key.yaml:15:18
growth: none                        # the default
descriptions: pairwise              # configs/every_key.yaml:17:15
max_descriptions: 50                # configs/every_key.yaml:18:19
annealing:
  schedule: geometric               # configs/every_key.yaml:21:13
  initial_temperature: 50           # configs/every_key.yaml:22:24
  final_temperature: 0.5            # configs/every_key.yaml:23:22
  acceptance: logistic              # configs/every_key.yaml:24:15
  reheat_after: 40                  # configs/every_key.yaml:25:17
  restart_after: 90                 # configs/every_key.yaml:26:18
moves:
  step: 1.25                        # configs/every_key.yaml:30:9
  redraw: 1.5                       # configs/every_key.yaml:31:11
  bound: 1.75                       # configs/every_key.yaml:32:10
  copy: 2                           # configs/every_key.yaml:33:9
  pair: 2.25                        # configs/every_key.yaml:34:9
  rename: 2.5                       # configs/every_key.yaml:35:11
  scatter: 2.75                     # configs/every_key.yaml:36:12
  drift: 3                          # configs/every_key.yaml:37:10
  swap: 3.25                        # configs/every_key.yaml:38:9
  rotate: 3.5                       # configs/every_key.yaml:39:11
  reverse: 0                        # configs/every_key.yaml:40:12
  deal: 4.25                        # configs/every_key.yaml:42:9
  insert: 4.5                       # configs/every_key.yaml:43:11
  delete: 4.75                      # configs/every_key.yaml:44:11
  clone: 5                          # configs/every_key.yaml:45:10
  shift: 5.25                       # configs/every_key.yaml:46:10
  twin: 5.5                         # configs/every_key.yaml:47:9
  analogy: 5.75                     # configs/every_key.yaml:48:12
  widen: 6                          # configs/every_key.yaml:49:10
  link: 6.25                        # configs/every_key.yaml:50:9
  borrow: 6.5                       # configs/every_key.yaml:51:11
  sift: 6.75                        # configs/every_key.yaml:52:9
  repeat: 7                         # configs/every_key.yaml:53:11
  ramp: 7.25                        # configs/every_key.yaml:54:9
  line: 7.5                         # configs/every_key.yaml:55:9
  mirror: 7.75                      # configs/every_key.yaml:56:11
  stretch: 8                        # configs/every_key.yaml:57:12
  pump: 8.25                        # configs/every_key.yaml:58:9
  refill: 8.5                       # configs/every_key.yaml:59:11
  branch: 8.75                      # configs/every_key.yaml:60:11
  graft: 9                          # configs/every_key.yaml:61:10
  nest: 9.25                        # configs/every_key.yaml:62:9
  neighbor: 9.5                     # configs/every_key.yaml:63:13
  sort: 0                           # configs/every_key.yaml:70:70
