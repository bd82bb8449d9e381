GO       ?= go
VERSION  ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
EXE      := $(shell $(GO) env GOEXE)
BIN      := bin/exitgrid$(EXE)
DB       := data/tables.db
GOBUILD  := $(GO) build -ldflags '-s -w -X main.version=$(VERSION)'

# The tests are compiled as the program is shipped, and so share Go's cache with it.
# cgo would add a millisecond to every start, and a dependency on the C library.
export CGO_ENABLED := 0
export GOFLAGS     := $(shell $(GO) env GOFLAGS) -trimpath

LINTER_VERSION := v2.15.0
LINTER         := bin/golangci-lint-$(LINTER_VERSION)/golangci-lint$(EXE)
PLATFORMS      := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
FUZZTIME       ?= 1m
PYTHON         ?= python3
PAGE_TOOLS     := internal/web/node_modules/.package-lock.json

# The packages whose code differs on Windows, and the commands, which use them all.
PER_SYSTEM := ./cmd/... ./builder/internal/region ./internal/system/... ./internal/table/file \
	./internal/app/database ./internal/app/terminal ./internal/judge/process ./internal/judge/source
# The packages whose goroutines share memory, and those with a few tests in which they do.
CONCURRENT        := ./builder/internal/bfs ./builder/internal/journal ./internal/system/... ./internal/app/answer \
	./internal/app/database ./internal/app/solvers ./internal/judge/process
PARTLY_CONCURRENT := ./builder ./query ./guided ./internal/web ./internal/judge/crosscheck ./internal/judge/suite
THEIR_TESTS       := Cancelled|SecondBuild|ManyGoroutines|Batch|OneWrongDistance|Help|Crowd|Bodies|Shutdown|Rebuild|Probe|Spoil|Playing

.PHONY: run build tables site test test-firefox test-windows race lint lint-page lint-examples fuzz bench dist clean

run: tables
	@$(BIN) query --db $(DB) data/sample.in

build:
	@$(GOBUILD) -o $(BIN) ./cmd/exitgrid

tables: build
	@$(BIN) build --db $(DB) >&2

site:
	rm -rf dist/site
	$(GO) run ./internal/web/site dist/site

# go test shows a skip only when it is verbose, so the browser's tests are.
test:
	$(GO) test $$($(GO) list ./... | grep -v /browser$$)
	$(GO) test -v -count=1 -timeout 30m ./internal/web/browser

test-firefox:
	$(GO) test -v -count=1 -timeout 30m ./internal/web/browser -run 'Play|Drag|History|Reload|Offline' -browser firefox

# The Windows build's tests, under Wine. The relay gives them MinGW and Go to compile with.
# Wine is slow to start a process or to read a file, so -short has tests take smaller samples.
test-windows:
	internal/dev/wine/with-wine $(GO) run ./internal/dev/wine/relay $(GO) test -short -exec wine -timeout 30m $(PER_SYSTEM)

# The detector slows a test tenfold, so -short has it take smaller samples here too.
race: export CGO_ENABLED := 1
race:
	$(GO) test -race -short $(CONCURRENT)
	$(GO) test -race -short $(PARTLY_CONCURRENT) -run '$(THEIR_TESTS)'
	$(GO) test -race ./cmd/exitgrid -run 'TestScripts/^(solve|guided)$$'

lint: $(LINTER)
	@unformatted=$$(gofmt -l $$(find . -name '*.go' -not -path '*/node_modules/*')); test -z "$$unformatted" || { echo "not gofmt'd: $$unformatted"; exit 1; }
	$(GO) vet ./...
	GOOS=windows $(GO) vet ./...
	GOOS=darwin GOARCH=arm64 $(GO) vet ./...
	GOOS=js GOARCH=wasm $(GO) vet ./internal/web/site/engine
	$(LINTER) run

$(LINTER):
	GOBIN='$(CURDIR)/$(@D)' $(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)

# The only target that needs Node. It also installs axe-core, which make test then uses.
lint-page: $(PAGE_TOOLS)
	cd internal/web && npm run lint

$(PAGE_TOOLS): internal/web/package-lock.json
	cd internal/web && npm ci --no-audit --no-fund

lint-examples:
	$(PYTHON) -m flake8 --max-line-length 120 examples
	$(PYTHON) -m mypy --strict --ignore-missing-imports --cache-dir /dev/null examples
	clang-tidy --quiet --warnings-as-errors='*' --header-filter='truth' examples/testdata/answer.cpp -- -std=c++11

fuzz:
	@set -e; grep -r --include='*_test.go' -o '^func Fuzz[A-Za-z]*' . | while IFS=': ' read -r file _ target; do \
		$(GO) test "$$(dirname "$$file")" -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1s; \
	done

bench: build
	$(GOBUILD) -o bin/ ./internal/dev/bench/...
	bin/bench$(EXE) $(BENCHFLAGS)

dist:
	rm -rf dist/exitgrid_* dist/checksums.txt
	@set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*}; arch=$${platform#*/}; name=exitgrid_$(VERSION)_$${os}_$$arch; echo $$name; \
		GOOS=$$os GOARCH=$$arch $(GOBUILD) -o dist/$$name/ ./cmd/exitgrid; \
		cp -R README.md CHANGELOG.md LICENSE docs dist/$$name/; \
		mkdir dist/$$name/examples; cp examples/*.py examples/*.hpp dist/$$name/examples/; \
		mkdir dist/$$name/data; cp data/sample.in dist/$$name/data/; \
		if [ $$os = windows ]; then (cd dist/$$name && zip -qr ../$$name.zip *); \
		else (cd dist/$$name && tar -czf ../$$name.tar.gz *); fi; \
		rm -r dist/$$name; \
	done
	cd dist && { sha256sum exitgrid_* 2>/dev/null || shasum -a 256 exitgrid_*; } > checksums.txt

clean:
	rm -rf bin dist $(DB) $(DB).building internal/web/node_modules
