# Every key of a config, each with a value that is not its default.
format: 1
tests: 37
steps: 1_50
restarts: 2
strategy: random
seed: 18446744073709551615
max_size: 24
max_shrinks: 1e2
time_limit_ms: 600000
stop_at: -2.5
shrink_limit_ms: "29000"
isolation: case
case_timeout_ms: 9000
memory_limit_mb: 1500
growth: n log n
descriptions: pairwise
max_descriptions: 50
sync_ms: 500
guided: true
pareto: true
strict: true
keep_going: true
corpus: [configs/samples]
dictionary: configs/words.dict
grammar: "configs/sums.abnf:sum"
random: {}
annealing:
  schedule: geometric
  initial_temperature: 50
  final_temperature: 0.5
  acceptance: logistic
  reheat_after: 40
  restart_after: 90
hill_climbing:
  restart_after: 25
moves:
  step: 1.25
  redraw: 1.5
  bound: 1.75
  copy: 2
  pair: 2.25
  rename: 2.5
  drift: 3
  swap: 3.25
  rotate: 3.5
  reverse: 0
  sort: 4
  deal: 4.25
  insert: 4.5
  delete: 4.75
  clone: 5
  shift: 5.25
  twin: 5.5
  analogy: 5.75
  link: 6.25
  borrow: 6.5
  sift: 6.75
  repeat: 7
  ramp: 7.25
  line: 7.5
  mirror: 7.75
  pump: 8.25
  refill: 8.5
  branch: 8.75
  graft: 9
  nest: 9.25
  neighbor: 9.5
  magnify: 9.75
  phase: 10
  sprout: 10.25
  recolor: 10.5
  word: 10.75
  splice: 11
  operand: 11.25
  flip: 11.5
  fill: 11.75
  mark: 12
  vary: 12.25
  renew: 12.5
  echo: 12.75
  stride: 13
  recur: 13.25
  unfold: 13.5
  rewire: 13.75
  contract: 14
  relabel: 14.25
  reorder: 14.5
  weave: 14.75
  slide: 15
properties:
  "*_best": {growth: none, stop_at: none, isolation: worker, grammar: none, pareto: false, strict: false}
  "l*_best": &climbing
    strategy: hill_climbing
    hill_climbing: {restart_after: 30}
  names_best: *climbing
  texts_best: {Strategy: annealing, max-shrinks: auto, moves: {sort: 0}}
