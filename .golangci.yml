version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  exclusions:
    presets: [std-error-handling]
    rules:
      # The store's plumbing is deprecated for callers, and is still ours to use.
      - linters: [staticcheck]
        text: "SA1019: .*(store\\.|[uU]pdate\\.|stock\\.|[fF]ile\\.ReadBlock)"
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
