CARGO ?= cargo
BIN = $(or $(CARGO_TARGET_DIR),target)/release
SET ?= default
SEED ?= 1
STEPS ?= 400
# Passed through the environment, so that a command with quotes survives.
export BASELINE DATA

.PHONY: build tables demo test test-long verify lint bench hunt tariff install clean help

build: ## Build xxgame and gen-tables
	$(CARGO) build --release --locked

tables: build ## Build the tables; SET=large, mtm or 5x5 for the others
	$(BIN)/gen-tables --set $(SET)

demo: tables ## Build everything and solve an 80-move board
	$(BIN)/xxgame -solve --stats --notation letters positions/antipode.pos

test: tables ## Run the tests
	$(CARGO) test --release --locked

test-long: tables ## Run the slow checks that CI leaves out: every table set, the largest censuses
	$(CARGO) test --release --locked -- --ignored --test-threads 1

verify: build ## Prove the tables of SET correct
	$(BIN)/gen-tables --verify --set $(SET)

lint: ## Check formatting, and run clippy with and without the programs
	$(CARGO) fmt --check
	$(CARGO) clippy --locked --all-targets --all-features -- -D warnings
	$(CARGO) clippy --locked --no-default-features -- -D warnings

bench: tables ## Time xxgame; BASELINE='solver {}', DATA=dir, ROUNDS=n, ONLY=build,random,hard,family,5x5
	$(CARGO) run --release --locked --example bench -- --programs $(BIN) \
		$(if $(BASELINE),--baseline "$$BASELINE") $(if $(DATA),--data "$$DATA") \
		$(if $(ONLY),--only $(ONLY)) $(if $(ROUNDS),--rounds $(ROUNDS))

hunt: tables ## Hill-climb for the slowest boards; SEED=n, STEPS=n, SET=large
	$(CARGO) run --release --locked --example hunt -- --seed $(SEED) --steps $(STEPS) --set $(SET)

tariff: ## Tune and print the large set's tariff, in 9 GB; ROUNDS=n
	@$(CARGO) run --release --locked --features tuning --example tune -- \
		$(if $(ROUNDS),--rounds $(ROUNDS))

install: ## Install both programs with cargo; PREFIX=dir puts them in dir/bin
	$(CARGO) install --locked --path . $(if $(PREFIX),--root "$(PREFIX)")

clean: ## Remove what cargo built; the tables stay
	$(CARGO) clean

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile | expand -t 12
