# The program uses every core itself, and leaves out these two directories in a
# walk, so a hook touches nothing that CI skips.
- id: prioritylint
  name: prioritylint
  description: Report faults in the priority of Kubernetes pods
  entry: prioritylint lint
  language: golang
  types: [text]
  exclude: (^|/)(vendor|node_modules)/
  require_serial: true

- id: prioritylint-fix
  name: prioritylint fix
  description: Fix faults in the priority of Kubernetes pods
  entry: prioritylint fix --write
  language: golang
  types: [text]
  exclude: (^|/)(vendor|node_modules)/
  require_serial: true
