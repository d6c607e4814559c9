version: "2"
run:
  relative-path-mode: gomod
linters:
  enable:
    - depguard
    - errorlint
    - gochecksumtype
    - gocritic
    - ineffassign
    - nilerr
    - revive
    - testifylint
    - unconvert
    - unparam
  settings:
    gochecksumtype:
      default-signifies-exhaustive: true
    gocritic:
      disabled-checks:
        - captLocal # L is what gopher-lua calls a state
    depguard:
      # Imports point only down the list of folders in docs/architecture.md. Each rule names what a layer may use.
      rules:
        net:
          list-mode: lax
          files:
            - "**/internal/net/**"
            - "!$test"
          deny:
            - { pkg: "hotwash/internal/app/", desc: "imports point only down the layers" }
        interop:
          list-mode: lax
          files:
            - "**/internal/interop/**"
            - "!$test"
          deny:
            - { pkg: "hotwash/internal/app/", desc: "imports point only down the layers" }
            - { pkg: "hotwash/internal/net/", desc: "imports point only down the layers" }
        experiment:
          list-mode: lax
          files:
            - "**/game/experiment/**"
            - "!$test"
          deny:
            - { pkg: "hotwash/internal/app/", desc: "imports point only down the layers" }
            - { pkg: "hotwash/internal/net/", desc: "imports point only down the layers" }
            - { pkg: "hotwash/internal/interop/", desc: "imports point only down the layers" }
        game:
          list-mode: lax
          files:
            - "**/game/*.go"
            - "**/game/plancheck/**"
            - "**/game/fog/**"
            - "!$test"
          deny:
            - { pkg: "hotwash/internal/app/", desc: "imports point only down the layers" }
            - { pkg: "hotwash/internal/net/", desc: "imports point only down the layers" }
            - { pkg: "hotwash/internal/interop/", desc: "imports point only down the layers" }
            - { pkg: "hotwash/game/experiment", desc: "imports point only down the layers" }
        sim:
          list-mode: lax
          files:
            - "**/game/sim/**"
            - "!$test"
          allow:
            - hotwash/game/sim
            - hotwash/tasks
            - hotwash/missions
            - hotwash/ai/
            - hotwash/nav
            - hotwash/internal/script/
            - hotwash/internal/model/
            - hotwash/internal/format/
            - hotwash/internal/base/
            - hotwash/assets
          deny:
            - { pkg: "hotwash/", desc: "imports point only down the layers" }
        loaders:
          list-mode: lax
          files:
            - "**/tasks/*.go"
            - "**/missions/*.go"
            - "!$test"
          allow:
            - hotwash/ai/
            - hotwash/nav
            - hotwash/explain/findings
            - hotwash/internal/render/modelfile # a mission's models are checked as it loads
            - hotwash/internal/render/skeleton
            - hotwash/internal/script/
            - hotwash/internal/model/
            - hotwash/internal/format/
            - hotwash/internal/base/
            - hotwash/assets
          deny:
            - { pkg: "hotwash/", desc: "imports point only down the layers" }
        minds:
          list-mode: lax
          files:
            - "**/ai/command/**"
            - "**/ai/control/**"
            - "!$test"
          allow:
            - hotwash/ai/
            - hotwash/nav
            - hotwash/internal/model/
            - hotwash/internal/format/
            - hotwash/internal/base/
            - hotwash/assets
          deny:
            - { pkg: "hotwash/", desc: "imports point only down the layers" }
        commander:
          list-mode: lax
          files:
            - "**/ai/commander/**"
            - "!$test"
          allow:
            - hotwash/nav
            - hotwash/internal/script/
            - hotwash/internal/model/
            - hotwash/internal/base/
          deny:
            - { pkg: "hotwash/internal/model/world", desc: "a commander goes by what he has been told" }
            - { pkg: "hotwash/", desc: "imports point only down the layers" }
        tactics:
          list-mode: lax
          files:
            - "**/ai/doctrine/**"
            - "**/ai/tactics/**"
            - "**/ai/formation/**"
            - "**/nav/*.go"
            - "**/nav/grid/*.go"
            - "!$test"
          allow:
            - hotwash/ai/tactics
            - hotwash/ai/formation
            - hotwash/ai/knowledge
            - hotwash/ai/directive
            - hotwash/nav
            - hotwash/internal/model/
            - hotwash/internal/format/
            - hotwash/internal/base/
            - hotwash/assets
          deny:
            - { pkg: "hotwash/", desc: "imports point only down the layers" }
        knowledge:
          list-mode: lax
          files:
            - "**/ai/knowledge/**"
            - "**/ai/directive/**"
            - "**/internal/script/**"
            - "!$test"
          allow:
            - hotwash/ai/knowledge
            - hotwash/internal/script/
            - hotwash/internal/model/
            - hotwash/internal/format/
            - hotwash/internal/base/
            - hotwash/assets
          deny:
            - { pkg: "hotwash/", desc: "imports point only down the layers" }
        model:
          list-mode: lax
          files:
            - "**/internal/model/**"
            - "!$test"
          allow:
            - hotwash/internal/model/
            - hotwash/internal/format/
            - hotwash/internal/base/
            - hotwash/assets
          deny:
            - { pkg: "hotwash/", desc: "imports point only down the layers" }
        format:
          list-mode: lax
          files:
            - "**/internal/format/**"
            - "!$test"
          allow:
            - hotwash/internal/format/
            - hotwash/internal/base/
          deny:
            - { pkg: "hotwash/", desc: "imports point only down the layers" }
        base:
          list-mode: lax
          files:
            - "**/internal/base/**"
            - "!$test"
          allow:
            - hotwash/internal/base/
          deny:
            - { pkg: "hotwash/", desc: "imports point only down the layers" }
        review:
          list-mode: lax
          files:
            - "**/explain/*.go"
            - "**/explain/question/**"
            - "**/explain/facts/**"
            - "**/explain/narrate/**"
            - "**/explain/findings/**"
            - "**/internal/render/**"
            - "!$test"
          allow:
            - hotwash/explain
            - hotwash/internal/render/
            - hotwash/internal/recording
            - hotwash/internal/script/
            - hotwash/internal/model/
            - hotwash/internal/format/
            - hotwash/internal/base/
            - hotwash/assets
          deny:
            - { pkg: "hotwash/", desc: "the review reads the recording, never the simulation" }
        recording:
          list-mode: lax
          files:
            - "**/internal/recording/**"
            - "!$test"
          allow:
            - hotwash/internal/script/
            - hotwash/internal/model/
            - hotwash/internal/format/
            - hotwash/internal/base/
            - hotwash/assets
          deny:
            - { pkg: "hotwash/", desc: "imports point only down the layers" }
        determinism:
          list-mode: lax
          files:
            - "**/game/sim/**"
            - "**/ai/command/**"
            - "**/ai/control/**"
            - "**/ai/doctrine/**"
            - "**/ai/tactics/**"
            - "**/ai/knowledge/**"
            - "**/internal/model/world/**"
            - "!$test"
          deny:
            - { pkg: "math/rand", desc: "roll the seeded dice of internal/base/dice" }
        window:
          list-mode: lax
          files:
            - "$all"
            - "!**/internal/app/ui/*.go"
            - "!$test"
          deny:
            - { pkg: "github.com/hajimehoshi/ebiten", desc: "only internal/app/ui opens a window" }
        broker:
          list-mode: lax
          files:
            - "$all"
            - "!**/internal/net/broker/**"
            - "!$test"
          deny:
            - { pkg: "github.com/nats-io/nats-server", desc: "only internal/net/broker runs a server" }
formatters:
  enable:
    - gofumpt
    - golines
  settings:
    gofumpt:
      module-path: hotwash
    golines:
      max-len: 120
      tab-len: 4
      shorten-comments: false
      reformat-tags: false
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
