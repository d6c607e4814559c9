version: "2"
linters:
  enable:
    - errorlint
    - gocritic
    - ineffassign
    - nilerr
    - revive
    - testifylint
    - unconvert
    - unparam
  settings:
    gocritic:
      disabled-checks:
        - captLocal # L is what gopher-lua calls a state
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
